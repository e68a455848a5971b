"""The four predictors of the study "What makes a Wordle hard?" (methods v1)."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from stats.wordle.feedback import feedback_table, letter_codes
from stats.wordle.frequency import RARE_BELOW, zipf

OPENERS = ("crane", "slate", "adieu")
_SMOOTHING = 0.5


class Predictors(NamedTuple):
    candidates_left: float
    """log2 of the mean number of candidates left after each of `OPENERS` alone."""
    family_size: float
    """log2 of the size of the largest family."""
    repeated_letters: int
    surprise: float
    """The mean, in bits, of how unusual each letter is in its place."""


class Ingredients(NamedTuple):
    """What can make a word hard. The middle three each mark a fifth to a quarter of the pool."""

    repeated_letter: bool
    big_family: bool
    dodges_openers: bool
    odd_letters: bool
    rare_word: bool

    @classmethod
    def of(cls, word: str, predictors: Predictors) -> "Ingredients":
        return cls(
            repeated_letter=predictors.repeated_letters > 0,
            big_family=predictors.family_size >= log2(4),
            dodges_openers=predictors.candidates_left >= log2(120),
            odd_letters=predictors.surprise >= 4.25,
            rare_word=zipf(word) < RARE_BELOW,
        )


class Family(NamedTuple):
    """Words that differ in one place only, such as `_atch`. The word itself is one of them."""

    shape: str
    words: tuple[str, ...]


class Lexicon:
    """Describes words against a pool. A word outside it is treated as its one extra member."""

    def __init__(self, pool: Sequence[str]) -> None:
        self._pool = sorted(set(pool))
        self._members = frozenset(pool)
        self._codes = np.ascontiguousarray(letter_codes(self._pool).T)
        self._patterns = feedback_table(OPENERS, self._pool)

    def family(self, word: str) -> Family:
        """Return the word's largest family; of equals, the one whose gap comes first."""
        differs = self._codes != letter_codes([word]).T
        neighbours = differs & (differs.sum(axis=0) == 1)
        gap = int(neighbours.sum(axis=1).argmax())
        others = [self._pool[index] for index in np.flatnonzero(neighbours[gap])]
        return Family(f"{word[:gap]}_{word[gap + 1 :]}", tuple(sorted([word, *others])))

    def predictors(self, word: str) -> Predictors:
        extra = word not in self._members
        left = (self._patterns == feedback_table(OPENERS, [word])).sum(axis=1) + extra
        in_place = (self._codes == letter_codes([word]).T).sum(axis=1) + extra
        chances = (in_place + _SMOOTHING) / (len(self._pool) + extra + 26 * _SMOOTHING)
        return Predictors(
            log2(left.mean()),
            log2(len(self.family(word).words)),
            len(word) - len(set(word)),
            float(-np.log2(chances).mean()),
        )
