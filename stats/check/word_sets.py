"""Weighted sets of words as bits, so that thousands of sets can be narrowed at once."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stats.wordle.feedback import letter_codes

Bits = NDArray[np.uint64]
"""A set of words along the last axis, 64 to a block."""
Letters = NDArray[np.uint8]
"""Words or rows of colours, as five numbers each."""

BLOCK = 64
_ABSENT, _ELSEWHERE, _IN_PLACE = range(3)
_HEAVIEST = 1024  # whole weights keep sums exact, so no result depends on what it was batched with
_NTH_BIT = np.argsort(
    1 - np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little"),
    kind="stable",
)


class WordSets:
    """Sets drawn from some words. Those in a block share its mean weight, so sort them by it."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.letters = letter_codes(list(weights))
        self.everything = self.bits(np.ones(len(weights), dtype=bool))
        totals = np.add.reduceat(list(weights.values()), range(0, len(weights), BLOCK))
        means = totals / np.bitwise_count(self.everything)
        self._unit = means.max() / _HEAVIEST
        self._block_weights = np.ceil(means / self._unit).astype(np.int64)
        self.weights = self._unit * self._block_weights.repeat(BLOCK)
        self._holds = self.letters.T[:, None, :] == np.arange(26)[:, None]  # place, letter, word
        self._at = self.bits(self._holds)
        self._without = self.bits(~self._holds.any(axis=0))

    @staticmethod
    def bits(members: NDArray[np.bool_]) -> Bits:
        spare = [(0, 0)] * (members.ndim - 1) + [(0, -members.shape[-1] % BLOCK)]
        packed = np.packbits(np.pad(members, spare), axis=-1, bitorder="little")
        return np.ascontiguousarray(packed).view(np.uint64)

    @staticmethod
    def count(sets: Bits) -> NDArray[np.float64]:
        return _total(sets, np.ones(sets.shape[-1]))

    def weigh(self, sets: Bits) -> NDArray[np.float64]:
        return np.asarray(self._unit * _total(sets, self._block_weights))

    def giving(self, answers: Letters, colours: Letters) -> Bits:
        """Return, for each answer, the guesses that get those colours against it."""
        ones, none = ~np.uint64(0), np.uint64(0)
        green, yellow = (
            np.where(colour == colours.T, ones, none)[:, :, None]
            for colour in (_IN_PLACE, _ELSEWHERE)
        )
        found = np.tile(self.everything, (len(answers), 1))
        unclaimed = ~green & found  # for each of the answer's letters, the guesses yet to use it
        for place in range(5):
            found &= ~(self._at[place, answers[:, place]] ^ green[place])
            unmatched = ~green[place] & self.everything
            for other in range(5):
                claimed = self._at[place, answers[:, other]] & unclaimed[other] & unmatched
                unclaimed[other] ^= claimed
                unmatched ^= claimed
            found &= green[place] | (unmatched ^ yellow[place])
        return found

    def fitting(self, guesses: Letters, colours: Letters) -> Bits:
        """Return, for each guess, the answers against which it gets those colours."""
        same = guesses[:, :, None] == guesses[:, None, :]
        copies = np.einsum("gpo,go->gp", same.view(np.uint8), (colours != _ABSENT).view(np.uint8))
        found = self._clues[0, guesses[:, 0], colours[:, 0], copies[:, 0]]
        for place in range(1, 5):
            found &= self._clues[place, guesses[:, place], colours[:, place], copies[:, place]]
        return np.asarray(found)

    def avoiding(self, guesses: Letters) -> Bits:
        """Return, for each guess, the words that share no letter with it."""
        found = self._without[guesses[:, 0]]
        for place in range(1, 5):
            found &= self._without[guesses[:, place]]
        return found

    def draw(self, sets: Bits, chosen: NDArray[np.intp], quantiles: NDArray[np.float64]) -> Letters:
        """Return the word at each quantile, by weight, of `sets[chosen]`, or any if it is empty."""
        blocks, weights = sets.shape[1], self._block_weights
        ends = np.zeros(sets.size + 1, dtype=np.int64)
        np.cumsum(np.bitwise_count(sets) * weights, out=ends[1:])
        start, stop = ends[chosen * blocks], ends[(chosen + 1) * blocks]
        target = start + (quantiles * (stop - start)).astype(np.int64)
        block = np.searchsorted(ends[:-1], target, side="right") - 1
        rank = (target - ends[block]) // weights[block % blocks]
        octets = sets.ravel()[block].view(np.uint8).reshape(-1, 8)
        counts = np.bitwise_count(octets)
        passed = counts.cumsum(axis=1, dtype=np.uint8) <= rank[:, None]
        octet = passed.sum(axis=1) % 8
        rank -= (counts * passed).sum(axis=1, dtype=np.int64)
        bit = 8 * octet + _NTH_BIT[octets[np.arange(len(octet)), octet], rank]
        return np.asarray(self.letters[block % blocks * BLOCK + bit])

    @cached_property
    def _clues(self) -> Bits:
        """The words that one square allows, by place, letter, colour and copies coloured."""
        copies = self._holds.sum(axis=0)[:, None, :]
        at_least, exactly = (
            self.bits(test(copies, np.arange(6)[:, None])) for test in (np.greater_equal, np.equal)
        )
        at = self._at[:, :, None, :]
        return np.stack([~at & exactly, ~at & at_least, at & at_least], axis=2)


def _total(sets: Bits, block_weights: NDArray[np.generic]) -> NDArray[np.float64]:
    members = np.bitwise_count(sets).astype(np.float32)
    return np.asarray(members @ block_weights.astype(np.float32), dtype=np.float64)
