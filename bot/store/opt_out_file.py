"""A second copy of the opt-outs, beside a SQLite database, which no restore can take back."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.model.errors import UserError
from bot.store.database import Database
from bot.store.tables import groups, opt_outs


class OptOut(NamedTuple):
    """A row of `opt_outs`, which holds only hashes, and its server."""

    group_id: int
    digest: str
    owner: str
    since: int
    shared: bool
    guild_id: int


def stored_opt_outs(connection: Connection) -> set[OptOut]:
    query = select(*opt_outs.c[OptOut._fields[:-1]], groups.c.guild_id).join(groups)
    return set(map(OptOut._make, connection.execute(query.where(groups.c.guild_id.is_not(None)))))


def saved_opt_outs(database: Database) -> set[OptOut]:
    if not database.file or not (file := _beside(database.file)).exists():
        return set()
    try:
        return set(map(OptOut._make, json.loads(file.read_bytes())))
    except (ValueError, TypeError):
        raise UserError(f"{file} is damaged. Delete it, and I will write it again.") from None


def save_opt_outs(database: Database, connection: Connection) -> None:
    """Bring the file into line. Call it last in any transaction that changes who is left out."""
    if not database.file:
        return
    file, rows = _beside(database.file), stored_opt_outs(connection)
    if not rows:
        file.unlink(missing_ok=True)
        return
    (partial := file.with_name(f"{file.name}.partial")).touch(mode=0o600)
    with partial.open("w", encoding="ascii") as out:
        json.dump(sorted(rows), out)
        out.flush()
        os.fsync(out.fileno())
    partial.replace(file)


def _beside(database_file: Path) -> Path:
    return database_file.with_name(f"{database_file.name}.opt-outs")
