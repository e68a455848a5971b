"""Does strokes gained find the true order when some players skip hard days?

Run as `python -m benchmarks.accuracy.strokes`.
Scores are whole numbers from 1 to X, and skills are not
normal, so the simulation does not simply repeat the model's assumptions.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from stats.standings.strokes import strokes_gained

DAY_SPREAD = 0.42
LUCK = 0.95
SCENARIOS = [  # players, days, spread of skill, share of players who skip hard days
    (10, 200, 0.11, 0.3),
    (10, 30, 0.11, 0.3),
    (10, 1000, 0.11, 0.3),
    (4, 200, 0.11, 0.3),
    (50, 200, 0.11, 0.3),
    (10, 200, 0.3, 0.3),
    (10, 30, 0.3, 0.3),
    (10, 200, 0.11, 0.0),
]


class Outcome(NamedTuple):
    order_by_average: float
    """The share of pairs of players put in their true order."""
    order_by_strokes: float
    coverage: float
    coverage_of_skippers: float


def simulate_group(rng, players, days, spread, skippers):
    """Return a table of scores, and each player's true expected score over all of its days."""
    skill = rng.uniform(-1, 1, (players, 1)) * spread * np.sqrt(3)
    difficulty = rng.normal(0, DAY_SPREAD, days)
    centre = 4 + difficulty - skill
    scores = np.rint(rng.normal(centre, LUCK)).clip(1, 7)
    expected = 1 + sum(ndtr((centre - edge) / LUCK) for edge in np.arange(1.5, 7)).mean(axis=1)
    plays = rng.random((players, days)) < rng.uniform(0.5, 1, (players, 1))
    plays[:skippers] &= (difficulty < 0) | (rng.random((skippers, days)) < 0.2)
    plays[:, 0] = True
    return (scores * plays).astype(np.int8), expected


def measure(players, days, spread, skipping, *, groups, seed=1):
    rng = np.random.default_rng(seed)
    skippers = round(players * skipping)
    pairs = np.triu_indices(players, 1)
    orders, covered = [], []
    for _ in range(groups):
        table, expected = simulate_group(rng, players, days, spread, skippers)
        games = np.count_nonzero(table, axis=1)
        truth = np.average(expected, weights=games) - expected
        fit = strokes_gained(table)
        true_order, *found = (
            np.sign(np.subtract.outer(values, values)[pairs])
            for values in (truth, -table.sum(axis=1) / games, fit.gained)
        )
        orders.append([(1 + order * true_order).mean() / 2 for order in found])  # a tie is half
        covered.append(np.abs(fit.gained - truth) <= fit.margin)
    of_skippers = np.mean(np.array(covered)[:, :skippers]) if skippers else np.nan
    return Outcome(*np.mean(orders, axis=0), np.mean(covered), of_skippers)


def main():
    print("Pairs in their true order, and cover of the 90% intervals; 1,000 groups a row")
    print("players  days  spread  skipping  average  strokes  cover  skippers' cover")
    for players, days, spread, skipping in SCENARIOS:
        average, strokes, cover, theirs = measure(players, days, spread, skipping, groups=1000)
        print(
            f"{players:7} {days:5} {spread:7} {skipping:9.0%} {average:8.1%} {strokes:8.1%} "
            f"{cover:6.1%} {f'{theirs:.1%}' if skipping else '-':>16}"
        )


if __name__ == "__main__":
    main()
