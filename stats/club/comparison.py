"""A player's club average beside their Wordle average.

Each has the 90% range that the boards use. The two games draw on different words, so a gap is
called only where it exceeds the range of the difference by an allowance for that.
"""

import math
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from stats.arguments import as_scores
from stats.standings.ranking import average_margins, totals
from stats.wordle.puzzles import MISS

FEWEST_GAMES = 10
WORDS_ALLOWANCE = 0.25
"""In strokes: how far the words alone may part the two averages. Chosen, not fitted."""


class ClubComparison(NamedTuple):
    games: int
    average: float
    low: float
    high: float
    """With `low`, where the player's long-run club average probably lies."""
    wordle_average: float
    better_at: Literal["club", "wordle"] | None


class _Average(NamedTuple):
    games: int
    value: float
    margin: float


def compare_with_wordle(
    club: ArrayLike, wordle: ArrayLike, *, x_cost: float = MISS
) -> ClubComparison | None:
    """Compare two lists of scores. None means that one of them is too short to say anything."""
    here, there = _average(club, x_cost), _average(wordle, x_cost)
    if here is None or there is None:
        return None
    gap = here.value - there.value
    clear = abs(gap) > WORDS_ALLOWANCE + math.hypot(here.margin, there.margin)
    return ClubComparison(
        here.games,
        here.value,
        max(here.value - here.margin, 1),
        min(here.value + here.margin, x_cost),
        there.value,
        ("wordle" if gap > 0 else "club") if clear else None,
    )


def _average(scores: ArrayLike, x_cost: float) -> _Average | None:
    table = as_scores(scores, dimensions=1)[None]
    if (games := int((table > 0).sum())) < FEWEST_GAMES:
        return None
    strokes, margin = totals(table, x_cost)[0], average_margins(table, x_cost)[0]
    return _Average(games, float(strokes) / games, float(margin))
