"""The holes-in-one that memory alone would bring.

Someone who knows the answer list, and opens each day with a word that has not come up yet, has a
chance that grows as the list runs down.
"""

import numpy as np
from numpy.typing import ArrayLike

from stats.arguments import whole_numbers

LIST_SIZE = 2309
LONGEST_LIST = 1_000_000
FIRST_REPEAT = 1689
"""NYT began to reuse answers here, on 2026-02-02, so the list stopped running down."""
FEWEST_LEFT = LIST_SIZE - FIRST_REPEAT


def aces_over_list(size: int = LIST_SIZE) -> float:
    """Return the aces expected over a whole list without repeats: 1 + 1/2 + ... + 1/size."""
    whole_numbers("size", size, least=1, most=LONGEST_LIST)
    return float(np.sum(1 / np.arange(1, size + 1)))


def aces_over_puzzles(puzzles: ArrayLike) -> float:
    """Return the aces expected on these puzzles of the real game."""
    left = LIST_SIZE - whole_numbers("puzzles", puzzles).astype(np.int64)
    return float(np.sum(1 / np.maximum(left, FEWEST_LEFT)))
