"""Skill and luck for each guess of a finished game.

The possible answers are the original pool and the game's own answer, all equally likely.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.clues import Clue, candidates, playable
from stats.wordle.feedback import SOLVED, feedback, feedback_table, pattern_of
from stats.wordle.frequency import zipf
from stats.wordle.guessing.solver import TURNS
from stats.wordle.guessing.splits import group_sizes, measure_splits
from stats.wordle.vocabulary import answer_weight
from stats.wordle.wordlists import answer_pool

_WIN_BITS = 2  # a win saves a stroke, and near the end one bit saves half a stroke
_WELL_KNOWN_FROM = 3.0  # Zipf
_CANDIDATES_OFFERED = 3


class GuessReview(NamedTuple):
    word: str
    colours: str
    words_before: int
    words_left: int
    """After the guess. The answer is one of them, even once it is found."""
    fits: bool
    """Whether the word agreed with all the colours before it."""
    best: str
    """The best word that people know, or the guess itself if none beats it."""
    skill: float
    """The guess's worth as a share of the best one's, whatever came of it."""
    luck: float
    """The share of possible answers that would have left more words, with ties as half."""


def review_game(words: Sequence[str], answer: str, *, hard: bool = False) -> list[GuessReview]:
    """Review lower-case guesses. With `hard`, only words that hard mode allows are offered."""
    left = sorted({*answer_pool(), answer})
    clues: list[Clue] = []
    rows = []
    for turn, word in enumerate(words, 1):
        last = turn == TURNS
        offered = playable(_well_known(), clues, hard=hard)
        best = _best_word(offered, left, last=last) if clues else _best_opener()
        sizes = group_sizes(feedback_table([word, best], left))
        own, most = _worth(sizes, last=last).tolist()
        clue = Clue(word, feedback(word, answer))
        after = candidates(left, [clue])
        rows.append(
            GuessReview(
                *clue,
                words_before=len(left),
                words_left=len(after),
                fits=bool(candidates([word], clues)),
                best=best if most > own else word,
                skill=min(own / most, 1.0),
                luck=_luck(sizes[0], pattern_of(clue.colours)),
            )
        )
        left = after
        clues.append(clue)
    return rows


def _worth(sizes: NDArray[np.int16], *, last: bool) -> NDArray[np.float64]:
    """Return each guess's bits plus its chance of winning. On the last turn only a win counts."""
    wins = _WIN_BITS * (sizes[:, SOLVED] / sizes[0].sum())
    return np.asarray(wins if last else wins + measure_splits(sizes).bits)


def _best_word(offered: Sequence[str], left: Sequence[str], *, last: bool) -> str:
    """Ties go to a word that may win, then to the commoner. The commonest left are always tried."""
    words = [*_commonest_first(left)[:_CANDIDATES_OFFERED], *offered]
    sizes = group_sizes(feedback_table(words, left))
    return words[int(np.lexsort((-sizes[:, SOLVED], -_worth(sizes, last=last)))[0])]


def _luck(sizes: NDArray[np.int16], pattern: int) -> float:
    to_find = np.where(np.arange(len(sizes)) == SOLVED, 0, sizes)
    worse = (np.sign(to_find - to_find[pattern]) + 1) / 2
    return float(np.average(worse, weights=sizes))


def _commonest_first(words: Sequence[str]) -> list[str]:
    return sorted(words, key=answer_weight, reverse=True)


@cache
def _well_known() -> list[str]:
    """Return everyday words that NYT would set, which leaves out names, slurs and plurals."""
    return _commonest_first([word for word in answer_pool(2309) if zipf(word) >= _WELL_KNOWN_FROM])


@cache
def _best_opener() -> str:
    return _best_word(_well_known(), answer_pool(), last=False)
