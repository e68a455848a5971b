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
HABITS = {  # which of a player's games go unposted
    "posts 3 or better": lambda scores, rng: scores > 3,
    "posts 4 or better": lambda scores, rng: scores > 4,
    "hides every 6 and X": lambda scores, rng: scores > 5,
    "hides half of those": lambda scores, rng: (scores > 5) & (rng.random(len(scores)) < 0.5),
    "hides every 4": lambda scores, rng: scores == 4,
    "hides every X": lambda scores, rng: scores == MISS,
    "busy 1 day in 10": lambda scores, rng: rng.random(len(scores)) < 0.1,
    "away for a quarter": lambda scores, rng: np.arange(len(scores)) * 4 // len(scores) == 2,
}


def simulated_groups(rng, days, groups, players=8):
    """Yield tables whose first player plays every day, while the rest miss 1 in 25."""
    for _ in range(groups):
        form = rng.normal(0, 0.11, (players, 1)) + rng.normal(0, DAY_SPREAD, days)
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
    """Return the place with missed days charged, and the place by the games posted alone."""
    rows = np.flatnonzero(table.any(axis=1))
    if not table[0].any():
        return len(table), len(table)
    players = [Player(row, str(row), Person.named(str(row)).key) for row in rows]
    days, played, places = np.arange(table.shape[1]), table[rows] > 0, []
    for today in (len(days), 0):  # no day is missed until it is over
        regulars = np.ones(len(rows), dtype=bool)
        contest = Contest(
            players, days, table[rows], played, played & False, False, regulars, today
        )
        entry = next(e for e in rank(contest, by, x_cost=MISS).entries if not e.player.id)
        places.append(entry.place or len(table))
    return places


def measure(tables, habit, by=Measure.AVERAGE, *, seed=1):
    """Return the mean gain in places and in the share of titles, with the rule and without."""
    rng, before, after = np.random.default_rng(seed), [], []
    for table in tables:
        posted = table.copy()
        posted[0, HABITS[habit](table[0], rng)] = 0
        before.append(first_players_place(table, by))
        after.append(first_players_place(posted, by))
    before, after = np.array(before), np.array(after)
    return (before - after).mean(axis=0), (after == 1).mean(axis=0) - (before == 1).mean(axis=0)


def main(paths):
    rng = np.random.default_rng(1)
    sizes = {7: 400, 30: 400, 365: 150}
    samples = {f"{days} days": list(simulated_groups(rng, days, n)) for days, n in sizes.items()}
    if paths:
        samples["real months"] = list(real_months(paths))
    print("Places gained (without the rule), and the change in the share of titles won")
    for name, tables in samples.items():
        print(f"\n{f'{name}, {len(tables)} boards':24}", *(f"{by.value:20}" for by in MEASURES))
        for habit in HABITS:
            cells = [measure(tables, habit, by) for by in MEASURES]
            texts = [f"{p[0]:+z.1f} ({p[1]:+z.1f}) {t[0]:+z.0%}" for p, t in cells]
            print(f"{habit:24}", *(f"{text:20}" for text in texts))


if __name__ == "__main__":
    main(sys.argv[1:])
