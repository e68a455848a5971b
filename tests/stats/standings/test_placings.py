import numpy as np
import pytest

from stats.standings.placings import placing_points


def random_days(seed):
    rng = np.random.default_rng(seed)
    played = rng.random((6, 12)) < 0.6
    return rng.integers(0, 5, played.shape) * played, played, ~played & (rng.random((6, 12)) < 0.5)


@pytest.mark.parametrize("seed", range(5))
def test_points_agree_with_comparing_every_pair(seed):
    scores, played, missed = random_days(seed)
    expected = np.zeros(played.shape)
    for me, day in np.argwhere(played):
        for rival in set(range(6)) - {me}:
            if played[rival, day]:
                expected[me, day] += (np.sign(scores[rival, day] - scores[me, day]) + 1) / 2
            expected[me, day] += missed[rival, day]
    assert np.array_equal(placing_points(scores, played, missed), expected)


def test_hiding_a_day_gains_nothing_on_anyone():
    scores, played, missed = random_days(0)
    honest = placing_points(scores, played, missed).sum(axis=1)
    for me, day in np.argwhere(played):
        hidden = np.zeros_like(played)
        hidden[me, day] = True
        gains = placing_points(scores, played & ~hidden, missed | hidden).sum(axis=1) - honest
        assert gains[me] <= min(0, gains.min())
