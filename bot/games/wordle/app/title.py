"""The puzzle number in a summary picture's title, `Wordle No. 1833`, read by matching shapes."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from PIL import Image

GLYPHS_FILE = "title_glyphs.png"
"""`Wordle No. ` and then the digits 0-9. Refit with `python -m tools.fit_title_glyphs`."""
HEIGHT = 9
PREFIX_WIDTH = 70
DIGIT_WIDTH = 8
DIGITS = 4

_INK = 64
_KERNING = (0, -1, 1)
# Mean difference in grey levels. Real digits match to within 1; the closest two differ by 31.
_LARGEST_DIFFERENCE = 12

Grey = NDArray[np.int16]


@cache
def glyphs() -> tuple[Grey, list[Grey]]:
    """Return the shape of the prefix, and of each digit."""
    with files(__package__).joinpath(GLYPHS_FILE).open("rb") as file:
        strip = np.asarray(Image.open(file), dtype=np.int16)
    return strip[:, :PREFIX_WIDTH], np.hsplit(strip[:, PREFIX_WIDTH:], 10)


def title_line(grey: Grey) -> Grey:
    """Return the topmost line of ink, from its first column to the picture's edge."""
    line = grey[(grey > _INK).any(axis=1).argmax() :][:HEIGHT]
    return line[:, (line > _INK).any(axis=0).argmax() :]


def read_title(grey: Grey) -> int | None:
    """Return None unless the whole line is the prefix and four digits, each a close match."""
    line = title_line(grey)
    prefix, digits = glyphs()
    if _difference(line, 0, prefix) > _LARGEST_DIFFERENCE:
        return None
    number, left = 0, PREFIX_WIDTH
    for _ in range(DIGITS):
        difference, digit, left = min(
            (_difference(line, left + shift, shape), digit, left + shift)
            for digit, shape in enumerate(digits)
            for shift in _KERNING
        )
        if difference > _LARGEST_DIFFERENCE:
            return None
        number, left = number * 10 + digit, left + DIGIT_WIDTH
    return None if (line[:, left:] > _INK).any() else number


def _difference(line: Grey, left: int, shape: Grey) -> float:
    seen = line[:, left : left + shape.shape[1]]
    return float(np.abs(seen - shape).mean()) if seen.shape == shape.shape else np.inf
