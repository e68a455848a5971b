"""Checks on what callers pass in. Each raises ValueError, naming the bad value and its bound."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.wordle.puzzles import MISS


def require_chance(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 <= value <= 1):
        raise ValueError(f"{name} must be from 0 to 1, not {value!r}.")


def require_level(name: str, value: float) -> None:
    """Refuse an alpha or a confidence level that is not strictly between 0 and 1."""
    if not (isinstance(value, Real) and 0 < value < 1):
        raise ValueError(f"{name} must be above 0 and below 1, not {value!r}.")


def whole_numbers(
    name: str, values: ArrayLike, *, least: int = 0, most: float = np.inf
) -> NDArray[np.int64]:
    """Return a number, a list or a table as an array of integers within the bounds."""
    bounds = f"from {least} to {most:,}" if most < np.inf else f"of {least} or more"
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must be of one length.") from None
    if array.dtype.kind in "iu":
        bad = array[(array < least) | (array > most)].tolist()
    else:
        bad = [
            each
            for each in np.asarray(values, dtype=object).flat
            if not (
                isinstance(each, Real) and float(each) % 1 == 0 and least <= float(each) <= most
            )
        ]
    if bad:
        what = "whole numbers" if array.ndim else "a whole number"
        raise ValueError(f"{name} must be {what} {bounds}, not {bad[0]!r}.")
    return array if array.dtype.kind in "iu" else array.astype(np.int64)


def as_scores(scores: ArrayLike, *, dimensions: int | None = None) -> NDArray[np.int8]:
    """Return scores as an array, in which 0 is not played and 7 is an X."""
    array = whole_numbers("scores", scores, most=MISS)
    if dimensions not in (None, array.ndim):
        shape = "one player's list" if dimensions == 1 else "a table, with a row for each player"
        raise ValueError(f"scores must be {shape}, not of shape {array.shape}.")
    return array.astype(np.int8, copy=False)
