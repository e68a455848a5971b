"""Wordle golf: a day is a hole at par 4, and the fewest strokes over a round wins.

A table has a row for each player and a column for each hole; 0 is not played.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.standings.absences import WORDLE_BAD, absences
from stats.standings.ranking import places
from stats.wordle.puzzles import MISS, PAR


class Standing(NamedTuple):
    place: int
    row: int
    to_par: float


@dataclass(frozen=True, eq=False)
class Cards:
    """Each array has an entry for each row of the table."""

    strokes: NDArray[np.float64]
    """What each hole cost each player, and NaN where it does not count, or not yet."""
    played: NDArray[np.int64]
    missed: NDArray[np.int64]

    @property
    def made_cut(self) -> NDArray[np.bool_]:
        """Who has a place: those who played at least half of the holes on their card.

        So a lenient score for a missed day cannot hand the round to someone who stayed away.
        """
        return (self.played > 0) & (self.played >= self.missed)

    def to_par(self, handicaps: ArrayLike = 0.0) -> NDArray[np.float64]:
        """Return strokes over par, to a tenth, less a handicap for each hole.

        A missed hole earns no strokes, but those who give strokes still give them.
        """
        allowed = np.multiply(handicaps, self.played) + np.minimum(handicaps, 0) * self.missed
        over = np.nansum(self.strokes - PAR, axis=1) - allowed
        rounded: NDArray[np.float64] = np.round(over, 1) + 0.0  # adding zero clears a minus zero
        return rounded

    def standings(self, handicaps: ArrayLike = 0.0) -> list[Standing]:
        """Rank those who made the cut. Ties share a place."""
        rows = np.flatnonzero(self.made_cut)
        to_par = self.to_par(handicaps)[rows]
        return sorted(map(Standing, places(to_par), rows.tolist(), to_par.tolist()))


def round_of(puzzle: int, *, holes: int) -> range:
    """Return the puzzles of the round that holds this one.

    Rounds are counted from puzzle 0, not from a group's first game, so older history moves none.
    """
    first = puzzle - puzzle % holes
    return range(first, first + holes)


def mark_cards(
    table: NDArray[np.int8], *, finished: ArrayLike, x: float = MISS, missed: float = MISS
) -> Cards:
    """Score a round, given which of its holes are `finished`: only those can be missed.

    A hole that nobody played is rained off. That covers the days before a group began, and those
    whose results have yet to be reported. Where a missed hole costs less than an X, those that
    `absences` does not excuse cost an X all the same, or it would pay to hide a bad day.
    """
    played = table > 0
    absent = ~played & np.asarray(finished, dtype=bool) & played.any(axis=0)
    as_x = table == MISS
    if missed < x:
        holes = table.shape[1]
        away = absences(
            table, played, over=finished, regulars=True, bad=WORDLE_BAD, loss=MISS, longest=holes
        )
        as_x |= absent & (absent.cumsum(axis=1) <= away.charged[:, None])
    strokes = np.select([as_x, played, absent], [x, table, missed], np.nan)
    return Cards(strokes.astype(np.float64), played.sum(axis=1), absent.sum(axis=1))
