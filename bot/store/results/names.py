"""Who is who: display names, admins' links, and ties from plain names to Discord accounts."""

import hashlib
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from bot.model.record import Player
from bot.rules.precedence import DAY, FIRST_CLOSING, FIRST_OPENING
from bot.store.tables import names, opt_outs, players

LONGEST_NAME = 120
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def clean_name(name: str) -> str:
    """Drop what would move a terminal's cursor, turn a line round, or not store at all."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", name)).strip()[:LONGEST_NAME]


def stored_key(key: str) -> str:
    kind, _, identity = key.partition(":")
    return f"{kind}:{clean_name(identity)}"


def time_of(puzzle: int) -> int:
    """Return the middle of a puzzle's time, which says who had a name when it was played."""
    return (FIRST_OPENING + FIRST_CLOSING) // 2 + puzzle * DAY


def digest(group_id: int, key: str) -> str:
    return hashlib.sha256(f"{group_id}/{key}".encode()).hexdigest()


class Seen(NamedTuple):
    on_show: bool
    last_seen: int
    first_seen: int
    name: str


class Roster:
    """Every stored player of one group."""

    def __init__(self, connection: Connection, group_id: int) -> None:
        rows = connection.execute(select(players).where(players.c.group_id == group_id)).all()
        self.keys: dict[int, str] = {row.id: row.key for row in rows}
        self.links: dict[int, int] = {row.id: row.linked_to for row in rows if row.linked_to}
        self.ids = {key: player_id for player_id, key in self.keys.items()}
        self.linked = {*self.links, *self.links.values()}
        self.seen: dict[int, list[Seen]] = defaultdict(list)
        self._reminded = {row.id for row in rows if row.wants_reminder}
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._shared_names: set[tuple[int, int]] = set()
        sightings = select(names.c.player_id, *(names.c[field] for field in Seen._fields))
        for player_id, *rest in connection.execute(
            sightings.join(players).where(players.c.group_id == group_id)
        ):
            self.seen[player_id].append(seen := Seen(*rest))
            if self.keys[player_id].startswith("discord:"):
                self._holders[f"name:{seen.name}"].add(player_id)
        barred_since = select(opt_outs.c.digest, opt_outs.c.since).order_by(opt_outs.c.since.desc())
        barred = {
            row.digest: row.since
            for row in connection.execute(barred_since.where(opt_outs.c.group_id == group_id))
        }
        # Until when each name can be tied: one that a forgotten member has may mean them.
        self._tieable = {
            player_id: barred.get(digest(group_id, key), math.inf)
            for player_id, key in self.keys.items()
            if key in self._holders and player_id not in self.links
        }

    def player(self, player_id: int) -> Player:
        key = self.keys[player_id]
        seen = self.seen.get(player_id)
        name = max(seen).name if seen else f"Player {key[-4:]}"
        return Player(player_id, name, key, player_id in self._reminded)

    def holders(self, name: str, at: int | None = None) -> set[int]:
        """Return the Discord accounts that may have had this name at a time, or ever."""
        ever = self._holders.get(f"name:{name}", ())
        return {each for each in ever if at is None or _could_be_called(self.seen[each], name, at)}

    def owner(self, player_id: int, at: int | None = None) -> int:
        """Return the player to credit with what was stored under this one at that time."""
        if (at or 0) < self._tieable.get(player_id, 0):
            name = self.keys[player_id].removeprefix("name:")
            found = set(map(self._linked, self.holders(name, at)))
            if len(found) == 1 and (player_id, min(found)) not in self._shared_names:
                return min(found)
        return self._linked(player_id)

    def owners(
        self, stored: NDArray[np.integer], puzzles: NDArray[np.integer]
    ) -> NDArray[np.int64]:
        """Return the player to credit with each of these results."""
        owners = stored.astype(np.int64)
        for source, target in self.links.items():
            owners[stored == source] = target
        named = np.flatnonzero(np.isin(stored, list(self._tieable)))
        times = map(time_of, puzzles[named].tolist())
        owners[named] = list(map(self.owner, stored[named].tolist(), times))
        return owners

    def note_listed_together(self, player_ids: Iterable[int], at: int) -> None:
        """Nobody is in a summary twice, so a name listed beside its holder is someone else's."""
        if self._tieable:
            by_owner = defaultdict(list)
            for player_id in player_ids:
                by_owner[self.owner(player_id, at)].append(player_id)
            for owner, listed in by_owner.items():
                if len(listed) > 1:
                    self._shared_names.update((player_id, owner) for player_id in listed)

    def _linked(self, player_id: int) -> int:
        """Links are stored one step deep."""
        return self.links.get(player_id, player_id)


def _could_be_called(seen: list[Seen], name: str, at: int) -> bool:
    """A name is ruled out when another was on show between its own time and `at`."""
    own = next((s for s in seen if s.on_show and s.name == name), None)
    others = [s for s in seen if s.on_show and s.name != name]
    if own is None:
        return not any(other.first_seen <= at <= other.last_seen for other in others)
    start, end = sorted((at, min(max(at, own.first_seen), own.last_seen)))
    return start == end or not any(
        start <= moment <= end for other in others for moment in (other.first_seen, other.last_seen)
    )
