"""A group's record once its rules are applied: one result per player and puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from bot.model.errors import UserError
from bot.model.facts import Oddity, Person
from stats.wordle.puzzles import puzzle_on


class CheckAccess(StrEnum):
    EVERYONE = "everyone"
    ADMINS = "admins"
    OFF = "off"


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    guild_id: int | None = None
    alpha: float = 0.01
    timezone: str = "UTC"
    check_access: str = CheckAccess.EVERYONE
    recap_channel_id: int | None = None
    recap_hour: int = 9
    golf_holes: int = 18
    golf_x: float = 7.0
    golf_missed: float = 7.0

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def today(self, now: datetime) -> int:
        """Return the puzzle of the group's local day."""
        return puzzle_on(now.astimezone(self.zone).date())


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    key: str = ""
    wants_reminder: bool = False

    @property
    def discord_id(self) -> int | None:
        kind, _, identity = self.key.partition(":")
        return int(identity) if kind == "discord" else None

    @property
    def anonymous(self) -> bool:
        """The results may be several people's, so they must not be tested as one person's."""
        return self.key.startswith("unknown:")


class Result(NamedTuple):
    puzzle: int
    score: int
    hard: bool | None = None
    grid: str | None = None
    late: bool = False
    oddities: Oddity = Oddity.NONE


class Scores(NamedTuple):
    """A row for each of `Record.players` and a column for each puzzle; 0 is not played.

    Spoiled days have no column, so they neither count nor end a streak.
    """

    puzzles: NDArray[np.int64]
    table: NDArray[np.int8]


Rows = NDArray[Any]
ROW = np.dtype(
    [
        ("player", np.int64),
        ("puzzle", np.int32),
        ("score", np.int8),
        ("hard", np.int8),  # -1 is unknown
        ("grid", object),  # empty is unknown
        ("oddities", np.int8),
        ("source", np.int8),
        ("message_id", np.int64),  # here and below, 0 is unknown
        ("posted_at", np.int64),
        ("edited_at", np.int64),
        ("late", np.bool_),
    ]
)


@dataclass(frozen=True, eq=False)
class Record:
    group: Group
    players: tuple[Player, ...]
    """Everyone with a result, in order of name."""
    rows: Rows
    """The results that count, of dtype ROW, sorted by player id and puzzle."""
    spoiled: frozenset[int] = frozenset()
    aliases: Mapping[str, int] = field(default_factory=dict)
    """The keys of linked players, with the id of the player who has their results."""

    def results(self, player: Player) -> list[Result]:
        """Return a player's results in puzzle order, late ones included."""
        start, stop = np.searchsorted(self._owners, [player.id, player.id + 1])
        mine = self.rows[start:stop][["puzzle", "score", "hard", "grid", "late", "oddities"]]
        return [
            Result(puzzle, score, (False, True, None)[hard], grid or None, late, _ODDITIES[odd])
            for puzzle, score, hard, grid, late, odd in mine.tolist()
        ]

    def scores(
        self, first: int | None = None, last: int | None = None, *, late: bool = False
    ) -> Scores:
        """Return the scores from `first` to `last`, by default from first to last played.

        Late results are left out unless asked for: they count only in a player's own totals.
        """
        wanted = np.ones(len(self.rows), dtype=bool) if late else ~self.rows["late"]
        played = self.rows["puzzle"]
        if first is None:
            first = int(played[wanted].min()) if wanted.any() else (last or 0) + 1
        if last is None:
            last = int(played[wanted].max()) if wanted.any() else first - 1
        wanted &= (played >= first) & (played <= last)
        puzzles = np.setdiff1d(np.arange(first, last + 1), list(self.spoiled))
        table = np.zeros((len(self.players), len(puzzles)), dtype=np.int8)
        ids = np.array([player.id for player in self.players], dtype=np.int64)
        order = np.argsort(ids)
        places = order[np.searchsorted(ids[order], self._owners[wanted])]
        table[places, np.searchsorted(puzzles, played[wanted])] = self.rows["score"][wanted]
        return Scores(puzzles, table)

    def member(self, discord_id: int) -> Player | None:
        return self.with_key(Person.discord(discord_id).key)

    def find(self, name: str) -> Player:
        """Return the player with this name (in any letter case), key or Discord id."""
        name = name.strip()
        keyed = self.with_key(name) or self.with_key(f"discord:{name}")
        return keyed or player_called(self.players, name)

    def with_key(self, key: str) -> Player | None:
        own = (player for player in self.players if player.key == key)
        linked = (player for player in self.players if player.id == self.aliases.get(key))
        return next(own, None) or next(linked, None)

    @cached_property
    def _owners(self) -> NDArray[np.int64]:
        return np.ascontiguousarray(self.rows["player"])


def player_called(players: Sequence[Player], name: str) -> Player:
    name = name.strip().removeprefix("name:")
    found = [player for player in players if player.name == name]
    found = found or [player for player in players if player.name.casefold() == name.casefold()]
    if not found:
        raise UserError(f"I have no results for {name}.")
    if len(found) > 1:
        keys = ", ".join(player.key for player in found[:5])
        raise UserError(f"More than one player is called {name}. Use one of: {keys}.")
    return found[0]


_ODDITIES = [Oddity(value) for value in range(1 << len(Oddity))]
