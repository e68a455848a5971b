"""Deleting what is no longer needed."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, exists, select, text

from bot.model.times import from_millis, to_millis
from bot.store.database import Database
from bot.store.opt_out_file import save_opt_outs
from bot.store.recording.cursors import LIVE_SPAN
from bot.store.results.scope import HAS_A_MESSAGE
from bot.store.tables import changes, groups, reports, uploads, watched

KEPT_AFTER_REMOVAL = timedelta(days=30)
UPLOAD_KEPT = timedelta(hours=18)
"""With housekeeping every six hours, a preview's results are gone within a day."""
_OVERTAKING = timedelta(days=3)  # how long an edit or deletion waits for its message
_CONCERNS_A_REPORT = exists().where(
    reports.c.message_id == changes.c.message_id, text(f"reports.{HAS_A_MESSAGE}")
)


class Server(NamedTuple):
    guild_id: int
    removed_at: datetime | None


def joined_servers(database: Database) -> list[Server]:
    """Return the servers that the bot has been in, leaving out those known only from imports."""
    query = select(groups.c.guild_id, groups.c.removed_at).where(groups.c.read_to.is_not(None))
    with database.read() as connection:
        return [Server(guild, at and from_millis(at)) for guild, at in connection.execute(query)]


def mark_removed(database: Database, guild_ids: Collection[int], now: datetime) -> None:
    present = groups.update().where(groups.c.guild_id.in_(guild_ids), groups.c.removed_at.is_(None))
    with database.write() as connection:
        connection.execute(present.values(removed_at=to_millis(now)))


def delete_if_expired(database: Database, guild_id: int, now: datetime) -> bool:
    expired = groups.c.removed_at <= to_millis(now - KEPT_AFTER_REMOVAL)
    with database.write() as connection:
        deleted = connection.execute(groups.delete().where(groups.c.guild_id == guild_id, expired))
        if deleted.rowcount:
            save_opt_outs(database, connection)
    return deleted.rowcount > 0


def prune(database: Database, now: datetime) -> None:
    read_to = select(groups.c.read_to).where(groups.c.id == watched.c.group_id).scalar_subquery()
    with database.write() as connection:
        prune_changes(connection, now)
        connection.execute(watched.delete().where(watched.c.message_id < read_to - LIVE_SPAN))
        connection.execute(uploads.delete().where(uploads.c.made_at < to_millis(now - UPLOAD_KEPT)))
    database.scrub()


def prune_changes(connection: Connection, now: datetime) -> None:
    """Drop the edits and deletions that turned out to be of ordinary chat."""
    old = changes.c.changed_at < to_millis(now - _OVERTAKING)
    connection.execute(changes.delete().where(old, ~_CONCERNS_A_REPORT))
