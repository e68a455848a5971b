"""Importing files into one group, all or nothing."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from bot.files.opening import open_export
from bot.model.errors import UserError
from bot.model.facts import WORDLE_ID, Fact, Report, Skipped, Summary
from bot.model.record import Group, Player
from bot.model.times import middle_of
from bot.store.database import Database
from bot.store.groups import create_group, group_by_id, lock_group, lock_server, match_group
from bot.store.jobs.retention import prune_changes
from bot.store.recording.recorder import OPTED_OUT, Recorder
from bot.store.results.roster import Roster
from bot.store.results.scope import Scope

OUTRANKED = "another result counts for that player and puzzle"
MOST_UPLOADED = 200_000
MOST_PLAYERS = 10_000
_EXAMPLES = 3
_SCORES = 8


@dataclass
class Imported:
    group: str = ""
    kinds: list[str] = field(default_factory=list)
    added: int = 0
    known: int = 0
    newcomers: list[Player] = field(default_factory=list)
    """The players that were new to the group, and are tied to nobody in it."""
    skipped: Counter[str] = field(default_factory=Counter)
    """How many were left out, for each reason."""
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def skip(self, reason: str, where: str = "", count: int = 1) -> None:
        if count:
            self.skipped[reason] += count
        if where and len(self.examples[reason]) < _EXAMPLES:
            self.examples[reason].append(where)


def import_files(
    database: Database,
    paths: Sequence[Path],
    group: str | None,
    now: datetime,
    progress: Callable[[Path, int], None] = lambda path, done: None,
) -> Imported:
    """Stream files into the named group, or else into the one that they point to."""
    with database.write() as connection:
        if database.file:  # rows land all over the table, and the default cache is 2 MB
            connection.exec_driver_sql("PRAGMA cache_size = -32000")
        batch = None
        for path in paths:
            try:
                with open_export(path, progress=partial(progress, path)) as export:
                    if batch is None:
                        target = _target(
                            connection, group, export.guild_id, export.name or path.stem
                        )
                        batch = _Batch(connection, target, now)
                    if group is None and export.guild_id not in (None, batch.group.guild_id):
                        raise UserError(
                            "It is from another server. Import it apart, or use --group."
                        )
                    batch.read(export.kind, export.facts)
            except UserError as error:
                raise UserError(f"{path.name}: {error} Nothing was imported.") from error
        return batch.finish() if batch else Imported()


def import_upload(database: Database, path: Path, group: Group, now: datetime) -> Imported:
    """Read a server's upload whole before writing, so that other servers are not kept waiting."""
    with open_export(path) as export:
        if export.guild_id not in (None, group.guild_id):
            raise UserError(
                "That file is from another server. Results stay where they were posted."
            )
        facts = list(islice(export.facts, MOST_UPLOADED + 1))
    if sum(len(fact.lines) if isinstance(fact, Summary) else 1 for fact in facts) > MOST_UPLOADED:
        raise UserError(
            f"That is over {MOST_UPLOADED:,} results. Ask the host to use birdie import."
        )
    with database.write() as connection:
        lock_group(connection, group.id)
        batch = _Batch(connection, group.id, now)
        batch.read(export.kind, facts)
        return batch.finish()


def _target(connection: Connection, chosen: str | None, guild_id: int | None, name: str) -> int:
    if chosen is None and guild_id:
        return lock_server(connection, guild_id, name)
    if group := match_group(connection, chosen):
        lock_group(connection, group.id)
        return group.id
    return create_group(connection, chosen or name)


class _Batch:
    """Counts what an import changes by comparing the record before and after."""

    def __init__(self, connection: Connection, group_id: int, now: datetime) -> None:
        self._connection, self._now = connection, now
        self.group = group_by_id(connection, group_id)
        self.outcome = Imported(self.group.name)
        roster, self._before = _read_back(connection, group_id)
        self._recorder = Recorder(connection, group_id, now)
        self._known_players = set(roster.keys)
        self._room = max(0, MOST_PLAYERS - len(roster.keys))
        self._offered = array("i")
        self._summary_lines = 0
        self._undisputed = not roster.keys and self.group.guild_id is None

    def read(self, kind: str, facts: Iterable[Fact]) -> None:
        self.outcome.kinds.append(kind)
        for fact in facts:
            if self._recorder.new_players > self._room:
                raise UserError(f"An import can bring a group to {MOST_PLAYERS:,} players at most.")
            if isinstance(fact, Report):
                stored = self._recorder.add_report(fact)
                if isinstance(stored, str):
                    self.outcome.skip(
                        stored, "" if stored == OPTED_OUT else f"Wordle {fact.puzzle:,}"
                    )
                elif fact.game == WORDLE_ID:
                    self._offered.extend((stored, fact.puzzle, fact.score))
            elif isinstance(fact, Summary):
                kept = self._recorder.add_summary(fact)
                self._summary_lines += kept
                self._undisputed = False
                self.outcome.skip(OPTED_OUT, count=len(fact.lines) - kept)
            elif isinstance(fact, Skipped):
                self.outcome.skip(*fact)
            else:
                self._recorder.add(fact)
                self._undisputed = False

    def finish(self) -> Imported:
        self._recorder.flush()
        prune_changes(self._connection, self._now)
        offered = np.frombuffer(self._offered, dtype=np.intc).reshape(-1, 3)
        roster = Roster(self._connection, self.group.id)
        new_players = roster.keys.keys() - self._known_players
        self.outcome.newcomers = [
            roster.player(p) for p in sorted(new_players) if roster.owner(p) == p
        ]
        if self._undisputed and not np.any(
            np.diff(np.sort(_codes(roster, offered) // _SCORES)) == 0
        ):
            self.outcome.added = len(offered)  # the usual first import, which need not be read back
            return self.outcome
        roster, after = _read_back(self._connection, self.group.id)
        counted = _codes(roster, after)  # sorted, as the record is
        outranked = offered[~_among(_codes(roster, offered), counted)]
        self.outcome.skip(OUTRANKED, count=len(outranked))
        for player_id, puzzle, _ in outranked[:_EXAMPLES].tolist():
            if player_id in roster.keys:
                where = f"{roster.player(player_id).name}, Wordle {puzzle:,}"
                self.outcome.skip(OUTRANKED, where, count=0)
        kept = len(offered) - len(outranked) + self._summary_lines
        new = ~_among(counted, np.sort(_codes(roster, self._before)))
        self.outcome.added = min(kept, int(new.sum()))
        self.outcome.known = kept - self.outcome.added
        return self.outcome


def _read_back(connection: Connection, group_id: int) -> tuple[Roster, NDArray[np.int32]]:
    """Return who is who, and the player, puzzle and score of each result. The rest is let go."""
    rows = Scope(group_id, WORDLE_ID).rows(
        connection, "SELECT player_id, puzzle, score FROM results", "ORDER BY 1, 2"
    )
    return Roster(connection, group_id), np.array(rows, dtype=np.int32).reshape(-1, 3)


def _among(codes: NDArray[np.int64], in_order: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Do as `np.isin`, in a fraction of its memory."""
    return np.asarray(np.append(in_order, -1)[np.searchsorted(in_order, codes)] == codes)


def _codes(roster: Roster, triples: NDArray[np.int32]) -> NDArray[np.int64]:
    """Give each player, puzzle and score one number, crediting players as the roster does."""
    owners, ownership = triples[:, 0].astype(np.int64), roster.ownership
    for place in np.flatnonzero(np.isin(owners, [*ownership.links, *ownership.ties])).tolist():
        owners[place] = ownership.owner(int(owners[place]), middle_of(int(triples[place, 1])))
    return np.asarray(((owners << 20) + triples[:, 1]) * _SCORES + triples[:, 2])
