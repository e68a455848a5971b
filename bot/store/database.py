"""Opening a database, and its transactions."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, cast

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Table,
    create_engine,
    event,
    exc,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.pool import ConnectionPoolEntry

from bot.model.errors import UserError

LOCK_WAIT_SECONDS = 10
_URL_FORMS = "sqlite:///path/to/birdie.db or postgresql://user:password@host/name"


class UnavailableError(UserError):
    """The database is locked, full, damaged or away. Nothing of the transaction was kept."""


class Database:
    def __init__(self, url: str) -> None:
        """Connect without looking at the schema. Most callers want `open`."""
        self.url = _parse(url)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        if self.file:
            create_private(self.file)
        self.engine = _sqlite_engine(self.url) if self.file else _postgres_engine(self.url)

    @classmethod
    def open(cls, url: str) -> Self:
        """Connect, creating or migrating the schema as needed."""
        from bot.store.migrate import migrate

        database = cls(url)
        try:
            migrate(database)
        except UnavailableError as error:
            database.close()
            raise UserError(f"{error} Check {database.label} and BIRDIE_DATABASE_URL.") from error
        return database

    @property
    def label(self) -> str:
        """Name the database to its host, without the password."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    def check_writable(self) -> None:
        """Find out now, rather than at the first result, that the database is read-only."""
        if self.file and not os.access(self.file, os.W_OK):
            raise UserError(f"Cannot write to {self.file}. Check its owner and permissions.")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Give a transaction that sees one moment of the database."""
        options = {} if self.file else {"isolation_level": "REPEATABLE READ"}
        with self._transaction(options) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Give a transaction that is on disk when the block ends."""
        with self._transaction({"writes": True}) as connection:
            yield connection

    @contextmanager
    def _transaction(self, options: dict[str, Any]) -> Iterator[Connection]:
        try:
            with self.engine.connect() as link, link.execution_options(**options).begin():
                yield link
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, exc.TimeoutError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise UnavailableError(f"The database cannot be used: {cause}.") from error

    def close(self) -> None:
        self.engine.dispose()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Start an INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def execute_many(connection: Connection, sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Run SQL with `?` marks for each row. A few times faster than a SQLAlchemy construct."""
    if rows:
        marked = sql if connection.dialect.name == "sqlite" else sql.replace("?", "%s")
        connection.exec_driver_sql(marked, list(rows))


def plain_rows(connection: Connection, query: Executable) -> Iterable[tuple[Any, ...]]:
    """Return the driver's own tuples, which are several times faster than SQLAlchemy's rows."""
    return cast("Iterable[tuple[Any, ...]]", connection.execute(query).cursor)


def create_private(path: Path) -> None:
    """Make sure that the file exists, and that only its owner can read it."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Never open one that exists: closing any handle drops this process's SQLite locks on it.
        if not path.exists():
            path.touch(mode=0o600)
        elif path.is_file() and path.stat().st_mode & 0o077 and os.name == "posix":
            path.chmod(path.stat().st_mode & 0o700)
    except OSError as error:
        raise UserError(
            f"Cannot write to {path}: {error.strerror}. Fix that, or choose another place."
        ) from error


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise UserError(f"A database address looks like {_URL_FORMS}.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(f"A database address looks like {_URL_FORMS}.")
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().absolute()))


def _sqlite_engine(url: URL) -> Engine:
    path = Path(url.database or "")
    engine = create_engine(
        url,
        hide_parameters=True,
        # mode=rw: a file that has gone missing must not be replaced by an empty one.
        creator=lambda: sqlite3.connect(
            f"{path.as_uri()}?mode=rw", timeout=LOCK_WAIT_SECONDS, uri=True, check_same_thread=False
        ),
    )

    @event.listens_for(engine, "checkout")
    def check_still_there(_: object, entry: ConnectionPoolEntry, __: object) -> None:
        # SQLite would go on writing to a file that was deleted or replaced.
        inode = path.stat().st_ino if path.exists() else None
        if entry.info.setdefault("inode", inode) != inode:
            raise exc.DisconnectionError

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN skips reads and schema changes
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that starts as a reader fails at once on a busy file, instead of waiting.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgres_engine(url: URL) -> Engine:
    # Without these, a server that vanishes from the network holds a thread for many minutes.
    patience = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 30_000}
    try:
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=patience)
    except ImportError:
        raise UserError('PostgreSQL needs its driver: run pip install ".[postgres]".') from None
