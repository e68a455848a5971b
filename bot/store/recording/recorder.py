"""Writing facts. Every write merges with what is there, in any order and any number of times."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from bot.model.facts import (
    Change,
    Edit,
    Fact,
    Person,
    Removal,
    Report,
    Sighting,
    SpoiledDay,
    Summary,
)
from bot.model.times import to_millis
from bot.rules.precedence import DAY, FIRST_OPENING
from bot.store.database import Database, execute_many, upsert
from bot.store.groups import lock_group
from bot.store.recording.opt_outs import Bars
from bot.store.results.names import clean_name, stored_key, time_of
from bot.store.tables import players, summaries

NOT_LIVE_YET = "the puzzle had not been published yet"
OPTED_OUT = "the player asked to be forgotten"
_CLOCK_SLACK = 3_600_000
_ROWS_AT_ONCE = 20_000

_PLAYER_ID = select(players.c.id).where(
    players.c.group_id == bindparam("group"), players.c.key == bindparam("key")
)
_NEW_PLAYER = players.insert().returning(players.c.id)


def _merge(table: str, column: str, better: str) -> str:
    new, old = f"excluded.{column}", f"{table}.{column}"
    return f"{column} = CASE WHEN {new} {better} {old} THEN {new} ELSE {old} END"


_REPORTS = f"""INSERT INTO reports
    (player_id, puzzle, message_id, posted_at, edited_at, score, source, hard, grid, oddities)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (player_id, puzzle, message_id, posted_at, edited_at, score, source) DO UPDATE SET
    {_merge("reports", "hard", ">")}, {_merge("reports", "grid", ">")},
    oddities = reports.oddities | excluded.oddities"""
_NAMES = f"""INSERT INTO names (player_id, name, on_show, first_seen, last_seen)
    VALUES (?, ?, ?, ?, ?) ON CONFLICT (player_id, name, on_show) DO UPDATE SET
    {_merge("names", "first_seen", "<")}, {_merge("names", "last_seen", ">")}"""
_LINES = f"""INSERT INTO summary_lines (summary_id, place, player_id, score, grid)
    VALUES (?, ?, ?, ?, ?) ON CONFLICT (summary_id, place) DO UPDATE SET
    {_merge("summary_lines", "grid", ">")}"""
_CHANGES = """INSERT INTO changes (group_id, message_id, kind, changed_at)
    VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"""
_VOIDS = "INSERT INTO voids (player_id, puzzle) VALUES (?, ?) ON CONFLICT DO NOTHING"
_SPOILED = "INSERT INTO spoiled_days (group_id, puzzle) VALUES (?, ?) ON CONFLICT DO NOTHING"


def record_facts(database: Database, group_id: int, facts: Iterable[Fact], now: datetime) -> None:
    with database.write() as connection:
        lock_group(connection, group_id)
        recorder = Recorder(connection, group_id, now)
        for fact in facts:
            recorder.add(fact)
        recorder.flush()


@dataclass(slots=True)
class _Span:
    """When a player was seen under one name."""

    player_id: int
    first: int
    last: int


class Recorder:
    """Adds facts to one group, inside the caller's transaction. End with `flush`."""

    def __init__(self, connection: Connection, group_id: int, now: datetime) -> None:
        self.new_players = 0
        self._connection = connection
        self._group_id = group_id
        self._now = to_millis(now)
        self._bars = Bars(connection, group_id, self.flush)
        self._seen: dict[tuple[Person, bool], _Span] = {}
        self._rows: dict[str, list[tuple[Any, ...]]] = {
            sql: [] for sql in (_REPORTS, _LINES, _CHANGES, _VOIDS, _SPOILED)
        }
        self._reports = self._rows[_REPORTS]

    def add(self, fact: Fact) -> None:
        match fact:
            case Report():
                self.add_report(fact)
            case Summary():
                self.add_summary(fact)
            case Edit(message_id, at, witnessed):
                self._change(message_id, Change.WITNESSED_EDIT if witnessed else Change.EDIT, at)
            case Removal(message_id, at, purge):
                self._change(message_id, Change.PURGE if purge else Change.DELETION, at)
            case Sighting(person, at, current):
                self.meet(person, to_millis(at), on_show=current)
            case SpoiledDay(puzzle):
                self._rows[_SPOILED].append((self._group_id, puzzle))

    def add_report(self, report: Report) -> int | str:
        """Return the player's id, or the reason for refusing the report."""
        person, puzzle, score, hard, grid, oddities, source, message, posted, edited = report[:10]
        void = report.void
        if report.game != "wordle" or puzzle < 0:
            return "only Wordle is recorded"
        posted_at = to_millis(posted) if posted else 0
        edited_at = to_millis(edited) if edited else 0
        opening = FIRST_OPENING + puzzle * DAY
        if self._bars.excludes(person, posted_at or time_of(puzzle)):
            return OPTED_OUT
        if opening > (edited_at or posted_at or self._now) or opening > self._now + _CLOCK_SLACK:
            return NOT_LIVE_YET
        player_id = self._admit(person, posted_at)
        if 0 < posted_at < opening:  # an older message, edited into a share
            posted_at = edited_at
        key = player_id, puzzle, message or 0, posted_at, edited_at, score, int(source)
        self._reports.append((*key, -1 if hard is None else int(hard), grid or "", int(oddities)))
        if void:
            self._rows[_VOIDS].append((player_id, puzzle))
        if len(self._reports) >= _ROWS_AT_ONCE:
            self.flush()
        return player_id

    def add_summary(self, summary: Summary) -> int:
        """Return how many of its lines were kept."""
        posted_at, edited_at = to_millis(summary.posted_at), to_millis(summary.edited_at)
        said = [(line.person.key, line.score) for line in summary.lines]
        identity = ascii((summary.message_id or posted_at, edited_at, summary.streak, said))
        insert = upsert(self._connection, summaries)
        summary_id = self._connection.execute(
            insert.on_conflict_do_update(
                index_elements=["group_id", "fingerprint"],
                set_={"title": func.coalesce(summaries.c.title, insert.excluded.title)},
            ).returning(summaries.c.id),
            {
                "group_id": self._group_id,
                "fingerprint": hashlib.sha256(identity.encode()).hexdigest()[:32],
                "message_id": summary.message_id or 0,
                "channel_id": summary.channel_id,
                "posted_at": posted_at,
                "edited_at": edited_at,
                "streak": summary.streak,
                "title": summary.title,
            },
        ).scalar_one()
        for line in summary.lines:  # an id may show that a name on an earlier line is barred
            self._bars.excludes(line.person, posted_at)
        lines = [
            (summary_id, place, player_id, line.score, line.grid or "")
            for place, line in enumerate(summary.lines)
            if (player_id := self.meet(line.person, posted_at))
        ]
        self._rows[_LINES] += lines
        if len(self._rows[_LINES]) >= _ROWS_AT_ONCE:
            self.flush()
        return len(lines)

    def flush(self) -> None:
        seen = [
            (span.player_id, name, on_show, span.first, span.last)
            for (person, on_show), span in self._seen.items()
            if (name := clean_name(person.name or ""))
        ]
        self._seen.clear()
        execute_many(self._connection, _NAMES, seen)
        for sql, rows in self._rows.items():
            execute_many(self._connection, sql, rows)
            rows.clear()

    def meet(self, person: Person, at: int, *, on_show: bool = False) -> int | None:
        """Note a person's name and return their id; None for someone who asked to be forgotten."""
        return None if self._bars.excludes(person, at) else self._admit(person, at, on_show)

    def _admit(self, person: Person, at: int, on_show: bool = False) -> int:
        span = self._seen.get((person, on_show))
        if span is None:
            other = self._seen.get((person, not on_show))
            player_id = other.player_id if other else self._stored_id(stored_key(person.key))
            span = self._seen[person, on_show] = _Span(player_id, at, at)
        elif at > span.last:
            span.last = at
        elif at < span.first:
            span.first = at
        return span.player_id

    def _change(self, message_id: int, kind: Change, at: datetime) -> None:
        self._rows[_CHANGES].append((self._group_id, message_id, kind.value, to_millis(at)))

    def _stored_id(self, key: str) -> int:
        found = self._connection.scalar(_PLAYER_ID, {"group": self._group_id, "key": key})
        self.new_players += not found
        new = {"group_id": self._group_id, "key": key, "wants_reminder": False}
        return int(found or self._connection.execute(_NEW_PLAYER, new).scalar_one())
