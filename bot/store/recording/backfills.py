"""Unfinished backfills, so that a restart can resume them."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.database import Database, upsert
from bot.store.tables import backfills


class Backfill(NamedTuple):
    group_id: int
    channel_id: int
    notice_channel_id: int
    notice_id: int | None = None
    reading_id: int = 0
    """The thread being read, or 0 for the channel itself."""
    read_to: int = 0
    messages: int = 0
    results: int = 0


def unfinished_backfills(database: Database, group_id: int) -> list[Backfill]:
    with database.read() as connection:
        rows = connection.execute(select(backfills).where(backfills.c.group_id == group_id))
        return [Backfill(**row) for row in rows.mappings()]


def save_backfill(database: Database, backfill: Backfill) -> None:
    values = backfill._asdict()
    with database.write() as connection:
        insert = upsert(connection, backfills).values(values)
        connection.execute(
            insert.on_conflict_do_update(index_elements=["group_id", "channel_id"], set_=values)
        )


def finish_backfill(database: Database, backfill: Backfill) -> None:
    mine = backfills.c.group_id == backfill.group_id, backfills.c.channel_id == backfill.channel_id
    with database.write() as connection:
        connection.execute(backfills.delete().where(*mine))
