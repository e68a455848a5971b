"""The spelling score: version 1.1 of a published formula for how hard a word is at hangman."""

import unicodedata
from string import ascii_lowercase
from typing import NamedTuple

EASY_BELOW = 3.6
HARD_FROM = 6.4


class Spelling(NamedTuple):
    """The parts that add up to the score. The last two are never positive."""

    uncommon_letters: float
    rare_letters: float
    variety: float
    vowels: float
    extra_words: float

    @property
    def score(self) -> float:
        # Rounded so that a score on the edge of a band is not tipped by floating point.
        return round(sum(self), 9)

    @property
    def band(self) -> str:
        return "easy" if self.score < EASY_BELOW else "medium" if self.score < HARD_FROM else "hard"


def plain_words(text: str) -> list[str]:
    """Split at spaces and keep the letters a to z, so that "Café's" is "cafes"."""
    parts = unicodedata.normalize("NFKD", text).casefold().split()
    words = ("".join(letter for letter in part if letter in ascii_lowercase) for part in parts)
    return [word for word in words if word]


def spelling(text: str) -> Spelling:
    """Score any word or phrase."""
    words = plain_words(text)
    letters = "".join(words)
    if not letters:
        raise ValueError("A spelling score needs at least one letter from A to Z.")
    distinct = set(letters)
    return Spelling(
        10 * sum(letter not in "etaoinsr" for letter in letters) / len(letters),
        6 * len(distinct & set("jqxzvkw")) / len(distinct),
        3 * len(distinct) / len(letters),
        -8 * sum(letter in "aeiou" for letter in letters) / len(letters),
        0 - min(2.0, 0.6 * (len(words) - 1)),
    )
