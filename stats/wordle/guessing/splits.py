"""How each guess splits the candidates into groups that share a pattern."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import PATTERNS

FEW = 60  # up to here, comparing candidates in pairs is faster than counting patterns
_BLOCK = 128  # guesses at a time, so that the counts stay in the processor's cache


class Splits(NamedTuple):
    """One value for each guess."""

    patterns: NDArray[np.int64]
    expected_left: NDArray[np.float64]
    worst_left: NDArray[np.int64]
    bits: NDArray[np.float64]


def group_sizes(table: NDArray[np.uint8]) -> NDArray[np.int16]:
    """Count each pattern (columns) for each guess (rows) of a feedback table."""
    sizes = np.empty((len(table), PATTERNS), dtype=np.int16)
    offsets = np.arange(_BLOCK)[:, None] * PATTERNS
    for start in range(0, len(table), _BLOCK):
        block = table[start : start + _BLOCK]
        cells = (block + offsets[: len(block)]).ravel("K")
        counts = np.bincount(cells, minlength=len(block) * PATTERNS)
        sizes[start : start + _BLOCK] = counts.reshape(-1, PATTERNS)
    return sizes


def measure_splits(sizes: NDArray[np.int16]) -> Splits:
    """Summarise rows of group sizes, each of which adds up to the number of candidates."""
    total = int(sizes[0].sum())
    shares = np.arange(1, total + 1) / total
    # Whole numbers add up alike in any order, so equal splits tie exactly.
    unit = 2.0**-48
    information = np.append(0, np.rint(-shares * np.log2(shares) / unit)).astype(np.int64)
    return Splits(
        np.count_nonzero(sizes, axis=1),
        np.einsum("ij,ij->i", sizes, sizes, dtype=np.int64) / total,
        sizes.max(axis=1).astype(np.int64),
        information[sizes].sum(axis=1) * unit,
    )


def count_groups(patterns: NDArray[np.uint8]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return, for each guess (column), its groups and the pairs that it does not tell apart."""
    if len(patterns) > FEW:
        sizes = group_sizes(patterns.T)
        squares = np.einsum("ij,ij->i", sizes, sizes, dtype=np.int64)
        return np.count_nonzero(sizes, axis=1), (squares - len(patterns)) // 2
    earlier_twins = np.zeros_like(patterns)
    for row in range(len(patterns) - 1):
        earlier_twins[row + 1 :] += (patterns[row + 1 :] == patterns[row]).view(np.uint8)
    groups = (earlier_twins == 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return groups.astype(np.int64), earlier_twins.sum(axis=0, dtype=np.uint16).astype(np.int64)
