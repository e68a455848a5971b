import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stats.standings.absences import WORDLE_BAD, absences
from stats.standings.ranking import averages

USUAL = [3, 4, 5, 4, 3, 4, 6, 4, 3, 5] * 3


def found(*rows, **options):
    table = np.array(rows, dtype=np.int8)
    return absences(table, table > 0, bad=WORDLE_BAD, loss=7, **options)


def test_only_the_first_days_of_an_absence_are_missed():
    row = [0, 0, 3, 0, 0, 0, 0, 0, 3, 0, 0]
    others = [4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4]
    over = np.arange(11) < 10
    assert np.flatnonzero(found(row, others, over=over).missed[0]).tolist() == [3, 5, 6, 9]
    assert found(row, others, regulars=[True, False]).missed[0, :2].all()


def test_missed_days_are_excused_by_bad_scores():
    busy = [0 if day in (10, 11, 22) else score for day, score in enumerate(USUAL)]
    hider = [score * (score < 6) for score in USUAL]
    away = found(USUAL, busy, hider)
    assert away.missed.sum(axis=1).tolist() == [0, 3, 3]
    assert away.charged.tolist() == [0, 0, 3]
    assert away.charge(np.array([4.0, 4.0, 3.0]), 7).tolist() == pytest.approx([4, 4, 3.4])


def test_a_long_record_with_no_x_pays_for_the_missing_ones():
    year = [*USUAL, 7] * 12
    assert found(year, year, [score % 7 for score in year]).charged.tolist() == [0, 0, 12]


def test_a_habit_that_starts_late_is_not_excused_by_the_honest_months():
    year = np.array(USUAL * 12)
    hider = year * ((year < 5) | (np.arange(360) < 300))
    away = found(year, year, year, hider)
    assert away.charge(averages(hider), 7)[3] > year.mean()


def test_playing_half_the_time_costs_nothing_with_an_ordinary_record():
    year = np.array(USUAL * 12)
    away = found(year, year, year * (np.arange(360) // 10 % 2))
    assert (away.missed[2].sum(), away.charged[2]) == (51, 0)


def test_fewer_bad_scores_are_asked_of_someone_with_more_birdies_than_pars():
    field = [[3] * 6 + [4] * 8 + [5, 5, 5, 5, 6, 6]] * 7
    strong, hider = (
        [3] * birdies + [4] * (14 - birdies) + [5, 0, 5, 0, 6, 0] for birdies in (8, 6)
    )
    charged = found(*np.tile([strong, hider, *field], 18)).charged
    assert charged[0] < charged[1] * 0.6


@given(st.lists(st.integers(1, 7), min_size=30, max_size=30), st.integers(3, 4))
def test_hiding_every_bad_day_never_lowers_an_average(scores, worst_shown):
    scores[::4] = [3] * 8  # so that no absence is a holiday
    table = np.array([USUAL, [score * (score <= worst_shown) for score in scores]], dtype=np.int8)
    assert found(*table).charge(averages(table), 7)[1] >= np.mean(scores) - 1e-9


def test_scores_may_be_seconds():
    rng = np.random.default_rng(1)
    seconds = rng.lognormal(4, 0.5, (3, 300))
    played = np.array([np.ones(300, bool), rng.random(300) > 0.1, seconds[2] < 75])
    away = absences(seconds, played, regulars=True)
    assert away.charged[1] <= 3
    posted = seconds.mean(axis=1, where=played)
    assert away.charge(posted, np.quantile(seconds, 0.98))[2] > seconds[2].mean()
