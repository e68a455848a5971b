"""What the colours so far say about the answer, and what hard mode then allows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import feedback_table, letter_codes, pattern_of


class Clue(NamedTuple):
    guess: str
    colours: str
    """Such as `GBBYB`."""


def candidates(pool: Sequence[str], clues: Iterable[Clue]) -> list[str]:
    """Return the words of `pool` that would have given every clue."""
    left = list(pool)
    for guess, colours in clues:
        fits = feedback_table([guess], left)[0] == pattern_of(colours)
        left = list(compress(left, fits.tolist()))
    return left


def playable(words: Sequence[str], clues: Sequence[Clue], *, hard: bool) -> Sequence[str]:
    """Return those of `words` that may be guessed after these clues."""
    if not (hard and clues):
        return words
    codes = letter_codes(words)
    allowed = np.logical_and.reduce([hard_mode_allows(codes, clue) for clue in clues])
    return list(compress(words, allowed.tolist()))


def hard_mode_allows(codes: NDArray[np.uint8], clue: Clue) -> NDArray[np.bool_]:
    """Say which rows of letter codes keep the clue's greens in place and use its yellows.

    As in the game, a grey letter may be played again, and a yellow may stay where it was.
    """
    allowed = np.ones(len(codes), dtype=bool)
    needed: Counter[int] = Counter()
    for place, (letter, colour) in enumerate(zip(*clue, strict=True)):
        code = ord(letter) - ord("a")
        if colour == "G":
            allowed &= codes[:, place] == code
        if colour != "B":
            needed[code] += 1
    for code, copies in needed.items():
        allowed &= (codes == code).sum(axis=1) >= copies
    return allowed
