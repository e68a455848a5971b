"""Keep settled results, other games, imports that can be undone, and the club word.

The rules change with it, so what is already stored is grandfathered: its reports are marked, and
the ties that the old rules made are written down. Results are settled when the database is opened.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

DAY = 86_400_000
NEVER = 2**62
MIDDLE_OF_PUZZLE_0 = 1_624_100_400_000
BIG, INT, SMALL = sa.BigInteger, sa.Integer, sa.SmallInteger


def upgrade() -> None:
    ties = [
        tie
        for (group_id,) in _rows("SELECT DISTINCT group_id FROM players WHERE key LIKE 'name:%'")
        for tie in _OldRoster(group_id).ties()
    ]
    _add_columns()
    _rekey_facts()
    _add_tables()
    if ties:
        columns = "player_id, since, until, owner_id, group_id"
        marks = ", ".join(f":{name}" for name in ties[0])
        insert = f"INSERT INTO ties ({columns}, grandfathered) VALUES ({marks}, true)"
        op.get_bind().execute(sa.text(insert), ties)
    op.execute("UPDATE groups SET zone_set = true WHERE timezone <> 'UTC'")
    op.execute(
        f"""INSERT INTO names (player_id, name, on_show, import_id, first_seen, last_seen, launched)
        SELECT player_id, substr(key, 6), true, 0, min(posted_at), max(posted_at), {NEVER}
        FROM summary_lines JOIN summaries ON summaries.id = summary_id
        JOIN players ON players.id = player_id WHERE key LIKE 'name:_%'
        GROUP BY player_id, key ON CONFLICT DO NOTHING"""
    )


def _add_columns() -> None:
    """Add in place: on SQLite, making a parent table anew would delete its children."""
    zero = sa.text("0")
    added: list[tuple[str, sa.Column[Any]]] = [
        ("groups", _column("x_cost", sa.Double, server_default=sa.text("7"))),
        ("groups", sa.Column("games_off", sa.Text)),
        ("groups", _column("zone_set", sa.Boolean, server_default=sa.false())),
        ("groups", sa.Column("threads_read_to", BIG)),
        ("groups", _column("rules", INT, server_default=zero)),
        ("players", sa.Column("linked_by_import", INT)),
        ("players", sa.Column("given_name", sa.Text)),
        ("summaries", _column("import_id", INT, server_default=zero)),
        ("summaries", sa.Column("puzzle", INT)),
        ("summaries", sa.Column("certain", sa.Boolean)),
        ("summaries", sa.Column("best_copy", INT)),
    ]
    for table, column in added:
        op.add_column(table, column)
    op.create_index("ix_players_group_id", "players", ["group_id", "linked_to"])
    op.create_index("ix_summaries_puzzle", "summaries", ["group_id", "puzzle"])


def _rekey_facts() -> None:
    _remake(
        "names",
        _owner("player_id", "players"),
        *_keys(name=sa.Text, on_show=sa.Boolean, import_id=INT),
        *_columns(first_seen=BIG, last_seen=BIG, launched=BIG),
    )
    _remake(
        "reports",
        _owner("player_id", "players"),
        *_keys(game=sa.Text, puzzle=INT, message_id=BIG, posted_at=BIG, edited_at=BIG),
        *_keys(score=INT, source=SMALL, import_id=INT),
        *_columns(hard=SMALL, grid=sa.Text, oddities=SMALL, form=SMALL),
        sa.Column("entered_by", BIG),
        _column("grandfathered", sa.Boolean),
    )
    op.create_index(
        "ix_reports_message_id", "reports", ["message_id"], sqlite_where=sa.text("message_id > 0")
    )
    _remake(
        "changes",
        _owner("group_id", "groups"),
        *_keys(message_id=BIG, kind=SMALL, changed_at=BIG, import_id=INT),
    )
    _remake(
        "voids",
        _owner("player_id", "players"),
        *_keys(game=sa.Text, puzzle=INT, listed_at=BIG, import_id=INT),
        rowid=True,
    )
    _remake(
        "spoiled_days",
        _owner("group_id", "groups"),
        *_keys(game=sa.Text, puzzle=INT, import_id=INT),
        rowid=True,
    )


def _add_tables() -> None:
    for name, content in (("imports", {"label": sa.Text}), ("uploads", {"facts": sa.LargeBinary})):
        op.create_table(
            name,
            sa.Column("id", INT, primary_key=True),
            _owner("group_id", "groups", key=False),
            *_columns(made_at=BIG, **content),
            sqlite_autoincrement=True,
        )
    op.add_column("imports", sa.Column("extends", INT))
    op.create_table(
        "ties",
        _owner("player_id", "players"),
        *_keys(since=BIG, grandfathered=sa.Boolean),
        _column("until", BIG),
        _owner("owner_id", "players", key=False),
        _owner("group_id", "groups", key=False),
    )
    op.create_table(
        "results",
        _owner("player_id", "players"),
        *_keys(game=sa.Text, puzzle=INT),
        *_columns(score=INT, hard=SMALL, grid=sa.Text, oddities=SMALL, source=SMALL),
        *_columns(message_id=BIG, posted_at=BIG, edited_at=BIG, late=sa.Boolean),
        sa.Column("entered_by", BIG),
        _column("void", sa.Boolean),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "packed_days",
        _owner("group_id", "groups"),
        *_keys(game=sa.Text, puzzle=INT),
        _column("scores", sa.LargeBinary),
    )
    op.create_table(
        "club_seeds",
        _owner("group_id", "groups"),
        *_columns(seed=sa.Text, first_puzzle=INT, puzzle=INT, entrants=sa.Text),
    )
    op.create_table(
        "club_games",
        _owner("player_id", "players"),
        *_keys(puzzle=INT),
        *_columns(ends_at=BIG, guesses=sa.Text, finished=sa.Boolean),
    )


def _remake(table: str, *columns: sa.Column[Any], rowid: bool = False) -> None:
    """Give a table that has no children a new key, and fill its new columns."""
    fill = {
        "game": "'wordle'",
        "grandfathered": "true",
        "launched": str(NEVER),
        "entered_by": "NULL",
        **dict.fromkeys(("import_id", "form", "listed_at"), "0"),
    }
    op.execute(f"CREATE TABLE old_rows AS SELECT * FROM {table}")
    op.drop_table(table)
    op.create_table(table, *columns, sqlite_with_rowid=rowid)
    names = [column.name for column in columns]
    values = ", ".join(fill.get(name, name) for name in names)
    op.execute(f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM old_rows")
    op.drop_table("old_rows")


def _owner(name: str, table: str, *, key: bool = True) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, INT, owner, primary_key=key, nullable=False, index=not key)


def _column(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _columns(**kinds: Any) -> list[sa.Column[Any]]:
    return [_column(name, kind) for name, kind in kinds.items()]


def _keys(**kinds: Any) -> list[sa.Column[Any]]:
    return [_column(name, kind, primary_key=True) for name, kind in kinds.items()]


def _rows(query: str, group_id: int = 0) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), {"group": group_id}))


class _OldRoster:
    """Who was who under schema 0001."""

    def __init__(self, group_id: int) -> None:
        self.group_id = group_id
        players = self._rows("SELECT id, key, linked_to FROM players")
        self.keys = {row.id: row.key for row in players}
        self.links = {row.id: row.linked_to for row in players if row.linked_to}
        self.seen, self.bearers = defaultdict(list), defaultdict(set)
        for row in self._rows("SELECT names.* FROM names JOIN players ON id = player_id"):
            self.seen[row.player_id].append(row)
            if self.keys[row.player_id].startswith("discord:"):
                self.bearers[f"name:{row.name}"].add(row.player_id)
        self.barred = dict(self._rows("SELECT digest, min(since) FROM opt_outs", "GROUP BY digest"))
        self.lines = defaultdict(list)
        for row in self._rows(
            "SELECT summary_lines.* FROM summary_lines JOIN summaries ON id = summary_id"
        ):
            self.lines[row.summary_id].append(row)
        self.summaries = self._rows("SELECT * FROM summaries")
        self.apart: set[tuple[int, int]] = set()

    def ties(self) -> Iterator[dict[str, int]]:
        """Yield, for each plain name, the spans of its results that had one owner."""
        times = defaultdict(set)
        for copies in self._messages():
            best = max(copies, key=self._quality)
            self._note_listed_together(best)
            for line in (line for copy in copies for line in self.lines[copy.id]):
                times[line.player_id].add(best.posted_at)
        for table in ("reports", "voids"):
            query = f"SELECT player_id, puzzle FROM {table} JOIN players ON id = player_id"
            for player, puzzle in self._rows(query, "AND key LIKE 'name:%'"):
                times[player].add(MIDDLE_OF_PUZZLE_0 + puzzle * DAY)
        for player, moments in times.items():
            if self.keys[player].startswith("name:") and player not in self.links:
                holders = {at: self._holder(player, at) for at in sorted(moments)}
                for owner, (first, *rest) in groupby(holders, holders.get):
                    span = {"since": first, "until": max([first, *rest]) + 1}
                    whose = {"owner_id": owner or player, "group_id": self.group_id}
                    yield {"player_id": player, **span, **whose}

    def _holder(self, player: int, at: int) -> int | None:
        key = self.keys[player]
        if player in self.links or key not in self.bearers:
            return None
        barred = self.barred.get(hashlib.sha256(f"{self.group_id}/{key}".encode()).hexdigest())
        found = [each for each in self.bearers[key] if self._could_be(each, key[5:], at)]
        owners = {self.links.get(each, each) for each in found}
        if (
            len(owners) != 1
            or (player, *owners) in self.apart
            or (barred is not None and at >= barred)
        ):
            return None
        return int(min(found))

    def _could_be(self, member: int, name: str, at: int) -> bool:
        shown = [each for each in self.seen[member] if each.on_show]
        own = next((each for each in shown if each.name == name), None)
        others = [(each.first_seen, each.last_seen) for each in shown if each.name != name]
        if own is None:
            return not any(first <= at <= last for first, last in others)
        start, end = sorted((at, min(max(at, own.first_seen), own.last_seen)))
        return start == end or not any(start <= moment <= end for span in others for moment in span)

    def _note_listed_together(self, summary: Any) -> None:
        by_owner = defaultdict(list)
        for line in self.lines[summary.id]:
            holder = self._holder(line.player_id, summary.posted_at) or line.player_id
            by_owner[self.links.get(holder, holder)].append(line.player_id)
        for owner, listed in by_owner.items():
            self.apart.update((player, owner) for player in listed if len(listed) > 1)

    def _messages(self) -> list[list[Any]]:
        messages = defaultdict(list)
        by_day: dict[int, list[Any]] = defaultdict(list)
        for copy in sorted(
            self.summaries, key=lambda c: (not c.message_id, c.posted_at, c.fingerprint)
        ):
            day = copy.posted_at // DAY
            nearby = (pair for near in (day - 1, day, day + 1) for pair in by_day[near])
            same = (key for key, other in nearby if self._same(copy, other))
            key = copy.message_id or next(same, copy.fingerprint)
            messages[key].append(copy)
            by_day[day].append((key, copy))
        return list(messages.values())

    def _same(self, one: Any, other: Any) -> bool:
        within = 15 * 3_600_000 if one.streak else 60_000
        if one.streak != other.streak or abs(one.posted_at - other.posted_at) > within:
            return False
        ours, theirs = (Counter(line.score for line in self.lines[c.id]) for c in (one, other))
        return ours <= theirs or ours >= theirs

    def _quality(self, copy: Any) -> tuple[Any, ...]:
        lines = self.lines[copy.id]
        with_ids = sum(self.keys[line.player_id].startswith("discord:") for line in lines)
        return copy.edited_at, len(lines), with_ids, copy.message_id, copy.fingerprint

    def _rows(self, select: str, rest: str = "") -> list[Any]:
        return _rows(f"{select} WHERE group_id = :group {rest}", self.group_id)
