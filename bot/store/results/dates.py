"""Dating the stored summaries of the official app, reading no more evidence than that takes."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from bot.model.facts import WORDLE_ID, Source
from bot.model.keys import PlayerKey
from bot.model.times import from_millis
from bot.rules.copies import Copy, Line, by_message
from bot.rules.dating.plays import Play
from bot.rules.dating.summaries import Undated, date_summaries
from bot.rules.identity import Ownership
from bot.rules.precedence import Form
from bot.store.database import execute_many, fetch
from bot.store.results.claims import COPIES, Claims, load_lines
from bot.store.results.scope import Scope

REACH = 3  # the days from a summary's date within which a report can be evidence of it
_CONTEXT = 10  # the days of summaries on either side that a new one is dated among

_Dated = dict[Copy, tuple[int, bool, int]]
"""Each copy's puzzle, whether that is certain, and the id of the best copy of its message."""


def redate_all(connection: Connection, group_id: int, ownership: Ownership) -> set[int]:
    """Date all of a group's summaries, and return the puzzles whose results that may change."""
    copies = list(map(Copy._make, fetch(connection, COPIES, group_id)))
    return (
        _save(connection, _Evidence(connection, group_id, ownership).date(copies))
        if copies
        else set()
    )


def redate_near(
    connection: Connection, group_id: int, ownership: Ownership, days: Collection[int], *, new: bool
) -> set[int]:
    """Do as `redate_all` after reports or `new` summaries about these days.

    The summaries nearby are dated among themselves. The rest are read only if that moves one, or
    if a new one joins doubtful ones, whose evidence may be spread over any length of time.
    """
    first, last = min(days) - REACH, max(days) + REACH
    window = f"{COPIES} AND puzzle BETWEEN ? AND ?"
    found = fetch(connection, window, group_id, first - _CONTEXT, last + _CONTEXT)
    copies = list(map(Copy._make, found))
    untitled = [c for c in copies if c.title != c.puzzle and first <= (c.puzzle or 0) <= last]
    if not new and not untitled:
        return set()
    if new and not all(copy.certain for copy in untitled):
        return redate_all(connection, group_id, ownership)
    settled = set()
    beyond = "SELECT 1 FROM summaries WHERE group_id = ? AND puzzle {} ? LIMIT 1"
    if fetch(connection, beyond.format("<"), group_id, first - _CONTEXT):
        settled |= {c for c in copies if c.certain and (c.puzzle or 0) < first}
    if fetch(connection, beyond.format(">"), group_id, last + _CONTEXT):
        settled |= {c for c in copies if c.certain and (c.puzzle or 0) > last}
    copies += map(Copy._make, fetch(connection, f"{COPIES} AND puzzle IS NULL", group_id))
    dated = _Evidence(connection, group_id, ownership).date(copies, settled)
    if any(c.puzzle is not None and (c.puzzle, c.certain) != dated[c][:2] for c in copies):
        return redate_all(connection, group_id, ownership)
    return _save(connection, dated)


def _save(connection: Connection, dated: _Dated) -> set[int]:
    moved = {c: new for c, new in dated.items() if (c.puzzle, c.certain, c.best_copy) != new}
    execute_many(
        connection,
        "UPDATE summaries SET puzzle = ?, certain = ?, best_copy = ? WHERE id = ?",
        [(*new, copy.id) for copy, new in moved.items()],
    )
    return {day for copy, new in moved.items() for day in (copy.puzzle, new[0]) if day is not None}


class _LazyScores(Mapping[int, int]):
    """A summary's scores, read only if its date turns on them."""

    def __init__(self, read: Callable[[Copy], dict[int, int]], copy: Copy) -> None:
        self._read, self._copy = read, copy

    @cached_property
    def _scores(self) -> dict[int, int]:
        return self._read(self._copy)

    def __getitem__(self, player: int) -> int:
        return self._scores[player]

    def __iter__(self) -> Iterator[int]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)


class _Evidence:
    """What a group's facts say of its summaries' dates, read as the rules ask for it."""

    def __init__(self, connection: Connection, group_id: int, ownership: Ownership) -> None:
        self._connection, self._group_id, self._ownership = connection, group_id, ownership
        self._lines: dict[int, list[Line]] = {}
        self._days: dict[int, tuple[dict[int, int], list[Play]]] = {}

    def date(self, copies: Iterable[Copy], settled: Collection[Copy] = ()) -> _Dated:
        """Date these copies. Those that are `settled` keep their dates."""
        messages = by_message(copies, self._lines_of, lambda player: player in self._members)
        undated = [self._undated(found, settled) for found in messages]
        query = "SELECT timezone, zone_set FROM groups WHERE id = ?"
        ((timezone, zone_set),) = fetch(self._connection, query, self._group_id)
        datings = date_summaries(
            undated,
            lambda puzzle: self._day(puzzle)[0],
            ZoneInfo(timezone) if zone_set else None,
            lambda puzzle: self._day(puzzle)[1],
        )
        return {
            copy: (*dating, found[0].id)
            for found, dating in zip(messages, datings, strict=True)
            for copy in found
        }

    def _undated(self, copies: Sequence[Copy], settled: Collection[Copy]) -> Undated:
        best = copies[0]
        titles = (copy.title for copy in copies if copy.title is not None)
        return Undated(
            next((copy.channel_id for copy in copies if copy.channel_id), None),
            from_millis(best.posted_at),
            best.streak,
            best.puzzle if best in settled else next(titles, None),
            _LazyScores(self._scores_of, best),
        )

    def _lines_of(self, copy: Copy) -> list[Line]:
        if copy.id not in self._lines:
            self._lines |= load_lines(self._connection, [copy.id])
        return self._lines[copy.id]

    def _scores_of(self, copy: Copy) -> dict[int, int]:
        lines = self._lines_of(copy)
        owners = self._ownership.owners([line.player for line in lines], copy.posted_at)
        return {owner: line.score for owner, line in zip(owners, lines, strict=True)}

    def _day(self, puzzle: int) -> tuple[dict[int, int], list[Play]]:
        """Return the scores that reports give for a puzzle, and when they were posted."""
        if puzzle not in self._days:
            scope = Scope(self._group_id, WORDLE_ID, self._reporters, [puzzle])
            found = (
                Claims(self._connection, scope, self._ownership).results() if scope.players else {}
            )
            plays = [
                Play(claim.posted_at, claim.source == Source.APP)
                for claim in found.values()
                if claim.posted_at
                and not claim.late
                and not claim.grandfathered
                and claim.source != Source.ADMIN
                and claim.form != Form.UNNUMBERED
            ]
            self._days[puzzle] = {cell[0]: claim.score for cell, claim in found.items()}, plays
        return self._days[puzzle]

    @cached_property
    def _reporters(self) -> list[int]:
        reported = "EXISTS (SELECT 1 FROM reports WHERE player_id = id)"
        query = f"SELECT id FROM players WHERE group_id = ? AND {reported}"
        return [player for (player,) in fetch(self._connection, query, self._group_id)]

    @cached_property
    def _members(self) -> set[int]:
        rows = fetch(
            self._connection, "SELECT id, key FROM players WHERE group_id = ?", self._group_id
        )
        return {player for player, key in rows if PlayerKey(key).discord_id is not None}
