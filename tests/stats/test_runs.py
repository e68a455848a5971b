import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from stats.rates import Kind, streak_probability
from stats.runs import (
    DAYS_PLAYED,
    DAYS_SOLVED,
    RunTable,
    current_run,
    exact_threshold,
    find_runs,
    longest_run,
    rule_threshold,
    run_probability,
    thresholds,
)

TEN_PLAYERS = [200] * 10


def brute_force(probability, length, games):
    """Add up every way that the games could go, with a bar between players."""
    total = Fraction(0)
    for outcome in itertools.product("01", repeat=sum(games)):
        rest = iter(outcome)
        rows = "|".join("".join(itertools.islice(rest, played)) for played in games)
        if "1" * length in rows:
            total += probability ** rows.count("1") * (1 - probability) ** rows.count("0")
    return float(total)


@pytest.mark.parametrize("probability", ["0", "1/2000", "851/2000", "9/10", "1"])
@pytest.mark.parametrize("games", [[], [0], [1], [9], [4, 0, 3, 1]])
def test_the_run_probability_agrees_with_brute_force(probability, games):
    probability = Fraction(probability)
    for length in range(1, 11):
        assert run_probability(float(probability), length, games=games) == pytest.approx(
            brute_force(probability, length, games), rel=1e-10, abs=0
        )


@pytest.mark.parametrize(
    ("kind", "group", "individual", "chance"),
    [
        (Kind.BIRDIE, (15, 14), (12, 11), 0.0029067),
        (Kind.EAGLE, (4, 4), (3, 3), 0.000811505),
        (Kind.ACE, (2, 2), (2, 2), 0.000497129),
    ],
)
def test_the_articles_table(kind, group, individual, chance):
    probability = streak_probability(kind)
    assert thresholds(probability, games=TEN_PLAYERS, alpha=0.01) == group
    assert thresholds(probability, games=[200], alpha=0.01) == individual
    assert run_probability(probability, group[0], games=TEN_PLAYERS) == pytest.approx(chance)


@pytest.mark.parametrize("probability", [0.0005, 0.05, 0.33, 0.5, 0.75, 0.9, 0.999])
@pytest.mark.parametrize("length", [1, 2, 3, 9, 40])
def test_long_records_agree_with_a_markov_chain(probability, length):
    step = np.diag(np.full(length, probability), 1)
    step[:-1, 0], step[-1, -1] = 1 - probability, 1
    for games in (50, 1500):
        expected = np.linalg.matrix_power(step, games)[0, -1]
        found = run_probability(probability, length, games=[games])
        assert found == pytest.approx(expected, rel=1e-8, abs=0)


def test_fourteen_birdies():
    assert run_probability(0.4255, 14, games=TEN_PLAYERS) == pytest.approx(0.00685444)


def test_thresholds_are_the_smallest_lengths_that_meet_their_definitions():
    rng = np.random.default_rng(1)
    for _ in range(200):
        probability, alpha = rng.uniform(0, 0.97), 10 ** rng.uniform(-6, -0.31)
        games = rng.integers(1, 60, rng.integers(1, 5)).tolist()
        rule = next(k for k in itertools.count(1) if probability**k < alpha / sum(games))
        exact = next(
            k for k in itertools.count(1) if run_probability(probability, k, games=games) < alpha
        )
        assert thresholds(probability, games=games, alpha=alpha) == (rule, exact)


def test_a_tie_is_not_below_alpha():
    assert rule_threshold(0.1, games=1000, alpha=0.01) == 6
    assert rule_threshold(0.5, games=4, alpha=0.5) == 4


def test_the_edges():
    assert thresholds(0, games=[5], alpha=0.01) == (1, 1)
    assert thresholds(1, games=[5], alpha=0.01) == (None, None)
    assert thresholds(0.4, games=[], alpha=0.01) == (None, None)
    assert thresholds(0.4, games=[0, 0], alpha=0.01) == (None, None)
    assert thresholds(0.5, games=[3], alpha=0.01) == (9, 4)
    assert exact_threshold(math.nextafter(1, 0), games=[50], alpha=0.01) == 51


def test_runs_take_better_scores_and_end_at_a_missed_day():
    scores = [3, 2, 1, 0, 3, 7, 2, 2, 3]
    assert find_runs(scores, Kind.BIRDIE) == [(0, 3), (4, 1), (6, 3)]
    assert find_runs(scores, Kind.EAGLE, at_least=2) == [(1, 2), (6, 2)]
    assert longest_run(scores, Kind.BIRDIE) == (6, 3)
    assert longest_run([4, 0], Kind.BIRDIE).length == longest_run([], Kind.ACE).length == 0


@pytest.mark.parametrize(
    ("scores", "live", "length"),
    [
        ([], 2, 0),
        ([4, 3, 3], 0, 2),
        ([3, 3, 0], 0, 0),
        ([3, 3, 0, 0], 2, 2),
        ([3, 3, 0, 0], 1, 0),
        ([3, 3, 3, 0], 2, 3),
        ([3, 3, 4, 0], 2, 0),
        ([3, 3, 0, 4], 2, 0),
        ([3, 3, 0, 3], 2, 2),
        ([3, 0], 3, 1),
    ],
)
def test_a_live_puzzle_not_yet_played_ends_no_current_run(scores, live, length):
    run = current_run(scores, Kind.BIRDIE, live=live)
    assert run.length == length
    assert scores[run.days] == [3] * length


def test_days_solved_and_days_played_are_runs_too():
    scores = [6, 7, 4, 5, 0, 6]
    assert longest_run(scores, DAYS_SOLVED) == (2, 2)
    assert longest_run(scores, DAYS_PLAYED) == (0, 4)


def test_a_table_gives_each_rows_runs_and_none_crosses_rows():
    table = np.random.default_rng(1).choice([0, 2, 3, 3, 3, 5], (40, 12))
    runs = RunTable(table, Kind.BIRDIE)
    for scores, longest, current in zip(table, runs.longest(), runs.current(), strict=True):
        pieces = "".join("1" if 0 < score < 4 else " " for score in scores).split(" ")
        assert (longest.length, current.length) == (max(map(len, pieces)), len(pieces[-1]))
        assert {*scores[longest.days], *scores[current.days]} <= {2, 3}
