"""Refit the check's bets: python -m tools.fit_check --group FILE [--hold-out]

FILE holds real games, with the columns of `birdie export`. The bets are written to
stats/data/check.json. Measure them afterwards with benchmarks.check.
"""

import argparse
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import stats
from benchmarks.accuracy.check import HEADINGS, STRETCH, print_honest, print_real, read_histories
from benchmarks.accuracy.check_groups import stronger
from stats.check.design import Fit
from stats.check.verdicts import History

SEED = 1


def hold_out(fit: Fit, real: Mapping[str, History], rng: np.random.Generator) -> None:
    """Judge each long record, and groups of players like it, by bets fitted without it."""
    print(HEADINGS)
    for name, history in real.items():
        if len(history.scores) >= STRETCH:
            books = fit.books(grid for other in real if other != name for grid in real[other].grids)
            print_real(name, history, books=books)
            print_honest(
                stronger("their games, reweighed", history.grids, rng), 100, rng, books=books
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", type=Path, required=True)
    parser.add_argument("--hold-out", action="store_true", help="validate, and write nothing")
    options = parser.parse_args()
    real = read_histories(options.group)
    rng = np.random.default_rng(SEED)
    fit = Fit(rng)
    if options.hold_out:
        hold_out(fit, real, rng)
        return
    books = fit.books(grid for history in real.values() for grid in history.grids)
    target = Path(stats.__file__).parent / "data" / "check.json"
    target.write_text(books.to_json(), encoding="ascii")
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
