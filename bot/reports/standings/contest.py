"""The on-time results of one game over some days, for those who played in them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bot.model.periods import Period
from bot.model.record import Player, Record
from bot.model.spans import ALL_TIME, Span
from stats.standings.absences import Absences, absences

DOUBTFUL_DATES = "Some dates may be a day out until an admin sets the time zone."
_WEEK = 7


@dataclass(frozen=True, eq=False)
class Contest:
    """Each table has a row for each player and a column for each puzzle."""

    players: list[Player]
    puzzles: NDArray[np.int64]
    scores: NDArray[Any]
    played: NDArray[np.bool_]
    hard: NDArray[np.bool_]
    doubtful: bool
    """Whether any result's date is a guess."""
    regulars: NDArray[np.bool_]
    """Who played in the week before, and so was expected from the first day."""
    today: int
    """The first day that is not over, and cannot have been missed."""
    other_mode: NDArray[np.bool_] | np.bool_ = np.False_
    """Games left out for not being in hard mode. Their days were not missed."""

    @classmethod
    def of(cls, record: Record, puzzles: range, today: int, *, hard: bool = False) -> Self:
        found = record.table(max(puzzles[0] - _WEEK, record.span().start), puzzles[-1])
        played = found.played & found.hard if hard else found.played
        start = int(np.searchsorted(found.puzzles, puzzles[0]))
        rows = np.flatnonzero(played[:, start:].any(axis=1))
        counted = played[rows, start:]
        scores = found.scores[rows, start:]
        scores *= counted
        return cls(
            [record.players[row] for row in rows],
            found.puzzles[start:],
            scores,
            counted,
            found.hard[rows, start:] & counted,
            bool((found.doubtful[rows, start:] & counted).any()),
            np.count_nonzero(played[rows, :start], axis=1) > 0,
            today,
            found.played[rows, start:] & ~counted if hard else np.False_,
        )

    @property
    def days(self) -> range:
        """From the first day played to the last."""
        held = self.puzzles[self.played.any(axis=0)].tolist()
        return range(held[0], held[-1] + 1) if held else range(0)

    def absences(self, **scale: Any) -> Absences:
        """Return the missed days. `scale` says which scores are bad, as `absences` takes it."""
        over = (self.puzzles < self.today) & ~self.other_mode
        return absences(self.scores, self.played, over=over, regulars=self.regulars, **scale)


def default_span(record: Record, today: int) -> Span:
    """Return this month; in its first week, the last 30 days; and if it is empty, all time."""
    month, recent = Period.MONTH.puzzles(today), Period.RECENT.puzzles(today)
    days = Contest.of(record, range(min(month[0], recent[0]), month.stop), today).days
    if not days or days[-1] < month[0]:
        return ALL_TIME
    young = today - month[0] < _WEEK and days[0] < month[0]
    return Span(Period.RECENT if young else Period.MONTH)
