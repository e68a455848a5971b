"""The colours that a guess gets against an answer, for whole word lists at once.

A pattern is a number below 243: five base-3 digits, first letter lowest, where 0 is absent (B),
1 is elsewhere (Y) and 2 is in place (G).
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

PATTERNS = 243
SOLVED = PATTERNS - 1
COLOURS = "BYG"
_BLOCK_CELLS = 1 << 17  # keeps the working arrays in the processor's cache


def pattern_of(row: str) -> int:
    """Turn a row such as "GBBYB" into its pattern."""
    return sum(COLOURS.index(colour) * int(3**place) for place, colour in enumerate(row))


def row_of(pattern: int) -> str:
    return "".join(COLOURS[pattern // 3**place % 3] for place in range(5))


def as_word(word: str) -> str:
    """Return a five-letter word in lower case."""
    if not (isinstance(word, str) and re.fullmatch("[A-Za-z]{5}", word)):
        raise ValueError(f"A word must be five letters from A to Z, not {word!r}.")
    return word.lower()


def letter_codes(words: Sequence[str]) -> NDArray[np.uint8]:
    """Return a row of five numbers (a = 0) for each word, in either case."""
    letters = "".join(words).encode("ascii", errors="replace")
    if len(words) and not (letters.isalpha() and set(map(len, words)) == {5}):
        for word in words:  # names the one at fault
            as_word(word)
    return (np.frombuffer(letters.lower(), dtype=np.uint8) - np.uint8(ord("a"))).reshape(-1, 5)


def feedback_table(guesses: Sequence[str], answers: Sequence[str]) -> NDArray[np.uint8]:
    """Return the pattern of every guess (rows) against every answer (columns).

    Greens are given first; then yellows from the left, while unmatched copies remain.
    """
    guessed, hidden = letter_codes(guesses), letter_codes(answers)
    holds = hidden.T[:, None, :] == np.arange(26)[None, :, None]  # place, letter, answer
    copies = holds.sum(axis=0, dtype=np.uint8)
    table = np.zeros((len(guessed), len(hidden)), dtype=np.uint8)
    step = max(1, _BLOCK_CELLS // max(1, len(hidden)))
    for start in range(0, len(guessed), step):
        block, patterns = guessed[start : start + step], table[start : start + step]
        green = [holds[place, block[:, place]] for place in range(5)]
        for place in range(5):
            # Earlier copies in the guess, and later ones that are green, are served first.
            served = np.zeros_like(patterns)
            for other in range(5):
                same = np.flatnonzero(block[:, other] == block[:, place])
                if other != place and same.size:
                    served[same] += green[other][same] if other > place else np.uint8(1)
            coloured = green[place] | (copies[block[:, place]] > served)
            patterns += (coloured.view(np.uint8) + green[place].view(np.uint8)) * np.uint8(3**place)
    return table


def feedback(guess: str, answer: str) -> str:
    """Return one row of colours, such as "GBBYB"."""
    return row_of(int(feedback_table([guess], [answer])[0, 0]))
