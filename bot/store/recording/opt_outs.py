"""Keeping people who asked to be forgotten out of every later reading. Only hashes are held."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from bot.model.facts import Person
from bot.store.database import upsert
from bot.store.results.names import Roster, clean_name, digest, stored_key, time_of
from bot.store.tables import opt_outs, players, reports, summaries, summary_lines


class _Bar(NamedTuple):
    digest: str
    owner: str
    since: int
    shared: bool


_BARS = select(*opt_outs.c[_Bar._fields]).where(opt_outs.c.group_id == bindparam("group"))


def bar(
    connection: Connection, group_id: int, key: str, owner: str, *, since: int, shared: bool = False
) -> None:
    row = {"group_id": group_id, "digest": digest(group_id, key), "owner": owner}
    insert = upsert(connection, opt_outs).on_conflict_do_nothing()
    connection.execute(insert, row | {"since": since, "shared": shared})


class Bars:
    """One group's opt-outs. `flush` makes the caller's pending writes visible."""

    def __init__(self, connection: Connection, group_id: int, flush: Callable[[], None]) -> None:
        self._connection, self._group_id, self._flush = connection, group_id, flush
        self._digests: dict[str, str] = {}
        self._known: Roster | None = None
        self._load()

    def excludes(self, person: Person, at: int) -> bool:
        """Say whether to leave out what was reported of this person at that time."""
        if not self._rows or (row := self._row(person.key)) is None:
            return False
        kind, _, name = stored_key(person.key).partition(":")
        if kind == "name":
            # A namesake of someone forgotten must not lose their results.
            return not (row.shared or at < row.since or self._roster().holders(name, at))
        if (name := clean_name(person.name or "")) and self._row(f"name:{name}") is None:
            self._bar_new_name(name, row.owner, since=row.since if at >= row.since else 0)
        return True

    def _bar_new_name(self, name: str, owner: str, *, since: int) -> None:
        """The app may have listed them under it already, unless it was someone else's before."""
        self._known = None
        roster, key = self._roster(), f"name:{name}"
        namesake = roster.ids.get(key)
        shared = namesake is not None and (
            namesake in roster.linked or self._first(namesake) < since
        )
        if namesake and not shared and not roster.holders(name):
            self._connection.execute(players.delete().where(players.c.id == namesake))
        bar(self._connection, self._group_id, key, owner, since=since, shared=shared)
        self._known = None
        self._load()

    def _first(self, player_id: int) -> float:
        listed = select(func.min(summaries.c.posted_at)).join_from(summary_lines, summaries)
        reported = select(func.min(reports.c.puzzle)).where(reports.c.player_id == player_id)
        at = self._connection.scalar(listed.where(summary_lines.c.player_id == player_id))
        puzzle = self._connection.scalar(reported)
        return min(at or float("inf"), float("inf") if puzzle is None else time_of(puzzle))

    def _row(self, key: str) -> _Bar | None:
        if key not in self._digests:
            self._digests[key] = digest(self._group_id, stored_key(key))
        return self._rows.get(self._digests[key])

    def _roster(self) -> Roster:
        if self._known is None:
            self._flush()
            self._known = Roster(self._connection, self._group_id)
        return self._known

    def _load(self) -> None:
        found = self._connection.execute(_BARS, {"group": self._group_id})
        self._rows = {row.digest: _Bar(*row) for row in found}
