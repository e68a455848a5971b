"""Grids that the game could not have drawn: facts to list, which never weigh in a verdict."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.check.honest import ROWS
from stats.check.particles import can_give
from stats.check.positions import SPLIT_DAYS, colours_of

_FOUR_GREENS_AND_A_YELLOW = 9  # at 2 points for a green and 1 for a yellow


class OddGrids(NamedTuple):
    """Each field marks the games that it is true of."""

    four_greens_and_a_yellow: NDArray[np.bool_]
    no_such_word: NDArray[np.bool_]
    """A row that no accepted word gives against that day's answer."""
    lost_green: NDArray[np.bool_]
    """In hard mode, where greens must be kept."""


def odd_grids(
    puzzles: NDArray[np.int64],
    grids: Sequence[str | None],
    hard: NDArray[np.bool_],
    answers: Mapping[int, str],
) -> OddGrids:
    digits = colours_of(grids, ROWS)
    green = digits == 2
    rows = np.array([grid.count("/") + 1 if grid else 0 for grid in grids])
    played = np.arange(ROWS) < rows[:, None]
    points = digits.sum(axis=2)
    nearly = points == _FOUR_GREENS_AND_A_YELLOW
    lost = hard & (green[:, :-1] & ~green[:, 1:] & played[:, 1:, None]).any(axis=(1, 2))
    words = [None if puzzle in SPLIT_DAYS else answers.get(puzzle) for puzzle in puzzles.tolist()]
    known = np.array([bool(word) for word in words], dtype=bool)
    games, doubtful = np.nonzero(played & known[:, None] & (points < _FOUR_GREENS_AND_A_YELLOW))
    possible = can_give([words[game] or "" for game in games.tolist()], digits[games, doubtful])
    return OddGrids(
        np.asarray(nearly.any(axis=1)), np.isin(np.arange(len(grids)), games[~possible]), lost
    )
