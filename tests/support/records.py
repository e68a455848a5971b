"""Records made without a database, and the reference data that some tests need."""

import csv
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from bot.model.facts import Person, Report
from bot.model.record import ROW, Group, Player, Record, Result
from bot.store.recording.recorder import record_facts

CASES = Path(__file__).parents[1] / "cases"
SHARED = Path(__file__).parents[3] / "shared"


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs {name}, which belongs to other people and is not in the repository")
    return path


def make_record(games, *, spoiled=(), **settings):
    """Build a record from {name: {puzzle: score}} or {name: [Result]}."""
    players, rows = [], []
    for number, (name, played) in enumerate(games.items(), 1):
        players.append(Player(number, name, f"discord:{number}"))
        results = [Result(*game) for game in played.items()] if isinstance(played, dict) else played
        for puzzle, score, hard, grid, late, oddities in sorted(results):
            if puzzle not in spoiled:
                hard = -1 if hard is None else hard
                rows.append((number, puzzle, score, hard, grid or "", oddities, 1, 0, 0, 0, late))
    return Record(
        Group(1, "Club", **settings),
        tuple(sorted(players, key=lambda player: player.name.casefold())),
        np.array(rows, dtype=ROW),
        frozenset(spoiled),
    )


def real_record():
    games = defaultdict(list)
    with shared("data/real_group.csv").open() as file:
        for row in csv.DictReader(file):
            score = 7 if row["score"] == "X" else int(row["score"])
            games[row["player"]].append(Result(int(row["puzzle"]), score, grid=row["grid"] or None))
    return make_record(games)


def share(puzzle, score, *, grid=True):
    """Return the text of a pasted share."""
    rows = ["⬛🟨⬛⬛🟩"] * (score - 1) + ["🟩🟩🟩🟩🟩"] * (score < 7)
    return f"Wordle {puzzle:,} {'X' if score == 7 else score}/6\n\n" + "\n".join(
        rows if grid else []
    )


def store_games(database, group_id, games):
    """Store {person or name: {puzzle: score} or [Result]} as rows with no time of posting."""
    reports = [
        Report(Person.named(who) if isinstance(who, str) else who, *game[:4])
        for who, played in games.items()
        for game in (played.items() if isinstance(played, dict) else played)
    ]
    record_facts(database, group_id, reports, datetime(2100, 1, 1, tzinfo=UTC))
