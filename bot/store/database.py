"""Opening a database, and its transactions."""

import os
import re
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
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
_LARGEST_REWRITTEN = 100 * 10**6
_ROWS_A_STATEMENT = 200
_PLAIN_VALUE = re.compile("None|True|False|-?[0-9]+|'[a-z]*'")
_URL_FORMS = "sqlite:///path/to/birdie.db or postgresql://user:password@host/name"
# Faults that are the database's state, not the transaction's, and so may pass.
_SQLITE_OUTAGES = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in (
        "BUSY",
        "LOCKED",
        "FULL",
        "IOERR",
        "CANTOPEN",
        "READONLY",
        "CORRUPT",
        "NOTADB",
        "PROTOCOL",
    )
}
_POSTGRES_OUTAGES = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")
# Before 3.51.3, two connections that write or checkpoint at once can damage a write-ahead log.
_WRITERS: dict[Path, Lock] = defaultdict(Lock)


class UnavailableError(UserError):
    """The database is locked, full, damaged or away. Nothing of the transaction was kept."""


class Database:
    def __init__(self, url: str) -> None:
        """Connect without looking at the schema. Most callers want `migrate.open_database`."""
        self.url = _parse(url)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        if self.file:
            create_private(self.file)
        self.engine = _sqlite_engine(self.url) if self.file else _postgres_engine(self.url)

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
        with self._turn_to_write(), self._transaction({"writes": True}) as connection:
            yield connection

    def scrub(self, *, rewrite: bool = False) -> bool:
        """Empty SQLite's write-ahead log, which keeps deleted rows. False if a reader stops it.

        A page that was rearranged may keep scraps of a row in its unused part. `rewrite` clears
        those too, unless the file is so large that recording would be kept waiting.
        """
        if not self.file:
            return True
        if rewrite and self.file.stat().st_size <= _LARGEST_REWRITTEN:
            self._maintain("VACUUM", wait=LOCK_WAIT_SECONDS)
        # A reader may be waiting for its own turn to write, so each try gives the turn back.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while self._maintain("PRAGMA wal_checkpoint(TRUNCATE)", wait=0.05)[0][0]:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True

    def _maintain(self, sql: str, *, wait: float) -> Sequence[Any]:
        """Run a statement that no transaction may hold, waiting so many seconds for others."""
        with self._turn_to_write(), self._outages(), closing(self.engine.raw_connection()) as raw:
            cursor = raw.cursor()
            cursor.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
            try:
                cursor.execute(sql)
                return cursor.fetchall()
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        turn = _WRITERS[self.file] if self.file else Lock()
        if not turn.acquire(timeout=LOCK_WAIT_SECONDS):
            raise UnavailableError("The database cannot be used: database is locked.")
        try:
            yield
        finally:
            turn.release()

    @contextmanager
    def _transaction(self, options: dict[str, Any]) -> Iterator[Connection]:
        with (
            self._outages(),
            self.engine.connect() as link,
            link.execution_options(**options).begin(),
        ):
            yield link

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = getattr(error, "orig", error)
            if not self._may_pass(cause):
                raise
            first_line = str(cause).partition("\n")[0]
            raise UnavailableError(f"The database cannot be used: {first_line}.") from error

    def _may_pass(self, error: Any) -> bool:
        if isinstance(error, sqlite3.Error):
            return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
        if state := getattr(error, "sqlstate", None):
            return bool(state.startswith(_POSTGRES_OUTAGES))
        driver = self.engine.dialect.loaded_dbapi
        return isinstance(error, (exc.TimeoutError, driver.OperationalError, driver.InterfaceError))

    def close(self) -> None:
        self.engine.dispose()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Start an INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def execute_many(connection: Connection, sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Run SQL with `?` marks for each row. A few times faster than a SQLAlchemy construct."""
    if rows:
        connection.exec_driver_sql(_marked(connection, sql), list(rows))


def insert_columns(
    connection: Connection, table: str, columns: Mapping[str, Sequence[Any]], ending: str
) -> None:
    """Insert many rows, given by column. The first column should lead the table's key."""
    # Binding a value costs about as much as storing it, so a plain one common to all is spelt out.
    shared = {
        name: "NULL" if values[0] is None else repr(values[0])
        for name, values in list(columns.items())[1:]
        if len(values) > _ROWS_A_STATEMENT
        and _PLAIN_VALUE.fullmatch(repr(values[0]))
        and values.count(values[0]) == len(values)
    }
    bound = [values for name, values in columns.items() if name not in shared]
    order = sorted(range(len(bound[0])), key=bound[0].__getitem__)
    flat: list[object] = [None] * (len(order) * len(bound))
    for place, values in enumerate(bound):
        flat[place :: len(bound)] = [values[each] for each in order]
    row = f"({', '.join(shared.get(name, '?') for name in columns)})"
    # PostgreSQL will not merge two rows of one statement.
    count = _ROWS_A_STATEMENT if connection.dialect.name == "sqlite" else 1
    whole = len(flat) - len(flat) % (count * len(bound))
    for rows, start, stop in ((count, 0, whole), (1, whole, len(flat))):
        sql = (
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES {', '.join([row] * rows)} {ending}"
        )
        step = rows * len(bound)
        execute_many(
            connection, sql, [tuple(flat[at : at + step]) for at in range(start, stop, step)]
        )


def fetch(connection: Connection, sql: str, *values: object) -> list[Any]:
    """Run SQL with `?` marks, and return the driver's own tuples, which are the fastest."""
    with closing(connection.exec_driver_sql(_marked(connection, sql), values)) as result:
        return list(result.cursor.fetchall())


def numbers(values: Iterable[int]) -> str:
    """Return whole numbers as the inside of an IN list, which may be of any length."""
    return ",".join(f"{value:d}" for value in values) or "NULL"


def _marked(connection: Connection, sql: str) -> str:
    return sql if connection.dialect.name == "sqlite" else sql.replace("?", "%s")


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
