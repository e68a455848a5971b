"""Places, daily wins, and how many games earn a place.

A table has a row for each player and a column for each day; 0 is not played.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.wordle.puzzles import MISS

ENOUGH_GAMES = 30
Z90 = 1.6449
"""Standard errors on each side of a 90% interval."""


def places(values: ArrayLike) -> list[int]:
    """Return each value's place, lowest first. Ties share a place: 1, 2, 2, 4."""
    # Rounding keeps floating-point dust from splitting a tie.
    rounded = np.round(np.asarray(values, dtype=np.float64), 9)
    return [int(ahead) + 1 for ahead in np.searchsorted(np.sort(rounded), rounded)]


def daily_winners(table: NDArray[np.int8]) -> NDArray[np.bool_]:
    """Mark each day's lowest scores. Ties all win; an X, or playing alone, wins nothing."""
    played = table > 0
    best = table.min(axis=0, where=played, initial=MISS)
    winners: NDArray[np.bool_] = (table == best) & (best < MISS) & (played.sum(axis=0) > 1)
    return winners


def minimum_games(games: ArrayLike) -> int:
    """Return the games needed to be ranked on an average: half the keenest player's, up to 30.

    So one game is enough on the first day of a week or of a group, and someone always qualifies.
    """
    return min(ENOUGH_GAMES, (int(np.max(games, initial=1)) + 1) // 2)


def average_margins(table: NDArray[np.int8]) -> NDArray[np.float64]:
    """Return half the width of a 90% interval for each player's average. All must have played.

    The spread of scores is pooled, and starts at one stroke, so one game gets an interval too.
    """
    games = np.count_nonzero(table, axis=1)
    squares = np.square(table).sum(axis=1) - table.sum(axis=1) ** 2 / games
    variance = (squares.sum() + 10) / ((games - 1).sum() + 10)
    margins: NDArray[np.float64] = Z90 * np.sqrt(variance / games)
    return margins
