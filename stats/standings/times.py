"""Ranking a game that is played against the clock.

A timer left running makes a mean useless, so players are ranked on their median time.
A table has a row for each player and a column for each day.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def median_times(
    seconds: NDArray[np.integer], played: NDArray[np.bool_], *, charged: ArrayLike = 0
) -> NDArray[np.float64]:
    """Return each player's median, counting their `charged` days as slower than any time.

    All must have played. Where the median falls on a charged day, it is the slowest time of anyone.
    """
    slowest = seconds.max(where=played, initial=0)
    ordered = np.sort(np.where(played, seconds, slowest), axis=1)
    middle = (np.count_nonzero(played, axis=1) + np.asarray(charged) - 1) / 2
    around = np.column_stack([np.floor(middle), np.ceil(middle)]).astype(np.intp)
    around = around.clip(max=played.shape[1] - 1)
    medians: NDArray[np.float64] = np.take_along_axis(ordered, around, axis=1).mean(axis=1)
    return medians
