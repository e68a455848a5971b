"""One player's own figures over some days, beside the group's."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Player, Record
from bot.reports.standings.handicaps import handicaps
from stats.rates import Kind, Rate, rate_of
from stats.runs import DAYS_PLAYED, DAYS_SOLVED, current_run, longest_run
from stats.standings.ranking import averages, totals
from stats.standings.strokes import strokes_gained
from stats.wordle.puzzles import MISS, live_puzzles

SCORES = range(1, MISS + 1)
_STREAKS = {"played": DAYS_PLAYED, "solved": DAYS_SOLVED} | {k.value: k.score for k in Kind}


class Tally(NamedTuple):
    """The games of one player, or of the whole group."""

    counts: NDArray[np.int64]
    """Of each of `SCORES`."""
    average: float
    rates: dict[Kind, Rate]

    @classmethod
    def of(cls, scores: NDArray[np.int8], x_cost: float) -> "Tally":
        counts = np.array([np.count_nonzero(scores == score) for score in SCORES])
        rates = {kind: rate_of(scores, kind) for kind in Kind}
        return cls(counts, float(averages(scores.ravel(), x_cost)), rates)

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @property
    def shares(self) -> NDArray[np.float64]:
        return self.counts / max(self.games, 1)


class StreakLengths(NamedTuple):
    current: int
    """At the end of the days covered."""
    best: int


class Diary(NamedTuple):
    """Each array has an entry for each game that the player played."""

    puzzles: NDArray[np.int64]
    scores: NDArray[np.int8]
    others_games: NDArray[np.int64]
    others_strokes: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class PlayerFigures:
    """Late results count in the tallies, but not in streaks, strokes gained or the handicap."""

    player: Player
    own: Tally
    group: Tally
    diary: Diary
    late: int
    hard: int
    doubtful: int
    streaks: dict[str, StreakLengths]
    gained: tuple[float, float] | None
    """Strokes gained and half its 90% range; None for someone who never had company."""
    handicap: float
    games_by_player: dict[Player, int]


def player_figures(
    record: Record, player: Player, puzzles: range, now: datetime, *, hard: bool = False
) -> PlayerFigures:
    row, x_cost, live = record.players.index(player), record.group.x_cost, live_puzzles(now)
    found = record.table(max(puzzles[0], record.span().start), puzzles[-1], late=True)
    counted = found.played & found.hard if hard else found.played
    everyone = found.scores.astype(np.int8) * counted
    on_time = everyone * ~found.late
    mine = counted[row]

    still_open = int(np.count_nonzero(found.puzzles >= live[0]))
    streaks = {
        name: StreakLengths(
            current_run(on_time[row], worst, live=still_open).length,
            longest_run(on_time[row], worst).length,
        )
        for name, worst in _STREAKS.items()
    }
    field = np.flatnonzero(on_time.any(axis=1) | (np.arange(len(on_time)) == row))
    strokes, place = strokes_gained(on_time[field], x_cost), np.searchsorted(field, row)
    gained = float(strokes.gained[place]), float(strokes.margin[place])
    others = np.delete(everyone, row, axis=0)
    return PlayerFigures(
        player,
        own=Tally.of(everyone[row], x_cost),
        group=Tally.of(everyone, x_cost),
        diary=Diary(
            found.puzzles[mine],
            everyone[row, mine],
            np.count_nonzero(others, axis=0)[mine],
            totals(others, x_cost, axis=0)[mine],
        ),
        late=int(found.late[row, mine].sum()),
        hard=int(found.hard[row, mine].sum()),
        doubtful=int(found.doubtful[row, mine].sum()),
        streaks=streaks,
        gained=gained if strokes.compared[place] else None,
        handicap=float(handicaps(record, record.group.today(now))[row]),
        games_by_player=dict(zip(record.players, counted.sum(axis=1).tolist(), strict=True)),
    )
