"""Points for daily placings, by which games with different units can be added up.

A table has a row for each player and a column for each day. Lower scores are better.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def placing_points(
    scores: NDArray[Any], played: NDArray[np.bool_], missed: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return a table of points: one for each rival beaten that day, and a half for each tie.

    Whoever `missed` a day is beaten by all who played it. So keeping quiet about a bad day earns
    no point and denies a rival none, and a game that nobody else plays earns nothing.
    """
    days, players = np.nonzero(played.T)
    keys = days * (int(scores.max(initial=0)) + 1) + scores[players, days]
    _, equals, tied = np.unique(keys, return_inverse=True, return_counts=True)
    up_to_day, up_to_score = np.cumsum(played.sum(axis=0))[days], np.cumsum(tied)[equals]
    points = np.zeros(played.shape)
    points[players, days] = up_to_day - up_to_score + (tied[equals] - 1) / 2
    points += played * missed.sum(axis=0)
    return points
