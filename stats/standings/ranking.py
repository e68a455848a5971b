"""Averages, places, daily wins, and how many games earn a place.

A table has a row for each player and a column for each day; 0 is not played.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.wordle.puzzles import MISS

ENOUGH_GAMES = 30
Z90 = 1.6449
"""Standard errors on each side of a 90% interval."""


def strokes_taken(scores: ArrayLike, x_cost: float = MISS) -> NDArray[np.float64]:
    """Return what each score costs in an average."""
    return np.where(np.equal(scores, MISS), x_cost, scores).astype(np.float64)


def totals(table: NDArray[np.int8], x_cost: float = MISS, *, axis: int = -1) -> Any:
    """Return the strokes taken in each row, or with `axis=0` on each day."""
    return table.sum(axis=axis) + (x_cost - MISS) * np.count_nonzero(table == MISS, axis=axis)


def averages(table: NDArray[np.int8], x_cost: float = MISS) -> Any:
    """Return the mean score of each row, or of one row alone; 0 with no games."""
    return totals(table, x_cost) / np.maximum(np.count_nonzero(table, axis=-1), 1)


def places(values: ArrayLike) -> list[int]:
    """Return each value's place, lowest first. Ties share a place: 1, 2, 2, 4."""
    # Rounding keeps floating-point dust from splitting a tie.
    rounded = np.round(np.asarray(values, dtype=np.float64), 9)
    return [int(ahead) + 1 for ahead in np.searchsorted(np.sort(rounded), rounded)]


def daily_winners(
    table: NDArray[Any], *, loss: float = MISS, walkovers: ArrayLike = False
) -> NDArray[np.bool_]:
    """Mark each day's lowest scores. Ties all win; a `loss`, or worse, wins nothing.

    Nor does playing alone, except on the days marked as `walkovers`.
    """
    played = table > 0
    best = np.where(played, table, loss).min(axis=0, initial=loss)
    contested = (np.count_nonzero(played, axis=0) > 1) | np.asarray(walkovers, dtype=bool)
    winners: NDArray[np.bool_] = (table == best) & (best < loss) & contested
    return winners


def minimum_games(games: ArrayLike) -> int:
    """Return the games needed to be ranked on an average: half the keenest player's, up to 30.

    So one game is enough on the first day of a week or of a group, and someone always qualifies.
    """
    return min(ENOUGH_GAMES, (int(np.max(games, initial=1)) + 1) // 2)


def average_margins(table: NDArray[np.int8], x_cost: float = MISS) -> NDArray[np.float64]:
    """Return half the width of a 90% interval for each player's average. All must have played.

    The spread of scores is pooled, and starts at one stroke, so one game gets an interval too.
    """
    games = np.count_nonzero(table, axis=1)
    squares = sum_of_squares(table, x_cost) - (totals(table, x_cost) ** 2 / games).sum()
    variance = (squares + 10) / ((games - 1).sum() + 10)
    margins: NDArray[np.float64] = Z90 * np.sqrt(variance / games)
    return margins


def sum_of_squares(table: NDArray[np.int8], x_cost: float = MISS) -> float:
    """Return the sum of the squared strokes of every game."""
    return float(np.square(table).sum() + (x_cost**2 - MISS**2) * np.count_nonzero(table == MISS))
