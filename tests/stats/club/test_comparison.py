import numpy as np
import pytest

from stats.club.comparison import compare_with_wordle

SHARES = np.array([0, 0.06, 0.27, 0.35, 0.2, 0.09, 0.03])
AVERAGE = SHARES @ np.arange(1, 8)


def simulated(games, wordle_shares=SHARES):
    rng = np.random.default_rng(games)
    return [
        compare_with_wordle(
            1 + rng.choice(7, games, p=SHARES), 1 + rng.choice(7, 200, p=wordle_shares)
        )
        for _ in range(600)
    ]


@pytest.mark.parametrize("games", [10, 30, 200])
def test_the_range_holds_the_true_average_and_equal_play_seldom_shows_a_gap(games):
    found = simulated(games)
    assert 0.84 < np.mean([each.low < AVERAGE < each.high for each in found]) < 0.95
    assert np.mean([each.better_at == "wordle" for each in found]) < 0.025


def test_a_stroke_a_game_shows_within_a_month():
    found = simulated(30, np.roll(SHARES, -1))
    assert np.mean([each.better_at == "wordle" for each in found]) > 0.9


def test_short_records_say_nothing_and_equal_scores_still_get_a_range():
    assert compare_with_wordle([4] * 9, [4] * 99) is compare_with_wordle([4] * 99, []) is None
    found = compare_with_wordle([4] * 10, [7] * 10, x_cost=9)
    assert found.low < 3.7
    assert found.high > 4.3
    assert (found.wordle_average, found.better_at) == (9, "club")
