"""Turning the stored summaries of the official app into claims about players and puzzles."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import tzinfo
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from bot.model.facts import Source
from bot.model.times import from_millis
from bot.rules.dating.summaries import Undated, date_summaries
from bot.rules.precedence import DAY
from bot.store.database import plain_rows
from bot.store.results.names import Roster
from bot.store.tables import summaries, summary_lines

_ANY_ZONE = 15 * 3_600_000  # old exports give local times


class Version(NamedTuple):
    fingerprint: str
    message_id: int
    channel_id: int | None
    posted_at: int
    edited_at: int
    streak: int | None
    title: int | None
    lines: list[tuple[int, int, str]]
    """Player, score and grid."""


def load_summaries(connection: Connection, group_id: int, roster: Roster) -> list[Version]:
    """Return the best version of each summary, with its lines credited to their owners."""
    ours = summaries.c.group_id == group_id
    line = summary_lines.c
    rows = plain_rows(
        connection,
        select(line.summary_id, line.player_id, line.score, line.grid)
        .join(summaries)
        .where(ours)
        .order_by(line.summary_id, line.place),
    )
    lines = {key: [row[1:] for row in group] for key, group in groupby(rows, itemgetter(0))}
    columns = (summaries.c[field] for field in Version._fields[:-1])
    versions = [
        Version._make((*row[1:], lines.get(row[0], [])))
        for row in connection.execute(select(summaries.c.id, *columns).where(ours))
    ]

    def quality(version: Version) -> tuple[object, ...]:
        with_ids = sum(roster.keys[line[0]].startswith("discord:") for line in version.lines)
        return version.edited_at, len(version.lines), with_ids, version.message_id, version[0]

    messages = [
        sorted(copies, key=quality, reverse=True) if len(copies) > 1 else copies
        for copies in _by_message(versions)
    ]
    for best, *_ in messages:
        roster.note_listed_together((line[0] for line in best.lines), best.posted_at)
    return [_combine(copies, roster) for copies in messages]


def summary_claims(
    found: list[Version], known: Callable[[int, int], int | None], zone: tzinfo
) -> Iterator[tuple[Any, ...]]:
    """Yield rows of `record.ROW`. They carry no time, as a summary is never late."""
    undated = [
        Undated(
            summary.channel_id,
            from_millis(summary.posted_at),
            summary.streak,
            summary.title,
            {player: score for player, score, _ in summary.lines},
        )
        for summary in found
    ]
    for summary, (puzzle, certain) in zip(found, date_summaries(undated, known, zone), strict=True):
        source = (Source.APP if certain else Source.DOUBTFUL).value
        for player, score, grid in summary.lines:
            yield player, puzzle, score, -1, grid, 0, source, summary.message_id, 0, 0, False


def _by_message(versions: list[Version]) -> list[list[Version]]:
    """Gather the copies of each message. One without an id is known by its time and scores."""
    messages: dict[object, list[Version]] = defaultdict(list)
    by_day: dict[int, list[tuple[object, Version]]] = defaultdict(list)
    for version in sorted(versions, key=lambda v: (not v.message_id, v.posted_at, v.fingerprint)):
        day = version.posted_at // DAY
        key: object = version.message_id
        if not key:
            nearby = (pair for near in (day - 1, day, day + 1) for pair in by_day[near])
            key = next((key for key, other in nearby if _same(version, other)), version.fingerprint)
        messages[key].append(version)
        by_day[day].append((key, version))
    return list(messages.values())


def _same(one: Version, other: Version) -> bool:
    apart = abs(one.posted_at - other.posted_at)
    if one.streak != other.streak or apart > (_ANY_ZONE if one.streak else 60_000):
        return False
    scores, other_scores = (Counter(line[1] for line in each.lines) for each in (one, other))
    return scores <= other_scores or scores >= other_scores


def _combine(copies: list[Version], roster: Roster) -> Version:
    """Take the best copy's lines, and what only another copy's picture or ids can give."""
    best = copies[0]
    grids = {
        (roster.owner(player, best.posted_at), score): grid
        for copy in reversed(copies[1:])
        for player, score, grid in copy.lines
        if grid
    }
    owned = (
        (roster.owner(player, best.posted_at), score, grid) for player, score, grid in best.lines
    )
    return best._replace(
        lines=[
            (owner, score, grid or grids.get((owner, score), "")) for owner, score, grid in owned
        ],
        title=next((copy.title for copy in copies if copy.title is not None), None),
        channel_id=next((copy.channel_id for copy in copies if copy.channel_id), None),
        message_id=max(copy.message_id for copy in copies),
    )
