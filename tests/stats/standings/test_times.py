import numpy as np

from stats.standings.times import median_times


def test_medians_agree_with_writing_out_the_charged_days():
    rng = np.random.default_rng(0)
    seconds, played = rng.integers(10, 500, (200, 9)), rng.random((200, 9)) < 0.6
    played[:, 0] = True
    charged = rng.integers(0, 10 - played.sum(axis=1))
    written_out = [
        np.median([*row[days], *[seconds[played].max()] * extra])
        for row, days, extra in zip(seconds, played, charged, strict=True)
    ]
    assert median_times(seconds, played, charged=charged).tolist() == written_out
