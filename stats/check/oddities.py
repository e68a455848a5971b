"""Grids that the game could not have drawn: facts to list, which never weigh in a verdict."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import PATTERNS, SOLVED, feedback_table
from stats.wordle.wordlists import accepted_guesses, answer_pool

SPLIT_DAYS = frozenset({284, 285, 286, 287, 324, 325})
"""In spring 2022, some people were given other answers on these days."""
_ROWS, _WIDTH = 6, len("BYBBB/")
_ANSWERS_AT_ONCE = 256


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
    text = np.array([grid or "" for grid in grids], dtype=f"S{_ROWS * _WIDTH}")
    colours = text.view(np.uint8).reshape(-1, _ROWS, _WIDTH)[:, :, :-1]
    green, yellow = (colours == ord(colour) for colour in "GY")
    played = colours[:, :, 0] > 0
    digits = 2 * green.view(np.uint8) + yellow.view(np.uint8)
    patterns = np.where(played, digits @ 3 ** np.arange(5, dtype=np.uint8), SOLVED)
    nearly = np.isin(patterns, SOLVED - 3 ** np.arange(5))
    lost = np.zeros(len(text), dtype=bool)
    lost[hard] = (green[hard, :-1] & ~green[hard, 1:] & played[hard, 1:, None]).any(axis=(1, 2))
    unmatched = _unmatched(puzzles, np.where(nearly, SOLVED, patterns), answers)
    return OddGrids(np.asarray(nearly.any(axis=1)), unmatched, lost)


def _unmatched(
    puzzles: NDArray[np.int64], patterns: NDArray[np.uint8], answers: Mapping[int, str]
) -> NDArray[np.bool_]:
    days, day_of = np.unique(puzzles, return_inverse=True)
    unexplained = np.zeros((len(days), PATTERNS), dtype=bool)
    unexplained[day_of[:, None], patterns] = True
    unexplained[:, SOLVED] = False
    unexplained[~np.isin(days, list(answers.keys() - SPLIT_DAYS))] = False
    # Everyday words explain most days, which spares trying six times as many.
    for guesses in (answer_pool(), accepted_guesses()):
        open_days = np.flatnonzero(unexplained.any(axis=1))
        for start in range(0, len(open_days), _ANSWERS_AT_ONCE):
            block = open_days[start : start + _ANSWERS_AT_ONCE]
            table = feedback_table(guesses, [answers[day] for day in days[block].tolist()])
            unexplained[block, table] = False
    return np.asarray(unexplained[day_of[:, None], patterns].any(axis=1))
