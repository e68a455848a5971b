"""A year in review, worked out for the group or for one player. It cheers, and grades nobody."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.model.record import Player
from bot.reports.standings.board import Entry
from bot.reports.standings.figures import Tally
from bot.reports.year.highlights import Highlight, group_highlights, player_highlights
from bot.reports.year.season import Season
from stats.standings.ranking import averages

MOST_HIGHLIGHTS = 6
_MOST_EACH = 2


@dataclass(frozen=True, eq=False)
class YearReview:
    year: int
    over: bool
    name: str
    player: Player | None
    """None for the whole group."""
    players: int
    tally: Tally
    days: dict[int, float]
    """The score on each puzzle played; for a group, the average."""
    placed: list[Entry]
    """The year's board, in order."""
    highlights: list[Highlight]

    @classmethod
    def of(cls, season: Season, player: Player | None) -> Self:
        record = season.record
        table = season.table[[record.players.index(player)]] if player else season.table
        played = np.flatnonzero(table.any(axis=0))
        means = averages(table.T[played]) if player else averages(table.T[played], season.x_cost)
        found = player_highlights(season, player) if player else group_highlights(season)
        return cls(
            season.year,
            season.over,
            player.name if player else record.group.name,
            player,
            len(season.games),
            Tally.of(table, season.x_cost),
            dict(zip(season.days[played].tolist(), means.tolist(), strict=True)),
            [entry for entry in season.board().entries if entry.place],
            _spread(found),
        )

    @property
    def place(self) -> int | None:
        """The player's, if they had anyone to be placed against."""
        own = (entry.place for entry in self.placed if entry.player == self.player)
        return next(own, None) if self.placed[1:] else None


def _spread(highlights: Iterable[Highlight]) -> list[Highlight]:
    """Choose the best, passing over one player's third while there are others to show."""
    had: Counter[tuple[Player, ...]] = Counter()
    chosen: list[Highlight] = []
    spare: list[Highlight] = []
    for each in highlights:
        had[each.players] += 1
        (spare if each.players and had[each.players] > _MOST_EACH else chosen).append(each)
    return [*chosen, *spare][:MOST_HIGHLIGHTS]
