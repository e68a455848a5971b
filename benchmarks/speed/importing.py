"""Importing a large sheet into a new group, against the least that storing its rows could cost."""

import csv
import sqlite3
from contextlib import closing
from statistics import median

from benchmarks.speed.groups import days_of
from benchmarks.speed.terminal import birdie, timed
from bot.store.admin.importing import import_files
from bot.store.migrate import open_database
from stats.wordle.puzzles import grid_score
from tests.support.standin.world import now

_COLUMNS = "player", "puzzle", "score", "hard", "grid"


def bare_insert(path, rows):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"CREATE TABLE results ({', '.join(_COLUMNS)})")
        connection.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?)", rows)


def import_alone(url, file, rows):
    with closing(open_database(url)) as database:
        assert import_files(database, [file], None, now()).added == len(rows)


async def measure(bench):
    folder, club = bench.folder, bench.large[0]
    rows = [
        (f"p{number:03}", puzzle, grid_score(grid), "", grid)
        for puzzle, grids in days_of(club.players, club.days)
        for number, grid in enumerate(grids)
    ]
    with (file := folder / "results.csv").open("w", newline="") as out:
        csv.writer(out).writerows([_COLUMNS, *rows])
    runs = [
        (
            timed(bare_insert, folder / f"bare{run}.db", rows),
            timed(import_alone, f"sqlite:///{folder / f'alone{run}.db'}", file, rows),
            timed(birdie, f"sqlite:///{folder / f'whole{run}.db'}", "import", file),
        )
        for run in range(3)
    ]
    bare, alone, whole = map(median, zip(*runs, strict=True))
    bench.row(f"A bare executemany of {len(rows):,} rows, ms", [bare])
    bench.row("The import, times that (aim: 5)", [alone / bare], 7.4, digits=1)
    bench.row("As `birdie import`, with Python's start-up", [whole / bare], digits=1)
