"""Runs of good scores: finding them, their exact chance, and how long is too long for luck.

A row of scores has one entry for each consecutive puzzle, with 0 for not played. A day not played
ends a run, since otherwise keeping quiet on bad days would build one. A run's `kind` is a `Kind`,
its name, or the worst score that keeps it going, such as `DAYS_SOLVED`.
"""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.arguments import as_scores, require_chance, require_level, whole_numbers
from stats.rates import Kind, or_better
from stats.wordle.puzzles import MISS

DAYS_SOLVED, DAYS_PLAYED = MISS - 1, MISS
_CERTAIN = 1 - 1e-12


class Run(NamedTuple):
    start: int
    """A place in the row of scores."""
    length: int

    @property
    def days(self) -> slice:
        return slice(self.start, self.start + self.length)


class Thresholds(NamedTuple):
    """The shortest streak too rare for luck. It may be longer than the record."""

    rule: int | None
    exact: int | None


class RunTable:
    """Every run of one kind in a table with a row of scores for each player, in order."""

    def __init__(self, table: ArrayLike, kind: Kind | str | int) -> None:
        self._table = as_scores(table, dimensions=2)
        self._hits = or_better(self._table, kind)
        edges = np.flatnonzero(np.diff(self._hits, prepend=False, append=False))
        self._rows, self._starts = np.divmod(edges[::2], self._table.shape[1] + 1)
        self._lengths = edges[1::2] - edges[::2]

    def at_least(self, length: int) -> list[tuple[int, Run]]:
        """Return each run that is long enough, with its row."""
        wanted = self._lengths >= length
        runs = map(Run, self._starts[wanted].tolist(), self._lengths[wanted].tolist())
        return list(zip(self._rows[wanted].tolist(), runs, strict=True))

    def longest(self) -> list[Run]:
        """Return each row's longest run, and the latest of equals; of length 0 if there is none."""
        return self._longest_of(slice(None))

    def current(self, *, live: int = 0) -> list[Run]:
        """Return each row's run that is still going; of length 0 if there is none.

        The rows must reach the present. Their last `live` puzzles can still be played, so leaving
        one of those unplayed ends nothing.
        """
        whole_numbers("live", live)
        days = self._table.shape[1]
        pending = (self._table == 0) & (np.arange(days) >= days - live)
        endings = np.pad(~self._hits & ~pending, ((0, 0), (1, 0)), constant_values=True)
        since = days - endings[:, ::-1].argmax(axis=1)
        return self._longest_of(self._starts >= since[self._rows])

    def _longest_of(self, wanted: NDArray[np.bool_] | slice) -> list[Run]:
        players, days = self._table.shape
        best = np.zeros(players, dtype=np.int64)
        # One number orders the runs by length, and then by start.
        np.maximum.at(best, self._rows[wanted], (self._lengths * days + self._starts)[wanted])
        lengths, starts = np.divmod(best, max(days, 1))
        return list(map(Run, starts.tolist(), lengths.tolist()))


def find_runs(scores: ArrayLike, kind: Kind | str | int, *, at_least: int = 1) -> list[Run]:
    """Return, in order, every run of this score or better that is long enough."""
    return [run for _, run in _one_row(scores, kind).at_least(at_least)]


def longest_run(scores: ArrayLike, kind: Kind | str | int) -> Run:
    """Return one player's longest run, as `RunTable.longest` does."""
    return _one_row(scores, kind).longest()[0]


def current_run(scores: ArrayLike, kind: Kind | str | int, *, live: int = 0) -> Run:
    """Return one player's run that is still going, as `RunTable.current` does."""
    return _one_row(scores, kind).current(live=live)[0]


def _one_row(scores: ArrayLike, kind: Kind | str | int) -> RunTable:
    return RunTable(as_scores(scores, dimensions=1)[None], kind)


def run_probability(probability: float, length: int, *, games: ArrayLike) -> float:
    """Return the exact chance that anyone has a run of `length` or more.

    `games` holds each player's number of games, all independent and with the same `probability`.
    """
    require_chance("probability", probability)
    length = int(whole_numbers("length", length, least=1))
    played = whole_numbers("games", games).ravel()
    if length > (most := int(played.max(initial=0))):
        return 0.0
    # A first run ends at game n when the last `length` are hits, the one before is not, and there
    # was no run earlier. Summing those chances keeps tiny answers accurate.
    whole = probability**length
    fresh = (1 - probability) * whole
    within = [0.0] * length + [whole]
    hazard, steady = 0.0, 0
    while len(within) <= most and steady <= length and within[-1] < _CERTAIN:
        first_here = fresh * (1 - within[-1 - length])
        hazard, before = first_here / (1 - within[-1]), hazard
        steady = steady + 1 if math.isclose(hazard, before, rel_tol=1e-12) else 0
        within.append(within[-1] + first_here)
    if within[-1] >= _CERTAIN:
        return 1.0
    # Once the chance of a first run is the same at every game, the rest is a power of it.
    reached = np.minimum(played, len(within) - 1)
    no_run = np.log1p(-np.array(within)[reached]) + (played - reached) * math.log1p(-hazard)
    return abs(math.expm1(no_run.sum()))


def rule_threshold(probability: float, *, games: int, alpha: float) -> int | None:
    """Return the smallest k with probability ** k < alpha / games.

    Every game is counted as a possible start, so this errs towards the player. None means that no
    streak is long enough: there are no games, or every game is a hit.
    """
    require_chance("probability", probability)
    require_level("alpha", alpha)
    if not whole_numbers("games", games) or probability == 1:
        return None
    if probability == 0:
        return 1
    # Rounding first stops an exact tie, such as 0.1 ** 5 against 0.01 / 1000, from passing.
    return math.floor(round(math.log(alpha / games) / math.log(probability), 9)) + 1


def exact_threshold(probability: float, *, games: ArrayLike, alpha: float) -> int | None:
    """Return the shortest run whose exact chance is below alpha; None as for the rule."""
    return thresholds(probability, games=games, alpha=alpha).exact


def thresholds(probability: float, *, games: ArrayLike, alpha: float) -> Thresholds:
    """Return both thresholds for players with these numbers of games: a group, or just one."""
    played = whole_numbers("games", games)
    rule = rule_threshold(probability, games=int(played.sum()), alpha=alpha)
    if rule is None:
        return Thresholds(None, None)
    lengths = range(1, min(rule, int(played.max()) + 1))  # the rule is never the shorter of the two
    shorter = bisect_left(
        lengths, True, key=lambda length: run_probability(probability, length, games=played) < alpha
    )
    return Thresholds(rule, shorter + 1)
