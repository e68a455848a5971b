"""Two players on the days that both played."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.standings.ranking import strokes_taken
from stats.wordle.puzzles import MISS


class HeadToHead(NamedTuple):
    """From the first player's side."""

    wins: int
    ties: int
    losses: int
    lead: float
    """Strokes fewer than the other player took, over all the days."""
    p_value: float
    """How often equal players would be at least this far apart, either way."""

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses


def head_to_head(
    mine: NDArray[np.int8], theirs: NDArray[np.int8], x_cost: float = MISS
) -> HeadToHead:
    """Compare two rows of daily scores, where 0 is not played.

    The test is Fisher's paired randomisation test, computed exactly: between equal players each
    day's margin is as likely to fall one way as the other, however hard the day was.
    """
    both = (mine > 0) & (theirs > 0)
    mine, theirs = mine[both], theirs[both]
    wins, losses = int((mine < theirs).sum()), int((mine > theirs).sum())
    parts = Fraction(x_cost).limit_denominator(10).denominator  # of a stroke, to keep margins whole
    margins = strokes_taken(theirs, x_cost) - strokes_taken(mine, x_cost)
    p_value = _chance_of_lead(np.rint(parts * margins).astype(np.int64))
    lead = round(float(margins.sum()), 6)
    lead = int(lead) if lead.is_integer() else lead
    return HeadToHead(wins, len(mine) - wins - losses, losses, lead, p_value)


def _chance_of_lead(margins: NDArray[np.int64]) -> float:
    """Return the chance of a total this far from zero, were each margin's sign a coin's toss."""
    sizes = np.abs(margins)
    chances = np.ones(1)  # of each total of the margins that fall one way
    for size, days in zip(*np.unique(sizes[sizes > 0], return_counts=True), strict=True):
        won = np.arange(1, days + 1)
        ways = np.r_[0, np.cumsum(np.log((days + 1 - won) / won))]
        binomial = np.zeros(size * days + 1)
        binomial[::size] = np.exp(ways - days * math.log(2))
        chances = np.convolve(chances, binomial)
    return min(1.0, 2 * math.fsum(chances[: (sizes.sum() - abs(margins.sum())) // 2 + 1]))


def luck_range(margins: ArrayLike) -> NDArray[np.float64]:
    """Return, after each day, the lead that equal players stay within about 95% of the time.

    This is the normal approximation to the test above, with a continuity correction.
    """
    spread: NDArray[np.float64] = np.sqrt(np.cumsum(np.square(margins), dtype=np.float64))
    return 1.96 * spread + 1
