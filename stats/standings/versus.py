"""Two players on the days that both played."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class HeadToHead(NamedTuple):
    """From the first player's side."""

    wins: int
    ties: int
    losses: int
    lead: int
    """Strokes fewer than the other player took, over all the days."""
    p_value: float
    """How often equal players would be at least this far apart, either way."""

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses


def head_to_head(mine: NDArray[np.int8], theirs: NDArray[np.int8]) -> HeadToHead:
    """Compare two rows of daily scores, where 0 is not played.

    The test is Fisher's paired randomisation test, computed exactly: between equal players each
    day's margin is as likely to fall one way as the other, however hard the day was.
    """
    margins = (theirs.astype(np.int64) - mine)[(mine > 0) & (theirs > 0)]
    sizes = np.abs(margins)
    chances = np.ones(1)  # of each total of the margins that fall my way
    for size in sizes[sizes > 0].tolist():
        chances = np.convolve(chances, [0.5, *[0.0] * (size - 1), 0.5])
    lead = int(margins.sum())
    tail = math.fsum(chances[: (int(sizes.sum()) - abs(lead)) // 2 + 1])
    wins, ties, losses = (int((np.sign(margins) == sign).sum()) for sign in (1, 0, -1))
    return HeadToHead(wins, ties, losses, lead, min(1.0, 2 * tail))


def luck_range(margins: NDArray[np.int8]) -> NDArray[np.float64]:
    """Return, after each day, the lead that equal players stay within about 95% of the time.

    This is the normal approximation to the test above, with a continuity correction.
    """
    spread: NDArray[np.float64] = np.sqrt(np.cumsum(np.square(margins), dtype=np.float64))
    return 1.96 * spread + 1
