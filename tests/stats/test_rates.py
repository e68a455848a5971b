import numpy as np
import pytest
from scipy.stats import binomtest

from stats.rates import Kind, Rate, or_better, rate_of, streak_probability
from tests.support.records import real_record


def test_a_rate_counts_the_exact_score_and_a_streak_counts_better_ones_too():
    scores = [1, 2, 3, 3, 0, 4, 7]
    assert [rate_of(scores, kind) for kind in Kind] == [(2, 6), (1, 6), (1, 6)]
    assert or_better(scores, Kind.BIRDIE).tolist() == [1, 1, 1, 1, 0, 0, 0]


def test_the_reference_rates_add_up_to_the_articles_probabilities():
    assert [streak_probability(kind) for kind in Kind] == pytest.approx([0.4255, 0.0255, 0.0005])


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (1, 1), (0, 50), (3, 10), (855, 3092)])
@pytest.mark.parametrize("level", [0.9, 0.95])
def test_the_interval_is_wilsons(hits, games, level):
    expected = binomtest(hits, games).proportion_ci(level, method="wilson")
    assert Rate(hits, games).interval(level) == pytest.approx(tuple(expected))


def test_no_games_say_nothing():
    rate = rate_of([], Kind.ACE)
    assert (rate.share, rate.interval()) == (0, (0, 1))


def test_the_real_groups_rates():
    table = real_record().scores().table
    assert np.bincount(table.ravel())[1:].tolist() == [1, 164, 855, 1156, 613, 252, 51]
    assert [rate_of(table, kind) for kind in Kind] == [(855, 3092), (164, 3092), (1, 3092)]
    first = table[0][table[0] > 0]
    assert (len(first), first.mean()) == (1027, pytest.approx(4.0234, abs=5e-5))
