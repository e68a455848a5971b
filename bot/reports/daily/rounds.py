"""A group's rounds of golf, as /golf, /today and the recap all show them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Record, Scores
from bot.reports.reply import Table
from bot.reports.standings.handicaps import handicaps
from bot.reports.wording import count, listed
from stats.standings.golf import Cards, Standing, mark_cards, round_of
from stats.wordle.puzzles import date_of

ROWS_SHOWN = 10


@dataclass(frozen=True, eq=False)
class Round:
    record: Record
    puzzles: range
    scores: Scores
    """The holes so far."""
    cards: Cards
    over: bool

    @cached_property
    def handicaps(self) -> NDArray[np.float64]:
        return handicaps(self.record, self.puzzles[0])

    @cached_property
    def gross(self) -> list[Standing]:
        return self.cards.standings()

    @cached_property
    def net(self) -> list[Standing]:
        """Empty for a lone player, and in a group's first round."""
        if len(self.gross) < 2 or not self.handicaps.any():
            return []
        return self.cards.standings(self.handicaps)

    @property
    def mostly_played(self) -> bool:
        return 2 * int(self.scores.table.any(axis=0).sum()) > len(self.puzzles)

    @property
    def dates(self) -> str:
        return span_text(self.puzzles)

    def name(self, standing: Standing) -> str:
        return self.record.players[standing.row].name

    def leaders(self, standings: list[Standing]) -> list[str]:
        return [self.name(each) for each in standings if each.place == 1]

    def lead_text(self, standings: list[Standing]) -> str:
        return f"{listed(self.leaders(standings), most=3)} ({to_par_text(standings[0].to_par)})"

    def result_text(self) -> str:
        net = f"; on handicap, {self.lead_text(self.net)}" if self.net else ""
        return self.lead_text(self.gross) + net

    def table(self, heading: str, *, most: int = ROWS_SHOWN) -> Table:
        """Return the gross standings."""
        holes = self.cards.played + self.cards.missed
        rows = [
            [str(each.place), to_par_text(each.to_par), str(holes[each.row]), self.name(each)]
            for each in self.gross
        ]
        return standings_table(heading, ["#", "Par", "Thru", "Player"], rows, most=most)


class Course:
    """Every round up to the puzzle `last`, whose hole is still open unless `finished`."""

    def __init__(self, record: Record, last: int, *, finished: bool = False) -> None:
        self._record = record
        self._last_finished = last if finished else last - 1
        self.scores = record.scores(last=last)
        # Results that may be several people's win nothing, as on the leaderboard.
        self.scores.table[np.flatnonzero([player.anonymous for player in record.players])] = 0

    def round(self, puzzle: int) -> Round:
        group, (days, table) = self._record.group, self.scores
        puzzles = round_of(puzzle, holes=group.golf_holes)
        start, stop = np.searchsorted(days, [puzzles.start, puzzles.stop])
        holes = Scores(days[start:stop], table[:, start:stop])
        finished = holes.puzzles <= self._last_finished
        cards = mark_cards(holes.table, finished=finished, x=group.golf_x, missed=group.golf_missed)
        over = puzzles[-1] <= self._last_finished
        return Round(self._record, puzzles, holes, cards, over)

    def past_rounds(self) -> list[Round]:
        """Return the finished rounds that somebody won, latest first."""
        days, holes = self.scores.puzzles, self._record.group.golf_holes
        starts = {round_of(day, holes=holes).start for day in days.tolist()}
        rounds = map(self.round, sorted(starts, reverse=True))
        return [each for each in rounds if each.over and each.gross]


def standings_table(heading: str, columns: list[str], rows: list[list[str]], *, most: int) -> Table:
    """Return a table that ends in names, cut to `most` rows."""
    if len(rows) > most:
        rest = f"and {count(len(rows) - most + 1, 'other')}"
        rows = [*rows[: most - 1], [*[""] * (len(columns) - 1), rest]]
    return Table(heading, columns, rows, align=">" * (len(columns) - 1) + "<")


def to_par_text(strokes: float) -> str:
    """Say a score as golfers do: -2, E (for even), +1.5."""
    return f"{strokes:+g}" if strokes else "E"


def span_text(puzzles: range) -> str:
    first, last = date_of(puzzles[0]), date_of(puzzles[-1])
    month = "" if first.month == last.month else f" {first:%b}"
    return f"{first.day}{month}–{last.day} {last:%b %Y}"
