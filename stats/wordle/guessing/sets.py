"""A search for the best set of guesses to play whatever the colours.

It swaps one word at a time while that helps, then shakes two words out of a leading set.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import PATTERNS, feedback_table
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.splits import measure_splits
from stats.wordle.wordlists import accepted_guesses

SET_SIZES = range(2, 5)
_SHAKES = {2: 100, 3: 120, 4: 170}  # counts and not times, so every machine finds the same set
_LEADERS = 8
_PAIRS = 2040
_SHORTLIST = 16
_BLOCK = 32  # pairs at a time, so that they stay in the processor's cache

Loss = tuple[float, ...]


def best_set(size: int, pool: Sequence[str], by: GuessMeasure) -> list[str]:
    """Return the best set found among words of five different letters, strongest word first."""
    return _SetSearch(pool, by).run(size)


class _SetSearch:
    def __init__(self, pool: Sequence[str], by: GuessMeasure) -> None:
        self.words = [word for word in accepted_guesses() if len(set(word)) == 5]
        self.by_guess = feedback_table(self.words, pool)
        self.by_answer = np.ascontiguousarray(self.by_guess.T)
        self.by = by
        self.rng = np.random.default_rng(0)
        self.additions: dict[frozenset[int], tuple[Loss, int]] = {}

    def run(self, size: int) -> list[str]:
        found: list[tuple[Loss, list[int]]] = []
        for _ in range(_SHAKES[size]):
            kept: list[int] = []
            if leaders := sorted(dict(found).items())[:_LEADERS]:
                _, leader = leaders[self.rng.integers(len(leaders))]
                kept = self.rng.permutation(leader)[2:].tolist()
            fresh = self.rng.choice(len(self.words), size - len(kept)).tolist()
            found.append(self.descend([*fresh, *kept]))
        chosen = sorted(min(found)[1], key=lambda word: -len(np.unique(self.by_guess[word])))
        return [self.words[word] for word in chosen]

    def descend(self, chosen: list[int]) -> tuple[Loss, list[int]]:
        """Replace each word in turn, until no swap helps."""
        least: Loss = (np.inf,)
        tried = 0
        while tried < len(chosen):
            first, *others = chosen
            if (key := frozenset(others)) not in self.additions:
                self.additions[key] = self.best_addition(others)
            loss, word = self.additions[key]
            if loss < least:
                least, first, tried = loss, word, 0
            chosen, tried = [*others, first], tried + 1
        return least, chosen

    def best_addition(self, others: list[int]) -> tuple[Loss, int]:
        keys = np.ravel_multi_index(tuple(self.by_guess[others]), [PATTERNS] * len(others))
        _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        confused = np.flatnonzero(sizes[groups] > 1)
        shortlist = self.promising(groups)
        patterns = self.by_guess[shortlist][:, confused]
        word = int(shortlist[np.lexsort(self.losses(groups[confused], patterns)[::-1])[0]])
        return tuple(self.losses(groups, self.by_guess[[word]])[:, 0].tolist()), word

    def losses(self, groups: NDArray[np.intp], patterns: NDArray[np.uint8]) -> NDArray[np.float64]:
        """Return the loss, and under it the tie-break, of adding each row of patterns."""
        keys = np.sort(groups.astype(np.int32) * PATTERNS + patterns, axis=1)
        runs = np.cumsum(np.diff(keys, prepend=keys[:, :1]) > 0, axis=1)
        sizes = np.array([np.bincount(row, minlength=len(row)) for row in runs], dtype=np.int16)
        splits = measure_splits(sizes)._asdict()
        return np.array([splits[self.by] * (1 if self.by.fewer_is_better else -1), -splits["bits"]])

    def promising(self, groups: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return the words that best tell apart pairs from the same group."""
        order = np.argsort(groups + self.rng.random(len(groups)))
        pairs = np.hstack([[order[:-apart], order[apart:]] for apart in (1, 2)])
        pairs = pairs[:, groups[pairs[0]] == groups[pairs[1]]][:, :_PAIRS]
        confused = np.zeros(len(self.words), dtype=np.int16)
        for start in range(0, pairs.shape[1], _BLOCK):
            one, other = self.by_answer[pairs[:, start : start + _BLOCK]]
            confused += (one == other).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return np.argsort(confused, kind="stable")[:_SHORTLIST]
