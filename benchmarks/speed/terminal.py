"""The `birdie` command as a host runs it, start-up included."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.speed.groups import days_of
from bot.store.admin.importing import import_files
from bot.store.migrate import open_database
from stats.check.players import score_of
from tests.support.standin.world import now

BIRDIE = Path(sys.executable).with_name("birdie")


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def birdie(url, *arguments):
    environment = os.environ | {"BIRDIE_DATABASE_URL": url}
    subprocess.run([BIRDIE, *arguments], check=True, capture_output=True, env=environment)


def bare_insert(path, rows):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE results (player, puzzle, score, hard, grid)")
        connection.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?)", rows)


def import_alone(url, file):
    with closing(open_database(url)) as database:
        assert import_files(database, [file], None, now()).added == 300_000


async def measure(folder):
    print(f"birdie --help: {median(seconds(birdie, '', '--help') for _ in range(9)):.2f} s")
    rows = [
        (f"p{number:03}", puzzle, score_of(grid), "", grid)
        for puzzle, grids in days_of(200, 1500)
        for number, grid in enumerate(grids)
    ]
    file = folder / "results.csv"
    file.write_text(
        "player,puzzle,score,hard,grid\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    )
    runs = [
        (
            seconds(bare_insert, folder / f"bare{run}.db", rows),
            seconds(import_alone, f"sqlite:///{folder / f'alone{run}.db'}", file),
            seconds(birdie, f"sqlite:///{folder / f'whole{run}.db'}", "import", file),
        )
        for run in range(5)
    ]
    bare, alone, whole = map(median, zip(*runs, strict=True))
    print(f"executemany of {len(rows):,} rows: {bare:.2f} s")
    print(f"The import: {alone:.2f} s ({alone / bare:.1f}x)")
    print(f"birdie import, with Python's start-up: {whole:.2f} s ({whole / bare:.1f}x)")
