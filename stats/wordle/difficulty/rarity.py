"""Whether the pool's rarest words are set less often than chance would have it."""

from collections.abc import Iterable
from typing import NamedTuple

from scipy.stats import hypergeom

from stats.wordle.frequency import zipf
from stats.wordle.wordlists import answer_pool


class RareAnswers(NamedTuple):
    answers: int
    """Those that could have been drawn: in the pool, and set for the first time."""
    rare: int
    expected: float
    p_value: float
    """The chance of so few rare answers or fewer."""


def rare_answers(answers: Iterable[str], earlier: Iterable[str] = ()) -> RareAnswers:
    """Count answers in the pool's rarest tenth, against draws from the words not set `earlier`."""
    pool = answer_pool()
    rarest = set(sorted(pool, key=zipf)[: len(pool) // 10])
    unused = set(pool).difference(earlier)
    drawn = unused.intersection(answers)
    if not drawn:
        return RareAnswers(0, 0, 0.0, 1.0)
    rare, on_offer = len(drawn & rarest), len(unused & rarest)
    p_value = float(hypergeom.cdf(rare, len(unused), on_offer, len(drawn)))
    return RareAnswers(len(drawn), rare, len(drawn) * on_offer / len(unused), p_value)
