"""Copying a database whole: to a backup file, back from one, or to PostgreSQL."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from bot.model.errors import UserError
from bot.store.copying import copy_sqlite
from bot.store.database import Database
from bot.store.migrate import open_database
from bot.store.tables import answers, groups, imports, metadata, players, summaries, uploads

_ROWS_AT_ONCE = 5_000


def back_up(database: Database, target: Path) -> None:
    """Write a SQLite file that holds everything, whichever kind the database is."""
    if target.exists():
        raise UserError(f"{target} already exists. Choose a new name for the backup.")
    if database.file:
        copy_sqlite(database.file, target)
        return
    partial = target.with_name(target.name + ".partial")
    try:
        with closing(open_database(f"sqlite:///{partial}")) as copy:
            copy_rows(database, copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def copy_rows(source: Database, target: Database) -> int:
    """Copy every row into a database that has no groups, all or nothing; return how many."""
    copied = 0
    with source.read() as reading, target.write() as writing:
        if writing.scalar(select(func.count()).select_from(groups)):
            raise UserError(f"{target.label} already holds results. Use an empty database.")
        writing.execute(answers.delete())
        for table in metadata.sorted_tables:
            rows = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for batch in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])
                copied += len(batch)
        if not target.file:  # PostgreSQL's counters do not notice ids that were given to it
            for table in (groups, imports, players, summaries, uploads):
                counter = func.pg_get_serial_sequence(table.name, "id")
                writing.execute(select(func.setval(counter, func.max(table.c.id))))
    return copied
