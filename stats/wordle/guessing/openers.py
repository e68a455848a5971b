"""Scores for guesses, alone or as a fixed set, against equally likely candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import PATTERNS, SOLVED, feedback_table, letter_codes, row_of
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.splits import group_sizes, measure_splits
from stats.wordle.wordlists import accepted_guesses, answer_pool

_BLOCK = 2048  # guesses at a time, so that the whole feedback table is never in memory
_COLOURS = np.array([[row_of(p).count(colour) for colour in "GY"] for p in range(PATTERNS)], float)
_IS_VOWEL = np.isin(np.arange(26), letter_codes(["aeiou"]))


class GuessScore(NamedTuple):
    """Greens, yellows and vowels (greens on A, E, I, O or U) are totals over all candidates."""

    word: str
    candidates: int
    may_win: bool
    greens: int
    yellows: int
    vowels: int
    patterns: int
    expected_left: float
    worst_left: int
    bits: float


class SetScore(NamedTuple):
    letters: str
    """The different letters that the set plays."""
    letters_found: float
    """How many of the answer's five squares hold one of them, on average."""
    patterns: int
    expected_left: float
    worst_left: int
    bits: float
    certain: int
    """Answers after which only one candidate is left."""


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """Every measure of many guesses."""

    words: Sequence[str]
    candidates: int
    columns: dict[str, NDArray[Any]]

    def score(self, word: str) -> GuessScore:
        return self._row(self.words.index(word))

    def best(
        self, by: GuessMeasure, most: int, *, then: GuessMeasure | None = None
    ) -> list[GuessScore]:
        """Return the best guesses, leaving out any that can neither win nor tell words apart.

        Ties go by `then`, to a guess that may win, to more bits, and last to the earlier word.
        """
        ties = -self.columns["bits"], ~self.columns["may_win"], self._loss(then or by)
        order = np.lexsort((*ties, self._loss(by)))
        return [self._row(index) for index in order[self._useful[order]][:most]]

    def place(self, word: str, by: GuessMeasure) -> int:
        """Return the word's place from 1. Equal scores share one."""
        loss = self._loss(by)
        return 1 + int((loss < loss[self.words.index(word)]).sum())

    def _loss(self, by: GuessMeasure) -> NDArray[Any]:
        loss = self.columns[by] if by.fewer_is_better else -self.columns[by]
        return np.where(self._useful, loss, np.inf)

    @property
    def _useful(self) -> NDArray[np.bool_]:
        return np.asarray(self.columns["may_win"] | (self.columns["patterns"] > 1))

    def _row(self, index: int) -> GuessScore:
        values = {name: column[index].item() for name, column in self.columns.items()}
        return GuessScore(self.words[index], self.candidates, **values)


def score_guesses(guesses: Sequence[str], candidates: Sequence[str]) -> Scoreboard:
    in_place = np.array([np.bincount(place, minlength=26) for place in letter_codes(candidates).T])
    blocks = []
    for start in range(0, len(guesses), _BLOCK):
        words = guesses[start : start + _BLOCK]
        sizes = group_sizes(feedback_table(words, candidates))
        greens, yellows = (sizes @ _COLOURS).astype(np.int64).T
        vowels = (in_place * _IS_VOWEL)[np.arange(5), letter_codes(words)].sum(axis=1)
        colours = {"greens": greens, "yellows": yellows, "vowels": vowels}
        blocks.append({"may_win": sizes[:, SOLVED] > 0} | colours | measure_splits(sizes)._asdict())
    columns = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    return Scoreboard(guesses, len(candidates), columns)


@cache
def all_openers(pool_size: int) -> Scoreboard:
    """Score every accepted word as a first guess."""
    return score_guesses(accepted_guesses(), answer_pool(pool_size))


def score_set(guesses: Sequence[str], candidates: Sequence[str]) -> SetScore:
    """Score guesses that are all played, whatever the colours."""
    _, sizes = np.unique(feedback_table(guesses, candidates), axis=1, return_counts=True)
    splits = measure_splits(sizes.astype(np.int16)[None])
    found = np.isin(letter_codes(candidates), letter_codes(guesses)).sum(axis=1)
    return SetScore(
        letters="".join(sorted(set("".join(guesses)))),
        letters_found=float(found.mean()),
        certain=int((sizes == 1).sum()),
        **{name: column.item() for name, column in splits._asdict().items()},
    )
