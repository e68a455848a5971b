"""Does hiding bad days win places, and what does missing days honestly cost?

Run as `python -m benchmarks.accuracy.hiding [GAMES.csv ...]`. Each file holds the player, puzzle
and score of real games, and a name's first letter gives its group.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.accuracy.strokes import DAY_SPREAD
from bot.model.facts import Person
from bot.model.record import Player
from bot.reports.questions.standings import Measure
from bot.reports.standings.board import rank
from bot.reports.standings.contest import Contest
from stats.wordle.puzzles import MISS

EDGES = [-3.3, -1.68, -0.47, 0.56, 1.37, 2.13]  # between scores, to give real groups' shares
MEASURES = Measure.AVERAGE, Measure.STROKES, Measure.BIRDIES, Measure.WINS
HABITS = {  # which games go unposted, given the scores, the days and a random number for each
    "posts 3 or better": lambda scores, days, luck: scores > 3,
    "posts 4 or better": lambda scores, days, luck: scores > 4,
    "the same, from halfway": lambda scores, days, luck: (scores > 4) & (2 * days >= len(days)),
    "hides more, the worse": lambda scores, days, luck: luck < (scores - 3) / 5,
    "hides every 6 and X": lambda scores, days, luck: scores > 5,
    "hides half of those": lambda scores, days, luck: (scores > 5) & (luck < 0.5),
    "hides every 4": lambda scores, days, luck: scores == 4,
    "hides every X": lambda scores, days, luck: scores == MISS,
    "busy 1 day in 10": lambda scores, days, luck: luck < 0.1,
    "busy 1 day in 4": lambda scores, days, luck: luck < 0.25,
    "busy 1 day in 2": lambda scores, days, luck: luck < 0.5,
    "weekdays only": lambda scores, days, luck: days % 7 > 4,
    "away for a quarter": lambda scores, days, luck: days * 4 // len(days) == 2,
}
SKILLS = {"strong": 0.25, "weak": -0.25}  # about as many strokes a game better than the field


def simulated_groups(rng, days, groups, skill=None, players=8):
    """Yield tables whose first player plays every day, while the rest miss 1 in 25."""
    for _ in range(groups):
        skills = rng.normal(0, 0.11, (players, 1))
        skills[0] = skill or skills[0]
        form = rng.normal(0, DAY_SPREAD, days) - skills
        table = 1 + np.searchsorted(EDGES, rng.normal(form, 0.92))
        table[1:] *= rng.random((players - 1, days)) > 0.04
        yield table


def real_months(paths):
    """Yield 30-day tables, once for each player who missed two days at most, put first."""
    groups = defaultdict(lambda: defaultdict(lambda: np.zeros(2100, dtype=int)))
    for path in paths:
        for row in csv.DictReader(Path(path).read_text().splitlines()):
            score = MISS if row["score"] == "X" else int(row["score"])
            groups[row["player"][0]][row["player"]][int(row["puzzle"])] = score
    for players in groups.values():
        for month in np.split(np.array(list(players.values())), 70, axis=1):
            table = month[month.any(axis=1)]
            for row in np.flatnonzero(np.count_nonzero(table, axis=1) >= 28):
                if len(table) > 2:
                    yield np.roll(table, -row, axis=0)


def first_players_place(table, by):
    if not table[0].any():
        return len(table)
    rows = np.flatnonzero(table.any(axis=1))
    players = [Player(row, str(row), Person.named(str(row)).key) for row in rows]
    days, played, regulars = np.arange(table.shape[1]), table[rows] > 0, rows >= 0
    contest = Contest(
        players, days, table[rows], played, played & False, False, regulars, len(days)
    )
    entry = next(e for e in rank(contest, by, x_cost=MISS).entries if not e.player.id)
    return entry.place or len(table)


def measure(tables, habits, by=Measure.AVERAGE):
    """Yield each habit's mean gain in places and in the share of titles."""
    tables = list(tables)
    before = np.array([first_players_place(table, by) for table in tables])
    for habit in habits:
        rng, after = np.random.default_rng(1), []
        for table in tables:
            posted, days = table.copy(), np.arange(table.shape[1])
            posted[0, HABITS[habit](table[0], days, rng.random(len(days)))] = 0
            after.append(first_players_place(posted, by))
        yield (before - after).mean(), np.equal(after, 1).mean() - (before == 1).mean()


def show(name, tables, habits):
    tables = list(tables)
    print(f"\n{f'{name}, {len(tables)} boards':30}", *(f"{by.value:12}" for by in MEASURES))
    for habit, *cells in zip(
        habits, *(measure(tables, habits, by) for by in MEASURES), strict=True
    ):
        print(
            f"{habit:30}", *(f"{f'{places:+z.1f} {titles:+z.0%}':12}" for places, titles in cells)
        )


def main(paths):
    print("Places gained, and the change in the share of titles won")
    rng = np.random.default_rng(1)
    for days, groups in {7: 300, 30: 300, 365: 150}.items():
        show(f"{days} days", simulated_groups(rng, days, groups), HABITS)
        for name, skill in SKILLS.items():
            habits = "hides every 6 and X", "busy 1 day in 10", "busy 1 day in 4"
            show(f"{days} days, {name}", simulated_groups(rng, days, 100, skill), habits)
    if paths:
        show("real months", real_months(paths), HABITS)


if __name__ == "__main__":
    main(sys.argv[1:])
