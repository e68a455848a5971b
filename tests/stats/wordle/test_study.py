import csv
from datetime import date

import numpy as np
import pytest
from scipy import stats

from bot.files.word_data import read_familiarity
from stats.wordle.difficulty import inference, study
from stats.wordle.difficulty.days import Day, find_walls
from stats.wordle.difficulty.expected import pool_lexicon
from stats.wordle.frequency import zipf
from stats.wordle.puzzles import puzzle_on
from stats.wordle.wordlists import answer_pool
from tests.support.records import shared


def test_the_published_counts():
    with shared("data/answers.csv").open() as file:
        answers = {int(row["puzzle"]): row["word"] for row in csv.DictReader(file)}
    last = puzzle_on(date(2026, 7, 14))
    words = [word for puzzle, word in study.first_appearances(answers).items() if puzzle <= last]
    rated = study.merge_senses(read_familiarity(shared("data/glasgow_familiarity.csv")))
    assert len(study.study_pool(answers)) == 2354
    assert (len(words), sum(word in rated for word in words)) == (1834, 732)


def test_a_repeated_answer_counts_once():
    assert study.first_appearances({9: "cigar", 2: "rebut", 0: "cigar"}) == {0: "cigar", 2: "rebut"}


def test_senses_are_weighted_by_raters():
    merged = study.merge_senses([("barge", 1, 10), ("barge", 7, 30), ("abbey", 4, 5)])
    assert merged == {"barge": 75, "abbey": 50}


def test_intervals_agree_with_normal_theory():
    rng = np.random.default_rng(1)
    x, noise = rng.normal(size=(2, 500))
    y = 0.5 * x + noise
    fit = inference.regress({"x": x, "constant": np.ones(500)}, y, seed=0)
    line = stats.linregress(x, y)
    interval = line.slope + 1.96 * line.stderr * np.array([0, -1, 1])
    assert list(fit.coefficients) == ["x"]
    assert fit.coefficients["x"] == pytest.approx(interval, abs=0.02)
    assert fit.r_squared == pytest.approx(line.rvalue**2)

    welch = stats.ttest_ind(y[x > 0], y[x <= 0], equal_var=False).confidence_interval()
    assert inference.contrast(y[x > 0], y[x <= 0], seed=0)[1:] == pytest.approx(welch, abs=0.03)


def test_correlations_agree_with_scipy_and_are_adjusted():
    rng = np.random.default_rng(2)
    tied, unrelated, noise = rng.normal(size=(3, 150)).round()
    y = noise - 0.2 * tied
    pairs = {"tied": (tied, y), "unrelated": (unrelated, y), "flat": (np.ones(150), y)}
    found = inference.correlate(pairs, seed=0)
    assert list(found) == ["tied", "unrelated"]
    for name, (_, rho, p_value, _) in found.items():
        reference = stats.spearmanr(*pairs[name])
        assert rho.low < rho.value == pytest.approx(reference.statistic)
        assert p_value == pytest.approx(reference.pvalue, abs=0.03)
    low, high = sorted(found.values(), key=lambda correlation: correlation.p_value)
    assert (low.adjusted_p, high.adjusted_p) == (min(2 * low.p_value, high.p_value), high.p_value)


def test_planted_costs_are_recovered_and_missing_ratings_left_out():
    words = answer_pool()[::12]
    noise = np.random.default_rng(3).lognormal(0, 0.01, len(words))
    scores = {
        word: 4 * 1.06 ** (zipf(word) < 4) * 1.1 ** (len(set(word)) < 5) * luck
        for word, luck in zip(words, noise, strict=True)
    }
    found = study.run_study(scores, pool_lexicon(), {w: zipf(w) for w in words[:80]}, seed=0)
    planted = dict.fromkeys(study.Ingredients._fields, 0) | {
        "rare_word": 0.06,
        "repeated_letter": 0.1,
    }
    assert {name: cost.value for name, cost in found.costs.items()} == pytest.approx(
        planted, abs=0.006
    )
    assert (found.model.rows, found.with_familiarity.rows) == (len(words), 80)
    assert found.with_familiarity.coefficients["familiarity"].high < 0
    assert len(found.correlations) == 5
    assert study.explain("mummy", pool_lexicon(), found.costs)[:2] == [
        "repeated_letter",
        "rare_word",
    ]


def test_commonness_tells_a_chosen_list_from_a_random_one():
    pool = answer_pool()[::10]
    chosen = study.commonness(sorted(pool, key=zipf)[-150:], pool, seed=0)
    assert chosen.answers_zipf > chosen.pool_zipf == pytest.approx(np.mean([*map(zipf, pool)]))
    assert chosen.p_value == 1 / 2000
    assert study.commonness(pool[::2], pool, seed=0).p_value > 0.05
    assert study.commonness(pool, pool, seed=0).p_value == 1


@pytest.mark.parametrize(("usual", "lost", "is_wall"), [(3, 6, True), (3, 5, False), (0, 1, False)])
def test_a_wall_loses_twice_its_neighbours_share(usual, lost, is_wall):
    days = {puzzle: Day(100, 4, lost if puzzle == 20 else usual) for puzzle in range(40)}
    days[100] = Day(100, 6, 50)  # it has no neighbours
    assert find_walls(days) == [(20, 0.06, 0.03)] * is_wall
