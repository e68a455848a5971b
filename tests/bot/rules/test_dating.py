import random
from datetime import UTC, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from bot.rules.dating.summaries import Dating, Undated, date_summaries
from stats.wordle.puzzles import date_of
from tests.support.summary_year import HABITS, simulate_year

ONE_ZONE = [habit for habit in HABITS if habit != "several zones"]


def posted(puzzle, hour, streak, *, title=None, channel=1, scores=None):
    """A summary of the puzzle, so many hours after its day ended in UTC."""
    at = datetime.combine(date_of(puzzle + 1), time(), UTC) + timedelta(hours=hour)
    return Undated(channel, at, streak, title, scores or {1: 4})


def dates(summaries, known=None, zone=None):
    return date_summaries(summaries, lambda puzzle: (known or {}).get(puzzle, {}), zone)


def puzzles(*arguments, **options):
    return [dating.puzzle for dating in dates(*arguments, **options)]


def test_no_summaries():
    assert dates([]) == []


def test_a_lone_summary_is_doubtfully_about_the_zones_yesterday():
    summary = posted(1800, 21, 5)
    assert dates([summary]) == [Dating(1800, False)]
    assert dates([summary], zone=ZoneInfo("Pacific/Auckland")) == [Dating(1801, False)]


def test_one_agreeing_score_outweighs_the_zone_but_is_no_proof():
    assert dates([posted(1800, -3, 5)], {1800: {1: 4}}) == [Dating(1800, False)]


def test_one_title_settles_its_whole_run_across_a_hole():
    run = [posted(1800, -3, 50), posted(1801, -2, 51), posted(1810, -3, 60, title=1810)]
    assert dates(run) == [Dating(1800, True), Dating(1801, True), Dating(1810, True)]


@pytest.mark.parametrize("title", [1300, 1801, 1900])
def test_a_title_that_the_time_forbids_is_ignored(title):
    assert dates([posted(1800, 8, 5, title=title)]) == [Dating(1800, False)]


def test_two_on_one_calendar_day():
    assert puzzles([posted(1800, 24.5, 5), posted(1801, 23, 6)]) == [1800, 1801]
    assert puzzles([posted(1800, 24.5, None), posted(1801, 7, None)]) == [1800, 1801]


def test_an_unsolved_day_between_titles_is_certain():
    days = [posted(1800, 9, 5, title=1800), posted(1801, 30, None), posted(1802, 9, 1, title=1802)]
    assert dates(days)[1] == Dating(1801, True)


def test_a_summary_sent_twice_or_overdue_does_not_move_its_run():
    run = [posted(1800, 1, 5), posted(1800, 1.1, 5), posted(1801, 37, 6), posted(1802, 15, 7)]
    assert puzzles(run) == [1800, 1800, 1801, 1802]


def test_a_new_streak_whose_start_is_missing_is_not_chained_to_the_old():
    days = [posted(1770, 30, 1), posted(1773, 2, 2), posted(1774, 13, 3)]
    assert puzzles(days)[1:] == [1773, 1774]


def test_another_channels_scores_settle_a_run():
    scores = [{1: 2 + day % 4, 2: 6 - day % 3} for day in range(8)]
    titled = [posted(1800 + n, 9, n + 1, title=1800 + n, scores=s) for n, s in enumerate(scores)]
    bare = [posted(1800 + n, 30, n + 9, channel=2, scores=s) for n, s in enumerate(scores)]
    assert dates(titled + bare) == [Dating(1800 + day, True) for day in range(8)] * 2


def test_files_that_mix_channels_do_not_push_each_other_along():
    days = range(1800, 1820)
    mixed = [posted(day, 8 + n, day - 1790 + n, channel=None) for day in days for n in (0, 1)]
    assert puzzles(mixed) == [day for day in days for _ in (0, 1)]


@pytest.mark.parametrize("habit", ONE_ZONE)
@pytest.mark.parametrize(("titles", "pastes"), [(0, 0), (0.3, 0), (0, 0.2)])
def test_a_year_in_any_zone(habit, titles, pastes):
    for offset in (-12, -8, -3, 0, 5.5, 10, 14):
        year = simulate_year(random.Random(offset), offset, habit, titles=titles, pastes=pastes)
        zone = None if titles or pastes else timezone(timedelta(hours=offset))
        assert puzzles(year.summaries, year.pasted, zone) == year.puzzles


@pytest.mark.parametrize("habit", HABITS)
def test_with_text_alone_and_no_zone_what_is_certain_is_right_in_any_order(habit):
    for offset in range(-12, 15, 2):
        rng = random.Random(offset)
        year = simulate_year(rng, offset, habit)
        found = dates(year.summaries)
        assert all(d.puzzle == p for d, p in zip(found, year.puzzles, strict=True) if d.certain)
        order = rng.sample(range(len(found)), len(found))
        assert dates([year.summaries[n] for n in order]) == [found[n] for n in order]
