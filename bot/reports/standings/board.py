"""The order of a Wordle contest by one measure: what the leaderboard shows and titles go by."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Player
from bot.reports.questions.standings import Measure
from bot.reports.standings.contest import Contest
from bot.reports.standings.places import Placing, in_order
from stats.rates import Kind, Rate, or_better
from stats.standings.absences import WORDLE_BAD, Absences
from stats.standings.ranking import (
    average_margins,
    averages,
    daily_winners,
    minimum_games,
)
from stats.standings.strokes import Strokes, strokes_gained
from stats.wordle.puzzles import MISS, PAR

_FORTNIGHT = 14
_BIRDIE_SHARE = 1.3  # any room left for being good at birdies would be room to hide pars in


@dataclass(frozen=True)
class Entry:
    player: Player
    standing: Placing
    figures: dict[Measure, Any]
    """Of the games played. Strokes gained is here only on its own board."""
    value: float
    """What the place goes by: the board's measure, with the charged days counted."""
    interval: tuple[float, float] | None
    """The 90% range of the measure over the games played. A count has none."""
    missed: int
    charged: int
    """The missed days that count as an X."""
    hard_games: int
    too_close: bool
    """To tell from the place above."""

    @property
    def place(self) -> int | None:
        return self.standing.place

    @property
    def games(self) -> int:
        return int(self.figures[Measure.GAMES])


class Board(NamedTuple):
    by: Measure
    entries: list[Entry]
    """In order of place, and then those who have none."""
    least: int
    """The games that a place needs; 0 for a count, which a short record cannot flatter."""

    @property
    def leaders(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.place == 1]


class _Measured(NamedTuple):
    plain: NDArray[Any]
    values: NDArray[Any]
    intervals: Sequence[Any] | None = None
    strokes: Strokes | None = None


def wordle_absences(contest: Contest, by: Measure = Measure.AVERAGE) -> Absences:
    if by is Measure.BIRDIES:  # a par loses too, and a week may pass between two birdies
        return contest.absences(bad=WORDLE_BAD, loss=PAR, longest=_FORTNIGHT, share=_BIRDIE_SHARE)
    return contest.absences(bad=WORDLE_BAD, loss=MISS)


def rank(contest: Contest, by: Measure = Measure.AVERAGE, *, x_cost: float) -> Board:
    table, away = contest.scores.astype(np.int8), wordle_absences(contest, by)
    if not contest.players:
        return Board(by, [], 0)
    figures = {
        Measure.GAMES: away.games,
        Measure.AVERAGE: averages(table, x_cost),
        Measure.BIRDIES: np.count_nonzero(or_better(table, Kind.BIRDIE), axis=1) / away.games,
        Measure.EAGLES: np.count_nonzero(table == Kind.EAGLE.score, axis=1),
        Measure.ACES: np.count_nonzero(table == Kind.ACE.score, axis=1),
        Measure.WINS: np.count_nonzero(daily_winners(table), axis=1),
    }
    figures[by], values, intervals, strokes = _measure(table, by, figures, away, x_cost)
    counted = strokes.compared if strokes else away.games
    least = minimum_games(counted) if intervals else 0
    qualified = (counted >= least if least else values > 0) & [
        not player.anonymous for player in contest.players
    ]
    order = in_order(values if by is Measure.AVERAGE else -values, away.games, qualified)
    too_close = {
        row
        for (above, _, _), (row, place, _) in pairwise(order)
        if strokes and place and values[above] - values[row] <= strokes.gap_margin(above, row)
    }
    missed, hard = (np.count_nonzero(marks, axis=1) for marks in (away.missed, contest.hard))

    def entry(place: Placing) -> Entry:
        row = place.row
        return Entry(
            contest.players[row],
            place,
            {measure: column[row].item() for measure, column in figures.items()},
            values[row].item(),
            tuple(intervals[row]) if intervals else None,
            int(missed[row]),
            int(away.charged[row]),
            int(hard[row]),
            row in too_close,
        )

    return Board(by, list(map(entry, order)), least)


def _measure(
    table: NDArray[np.int8],
    by: Measure,
    figures: dict[Measure, NDArray[Any]],
    away: Absences,
    x_cost: float,
) -> _Measured:
    if by is Measure.STROKES:
        fit = strokes_gained(table, x_cost)
        values = away.charge(fit.gained, fit.field_average - x_cost, steadying=fit.steadying)
        return _Measured(fit.gained, values, _around(fit.gained, fit.margin), fit)
    plain = figures[by]
    if by is Measure.AVERAGE:
        margins = average_margins(table, x_cost)
        return _Measured(plain, away.charge(plain, x_cost), _around(plain, margins))
    if by is Measure.BIRDIES:
        rates = map(Rate, np.rint(plain * away.games).astype(int).tolist(), away.games.tolist())
        return _Measured(plain, away.charge(plain, 0), [rate.interval(0.9) for rate in rates])
    if by is Measure.WINS:
        # Or one of two could deny the other a win by keeping quiet.
        walkovers = away.missed[away.charged > 0].any(axis=0)
        return _Measured(plain, np.count_nonzero(daily_winners(table, walkovers=walkovers), axis=1))
    return _Measured(plain, plain)


def _around(values: NDArray[Any], margins: NDArray[Any]) -> Any:
    return np.c_[values - margins, values + margins].tolist()
