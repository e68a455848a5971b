"""Private temporary folders, which are swept up if their process is killed."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_PREFIX = "birdie-scratch-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix=_PREFIX) as name:
        Path(name, "lock").touch()
        with _locked(Path(name)):
            (files := Path(name, "files")).mkdir()
            yield files


def sweep_scratch() -> None:
    """Delete the folders that no running process holds."""
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(sqlite3.Error, OSError):  # in use, or another user's
            if (folder / "files").exists():
                with _locked(folder):
                    pass
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process."""
    address = f"{(folder / 'lock').as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, timeout=0, uri=True)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
