import numpy as np
import pytest

from stats.standings.ranking import average_margins, daily_winners, minimum_games, places


def test_ties_share_a_place():
    assert places([4.0, 0.1 + 0.2, 0.3, 0.0, 5.0]) == [4, 2, 2, 1, 5]
    assert places([]) == []


def test_ties_all_win_but_an_x_or_a_lone_game_does_not():
    table = np.array([[3, 4, 7, 2, 0, 6], [3, 3, 7, 0, 0, 7], [4, 0, 0, 0, 0, 0]], dtype=np.int8)
    assert np.argwhere(daily_winners(table)).tolist() == [[0, 0], [0, 5], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("games", "least"), [([], 1), ([1, 1], 1), ([2, 1], 1), ([7, 1], 4), ([30], 15), ([900], 30)]
)
def test_minimum_games(games, least):
    assert minimum_games(games) == least


def test_margins_of_averages_cover_the_truth_nine_times_in_ten():
    rng = np.random.default_rng(1)
    table = (rng.binomial(6, 0.5, (3000, 40)) + 1).astype(np.int8)
    table[:1500, 10:] = 0
    errors = table.sum(axis=1) / np.count_nonzero(table, axis=1) - 4
    assert np.mean(np.abs(errors) <= average_margins(table)) == pytest.approx(0.9, abs=0.03)
