"""Which scheduled posts have gone out, and the little that is needed to tell when one is due."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import func, select

from bot.model.times import from_millis, to_millis
from bot.store.database import Database, upsert
from bot.store.groups import lock_group
from bot.store.results.roster import Roster
from bot.store.tables import groups, players, posts, reports, summaries

LEASE = timedelta(minutes=5)
"""How long a claim keeps others away. An attempt to post must end well within it."""


class PostKind(StrEnum):
    RECAP = "recap"
    REMINDER = "reminder"


class Claim(NamedTuple):
    """The right to make one post."""

    last_sent: int | None
    in_doubt: list[int]
    """Puzzles claimed before and never confirmed. Their posts may have gone out all the same."""


@dataclass
class Activity:
    """Signs of play, which cost far less to find than a record does."""

    reported: set[int] = field(default_factory=set)
    summary_at: datetime | None = None
    """When the official app last posted a summary."""


def settled_posts(database: Database, now: datetime) -> dict[tuple[int, str], int]:
    """Return, by group id and kind, the last puzzle whose post is out or being sent."""
    post = posts.c
    query = (
        select(post.group_id, post.kind, func.max(post.puzzle))
        .where(post.sent | post.claimed_at.between(*_lease_span(now)))
        .group_by(post.group_id, post.kind)
    )
    with database.read() as connection:
        return {(group, kind): puzzle for group, kind, puzzle in connection.execute(query)}


def claim_post(
    database: Database, group_id: int, kind: PostKind, puzzle: int, now: datetime
) -> Claim | None:
    """Return None if this post or a later one is out, or if another attempt is under way."""
    post, (early, late) = posts.c, _lease_span(now)
    query = select(post.puzzle, post.claimed_at, post.sent).order_by(post.puzzle)
    with database.write() as connection:
        lock_group(connection, group_id)
        rows = connection.execute(query.where(post.group_id == group_id, post.kind == kind)).all()
        if any(
            row.puzzle >= puzzle if row.sent else early <= row.claimed_at <= late for row in rows
        ):
            return None
        claimed = {"claimed_at": to_millis(now)}
        connection.execute(
            upsert(connection, posts)
            .values(group_id=group_id, kind=kind, puzzle=puzzle, sent=False, **claimed)
            .on_conflict_do_update(index_elements=posts.primary_key, set_=claimed)
        )
    last_sent = max((row.puzzle for row in rows if row.sent), default=None)
    return Claim(last_sent, [row.puzzle for row in rows if not row.sent and row.puzzle <= puzzle])


def confirm_post(database: Database, group_id: int, kind: PostKind, puzzle: int) -> None:
    """Record that a post is out. It bars all earlier ones, so their rows can go."""
    ours = posts.c.group_id == group_id, posts.c.kind == kind
    with database.write() as connection:
        lock_group(connection, group_id)
        connection.execute(posts.update().where(*ours, posts.c.puzzle == puzzle).values(sent=True))
        connection.execute(posts.delete().where(*ours, posts.c.puzzle < puzzle))


def recent_activity(
    database: Database, group_ids: Collection[int], *, since: int
) -> dict[int, Activity]:
    """Return each group's activity, with the puzzles reported from `since` on."""
    found: dict[int, Activity] = defaultdict(Activity)
    reported = (
        select(players.c.group_id, reports.c.puzzle)
        .join_from(players, reports)
        .where(players.c.group_id.in_(group_ids), reports.c.puzzle >= since)
        .distinct()
    )
    latest = select(func.max(summaries.c.posted_at)).where(summaries.c.group_id == groups.c.id)
    summarised = select(groups.c.id, latest.scalar_subquery()).where(groups.c.id.in_(group_ids))
    with database.read() as connection:
        for group_id, puzzle in connection.execute(reported):
            found[group_id].reported.add(puzzle)
        for group_id, posted_at in connection.execute(summarised):
            found[group_id].summary_at = from_millis(posted_at) if posted_at else None
    return found


def groups_with_reminders(database: Database) -> set[int]:
    with database.read() as connection:
        query = select(players.c.group_id).where(players.c.wants_reminder).distinct()
        return set(connection.scalars(query))


def members_to_remind(database: Database, group_id: int) -> dict[int, int]:
    """Return the Discord ids that opted in, each with the player that holds their results."""
    opted_in = select(players.c.id).where(players.c.group_id == group_id, players.c.wants_reminder)
    with database.read() as connection:
        roster = Roster(connection, group_id)
        return {
            member: roster.owner(player_id)
            for player_id in connection.scalars(opted_in)
            if (member := roster.player(player_id).discord_id)
        }


def _lease_span(now: datetime) -> tuple[int, int]:
    # A claim from the future was made before the clock was put back, and must lapse too.
    return to_millis(now - LEASE), to_millis(now + LEASE)
