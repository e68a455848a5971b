"""Whole strategies: what to guess next, for every word of a pool.

`best_strategy` is a branch-and-bound search over the most promising guesses at each step.
`greedy_strategy` takes the most informative guess and never looks ahead.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.wordle.clues import Clue, hard_mode_allows
from stats.wordle.feedback import SOLVED, feedback_table, letter_codes, row_of
from stats.wordle.guessing.splits import FEW, count_groups, group_sizes, measure_splits
from stats.wordle.wordlists import accepted_guesses

Strategy = dict[str, tuple[str, ...]]
"""The guesses that lead to each word, ending with the word itself."""

TURNS = 6
_OVERTIME = 10_000  # the price of a guess after the sixth: more than any saving before it
_UNLIMITED = 1 << 62
_WIDTHS = (2, 4, 8, 16, 32, 64, 128)
_EFFORT = 2000  # positions searched after one first clue, past which the search stops widening


def best_strategy(
    opener: str, pool: Sequence[str], *, hard: bool = False, guesses: Sequence[str] | None = None
) -> Strategy:
    """Search for the fewest guesses in total, putting a finish within six before all else.

    Not every guess is tried at every step, so the result is the best found and not a proof.
    `guesses` defaults to all that the game accepts; the pool's words are always allowed.
    """
    return _Search(opener, pool, hard, guesses).strategy()


def greedy_strategy(opener: str, pool: Sequence[str], *, hard: bool = False) -> Strategy:
    """Always play the guess with the most bits; on a tie a candidate, then the first from A."""
    return _Greedy(opener, pool, hard, None).strategy()


class _Position(NamedTuple):
    left: list[int]
    """The candidates, as places in the pool."""
    allowed: NDArray[np.intp]
    """The guesses that may be played, as places in the word list."""
    turn: int


class _Plan(NamedTuple):
    cost: int
    guess: int | None
    """None where the search only showed that nothing is cheaper than `cost`."""


class _Player(ABC):
    """Plays out every game, given a way to choose a guess."""

    def __init__(
        self, opener: str, pool: Sequence[str], hard: bool, guesses: Sequence[str] | None
    ) -> None:
        pool = sorted(set(pool))
        self.words = sorted({opener, *pool, *(accepted_guesses() if guesses is None else guesses)})
        self.opener = self.words.index(opener)
        self.as_guess = np.searchsorted(self.words, pool)
        self.in_pool = np.isin(self.words, pool)
        self.codes = letter_codes(self.words)
        self.table = np.ascontiguousarray(feedback_table(self.words, pool).T)
        self.hard = hard

    @abstractmethod
    def choose(self, position: _Position) -> int: ...

    def strategy(self) -> Strategy:
        start = _Position(list(range(len(self.table))), np.arange(len(self.words)), 1)
        return {route[-1]: route for route in self.routes(start, self.opener)}

    def routes(self, position: _Position, guess: int) -> Iterator[tuple[str, ...]]:
        if guess in self.as_guess[position.left]:
            yield (self.words[guess],)
        for following in self.outcomes(position, guess):
            few = len(following.left) <= 2
            then = int(self.as_guess[following.left[0]]) if few else self.choose(following)
            yield from ((self.words[guess], *rest) for rest in self.routes(following, then))

    def outcomes(self, position: _Position, guess: int) -> Iterator[_Position]:
        """Yield each position that a wrong guess can lead to, the largest first."""
        groups = defaultdict(list)
        patterns = self.table[position.left, guess].tolist()
        for candidate, pattern in zip(position.left, patterns, strict=True):
            if pattern != SOLVED:
                groups[pattern].append(candidate)
        for pattern, left in sorted(groups.items(), key=lambda group: -len(group[1])):
            allowed = position.allowed
            if self.hard and len(left) > 2:
                clue = Clue(self.words[guess], row_of(pattern))
                allowed = allowed[hard_mode_allows(self.codes[allowed], clue)]
            yield _Position(left, allowed, position.turn + 1)

    def perfect_guess(self, position: _Position) -> int | None:
        """Find a candidate that tells all the others apart, which nothing can beat."""
        if len(position.left) > FEW:
            return None
        own = self.as_guess[position.left]
        rows = self.table[np.ix_(np.array(position.left), own)].T.tolist()
        perfect = (g for g, row in zip(own, rows, strict=True) if len(set(row)) == len(row))
        return next(map(int, perfect), None)

    def view(self, position: _Position) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """Return the patterns by candidate and allowed guess, and which guesses may win."""
        patterns = self.table[position.left]
        if self.hard:
            patterns = patterns.take(position.allowed, axis=1)
        return patterns, np.equal(patterns.max(axis=0), SOLVED)


class _Greedy(_Player):
    def choose(self, position: _Position) -> int:
        if (guess := self.perfect_guess(position)) is not None:
            return guess
        patterns, may_win = self.view(position)
        bits = measure_splits(group_sizes(patterns.T)).bits
        tied = np.flatnonzero(bits == bits.max())
        return int(position.allowed[tied[may_win[tied].argmax()]])


class _Search(_Player):
    plans: dict[tuple[int, ...], _Plan]
    width: int

    def choose(self, position: _Position) -> int:
        if position.turn == 2:
            self.widen(position)
        guess = self.plans[self.key(position)].guess
        assert guess is not None  # a chosen plan's positions were all searched to the end
        return guess

    def widen(self, position: _Position) -> None:
        """Search what follows one first clue, ever wider while that stays affordable."""
        cost, kept = _UNLIMITED, {}
        for width in _WIDTHS:
            self.width, self.plans = width, {}
            found = self.cost(position, cost)
            if found < cost:
                cost, kept = found, self.plans
            if len(self.plans) > _EFFORT:
                break
        self.plans = kept

    def key(self, position: _Position) -> tuple[int, ...]:
        rules = hash(position.allowed.tobytes()) if self.hard else 0
        return (position.turn, rules, *position.left)

    def cost(self, position: _Position, limit: int) -> int:
        """Return the cost of the best plan, or at least `limit` if none is below it."""
        key = self.key(position)
        known = self.plans.get(key)
        if known and (known.guess is not None or known.cost >= limit):
            return known.cost
        size, turn = len(position.left), position.turn
        best = _Plan(limit, None)
        for guess, groups, may_win in self.shortlist(position):
            # At best, one word of each group falls to the next guess and the rest to the one after.
            total = size * _price(turn) + (size - may_win) * _price(turn + 1)
            total += (size - groups) * _price(turn + 2)
            if total >= best.cost:
                continue
            for following in self.outcomes(position, guess):
                count = len(following.left)
                if total >= best.cost or count <= 2:
                    break
                total -= count * _price(turn + 1) + (count - 1) * _price(turn + 2)
                total += self.cost(following, best.cost - total)
            if total < best.cost:
                best = _Plan(total, guess)
        self.plans[key] = best
        return best.cost

    def shortlist(self, position: _Position) -> Iterator[tuple[int, int, bool]]:
        """Yield promising guesses, each with its number of groups and whether it may win."""
        size = len(position.left)
        if (guess := self.perfect_guess(position)) is not None:
            yield guess, size, True
            return
        patterns, may_win = self.view(position)
        groups, pairs = count_groups(patterns)
        # Among equals, a word of the pool is the one that people will have heard of.
        promise = groups + may_win - (pairs - self.in_pool[position.allowed] / 2) / size
        most = min(len(promise), self.width * 4)
        top = np.flatnonzero(promise >= np.partition(promise, -most)[-most])
        seen = set()
        for place in top[np.argsort(-promise[top], kind="stable")][:most].tolist():
            # Guesses that make the same groups are as good as each other, or nearly in hard mode.
            labels = {SOLVED: 0}
            split = tuple(labels.setdefault(p, len(labels)) for p in patterns[:, place].tolist())
            if groups[place] > 1 and split not in seen:
                seen.add(split)
                yield int(position.allowed[place]), int(groups[place]), bool(may_win[place])
                if len(seen) == self.width:
                    return


def _price(turn: int) -> int:
    return 1 if turn <= TURNS else _OVERTIME
