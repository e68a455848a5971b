"""Reading a group's record: stored facts in, one result per player and puzzle out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Select, exists, literal_column, select

from bot.model.record import ROW, Group, Record, Rows
from bot.rules.precedence import DAY, FIRST_CLOSING, Changes, Claim, settle
from bot.store.database import Database, plain_rows
from bot.store.groups import group_by_id
from bot.store.results.names import Roster, time_of
from bot.store.results.summaries import Version, load_summaries, summary_claims
from bot.store.tables import changes, players, reports, spoiled_days, voids

# The literal lets SQLite see that its partial index applies.
CONCERNS_A_REPORT = exists().where(
    reports.c.message_id == changes.c.message_id, reports.c.message_id > literal_column("0")
)
CHANGES = select(changes.c.message_id, changes.c.kind, changes.c.changed_at)
_PUZZLES_PER_PLAYER = 1 << 20


def load_record(database: Database, group_id: int) -> Record:
    with database.read() as connection:
        return Ledger(connection, group_id).record()


@contextmanager
def open_record(database: Database, group_id: int) -> Iterator[Record]:
    """Give one moment of a group's record, to be read within the block."""
    yield load_record(database, group_id)


def cells(player: NDArray[Any], puzzle: NDArray[Any]) -> NDArray[np.int64]:
    """Give each pair of player and puzzle one number, which sorts as the pair does."""
    return np.asarray(player.astype(np.int64) * _PUZZLES_PER_PLAYER + puzzle)


def claim_columns(grid: ColumnElement[Any] = reports.c.grid) -> Select[*tuple[Any, ...]]:
    """Select the fields of a Claim."""
    report = reports.c
    puzzles_closed = (report.posted_at - FIRST_CLOSING) / float(DAY)
    return select(
        *(report.player_id, report.puzzle, report.score, report.hard, grid, report.oddities),
        *(report.source, report.message_id, report.posted_at, report.edited_at),
        puzzles_closed >= report.puzzle,
    )


def group_changes(rows: Iterable[Sequence[int]]) -> Changes:
    found = defaultdict(list)
    for message_id, kind, at in rows:
        found[message_id].append((kind, at))
    return found


class Ledger:
    """A group's results with the voided ones still in, and who is who."""

    def __init__(self, connection: Connection, group_id: int, *, grids: bool = True) -> None:
        self.group: Group = group_by_id(connection, group_id)
        self.roster = Roster(connection, group_id)
        ours = players.c.group_id == group_id
        summaries = load_summaries(connection, group_id, self.roster)
        query = claim_columns() if grids else claim_columns(literal_column("''"))
        claims = np.fromiter(plain_rows(connection, query.join(players).where(ours)), ROW)
        claims["player"] = self.roster.owners(claims["player"], claims["puzzle"])
        changed = group_changes(
            connection.execute(CHANGES.where(changes.c.group_id == group_id, CONCERNS_A_REPORT))
        )
        if summaries:
            claims = _with_summaries(claims, summaries, changed, self.group)
        self.rows = _settled(claims, changed)
        pairs = connection.execute(select(voids).join(players).where(ours)).all()
        self.voids = [(player_id, puzzle) for player_id, puzzle in pairs]
        self.void = np.zeros(len(self.rows), dtype=bool)
        for pair in self.voids:
            if (place := self.place_of(*pair)) is not None:
                self.void[place] = True
        spoiled = select(spoiled_days.c.puzzle).where(spoiled_days.c.group_id == group_id)
        self.spoiled = frozenset(connection.scalars(spoiled))

    def place_of(self, player_id: int, puzzle: int) -> int | None:
        """Find a player's result in `rows`, or else that of whoever is credited in their stead."""
        for owner in (player_id, self.roster.owner(player_id, time_of(puzzle))):
            cell = owner * _PUZZLES_PER_PLAYER + puzzle
            place = int(np.searchsorted(self._cells, cell))
            if place < len(self.rows) and self._cells[place] == cell:
                return place
        return None

    @cached_property
    def _cells(self) -> NDArray[np.int64]:
        return cells(self.rows["player"], self.rows["puzzle"])

    def record(self) -> Record:
        dropped = self.void | np.isin(self.rows["puzzle"], list(self.spoiled))
        return self._record(self.rows[~dropped] if dropped.any() else self.rows, self.spoiled)

    def record_with_voided(self) -> Record:
        return self._record(self.rows, frozenset())

    def _record(self, rows: Rows, spoiled: frozenset[int]) -> Record:
        playing = map(self.roster.player, set(rows["player"].tolist()))
        by_name = sorted(playing, key=lambda p: (p.name.casefold(), p.name, p.key))
        aliases = {
            key: owner
            for each, key in self.roster.keys.items()
            if (owner := self.roster.owner(each)) != each
        }
        return Record(self.group, tuple(by_name), rows, spoiled, aliases)


def _with_summaries(claims: Rows, summaries: list[Version], changed: Changes, group: Group) -> Rows:
    # A summary's own results, exported and imported again, must not pin its date.
    ids = [summary.message_id for summary in summaries if summary.message_id]
    claims = claims[~np.isin(claims["message_id"], ids)]
    known = _score_lookup(_settled(claims, changed))
    return np.concatenate([claims, np.fromiter(summary_claims(summaries, known, group.zone), ROW)])


def _score_lookup(rows: Rows) -> Callable[[int, int], int | None]:
    keys = cells(rows["player"], rows["puzzle"]).tolist()
    scores: dict[int, int] = dict(zip(keys, rows["score"].tolist(), strict=True))
    return lambda player, puzzle: scores.get(player * _PUZZLES_PER_PLAYER + puzzle)


def _settled(claims: Rows, changed: Changes) -> Rows:
    """Apply the rules wherever there is more to a result than one untouched report."""
    keys = cells(claims["player"], claims["puzzle"])
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    sizes = np.diff(starts, append=len(keys))
    del keys  # a large import peaks here
    rows = claims[order[starts]]
    stands = np.ones(len(rows), dtype=bool)
    disputed = np.flatnonzero((sizes > 1) | np.isin(rows["message_id"], list(changed)))
    for place, start, size in np.c_[disputed, starts[disputed], sizes[disputed]].tolist():
        rivals = [Claim._make(claims.item(each)) for each in order[start : start + size].tolist()]
        if counted := settle(rivals, changed):
            rows[place] = counted
        else:
            stands[place] = False
    return rows if stands.all() else rows[stands]
