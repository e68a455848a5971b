"""The best second guess for each clue that an opener can give."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.clues import Clue, hard_mode_allows, playable
from stats.wordle.feedback import feedback_table, letter_codes, row_of
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import GuessScore, score_guesses
from stats.wordle.guessing.splits import count_groups
from stats.wordle.wordlists import answer_pool


class SecondGuess(NamedTuple):
    colours: str
    score: GuessScore


def second_guesses(
    opener: str,
    pool: Sequence[str],
    guesses: Sequence[str],
    *,
    by: GuessMeasure = GuessMeasure.PATTERNS,
    hard: bool = False,
) -> list[SecondGuess]:
    """Return a row for each clue, the commonest first. `guesses` must include the pool."""
    patterns = feedback_table([opener], pool)[0]
    rows = []
    for pattern in np.unique(patterns).tolist():
        left = list(compress(pool, (patterns == pattern).tolist()))
        clue = Clue(opener, row_of(pattern))
        for tried in (left, playable(guesses, [clue], hard=hard)):
            (best,) = score_guesses(tried, left).best(by, 1, then=GuessMeasure.WORST_LEFT)
            if best.patterns == len(left):  # nothing beats a candidate that tells them all apart
                break
        rows.append(SecondGuess(clue.colours, best))
    return sorted(rows, key=lambda row: (-row.score.candidates, row.colours))


def within_three(rows: Sequence[SecondGuess]) -> int:
    """Return how many answers these second guesses find by guess three: one for each pattern."""
    return sum(row.score.patterns for row in rows)


def best_within_three(opener: str, pool_size: int, *, hard: bool = False) -> int:
    """Return `within_three` for the most patterns from the pool's own words, without the table."""
    pool, table = answer_pool(pool_size), _pool_table(pool_size)
    patterns, codes = feedback_table([opener], pool)[0], letter_codes(pool)
    found = 0
    for pattern in np.unique(patterns).tolist():
        left = table[patterns == pattern]
        if hard and len(left) > 2:
            left = left[:, hard_mode_allows(codes, Clue(opener, row_of(pattern)))]
        found += int(count_groups(left)[0].max())
    return found


@cache
def _pool_table(pool_size: int) -> NDArray[np.uint8]:
    """Return the patterns by answer and guess."""
    pool = answer_pool(pool_size)
    return np.ascontiguousarray(feedback_table(pool, pool).T)
