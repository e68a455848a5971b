"""Refit the shapes by which a summary picture's title is read.

    python -m tools.fit_title_glyphs FOLDER

FOLDER holds real pictures whose names start with their puzzle number, with every digit among them.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

from bot.games.wordle.app import title


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    samples = {name: [] for name in ["prefix", *"0123456789"]}
    for path in sorted(parser.parse_args().folder.glob("*.png")):
        line = title.title_line(np.asarray(Image.open(path).convert("L"), dtype=np.int16))
        samples["prefix"].append(line[:, : title.PREFIX_WIDTH])
        for place, digit in enumerate(path.name[: title.DIGITS]):
            left = title.PREFIX_WIDTH + place * title.DIGIT_WIDTH
            samples[digit].append(line[:, left : left + title.DIGIT_WIDTH])
    if missing := [name for name, seen in samples.items() if not seen]:
        parser.error(f"no picture shows {', '.join(missing)}")
    shapes = {name: np.median(seen, axis=0) for name, seen in samples.items()}
    strip = np.hstack(list(shapes.values())).astype(np.uint8)
    Image.fromarray(strip).save(Path(title.__file__).with_name(title.GLYPHS_FILE))

    spread = max(np.abs(one - shapes[name]).mean() for name in samples for one in samples[name])
    digits = list(shapes.values())[1:]
    gap = min(np.abs(a - b).mean() for place, a in enumerate(digits) for b in digits[:place])
    print(
        f"Samples differ from their shape by {spread:.1f} at most; two digits by {gap:.1f} or more."
    )


if __name__ == "__main__":
    main()
