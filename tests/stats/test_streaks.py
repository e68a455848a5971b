import numpy as np
import pytest

from benchmarks.accuracy.streaks import HONEST, false_alarms
from stats.rates import Kind
from stats.runs import Run
from stats.streaks import EASY_DAY_REACH, EVERYDAY_REACH, StreakTest
from tests.support.records import real_record


def articles_group(planted):
    """Ten players, 200 days and the article's rates, with no long run but the planted one."""
    table = np.full((10, 200), 4, dtype=np.int8)
    table[0, 100 : 100 + len(planted)] = planted
    spare = [(row, day) for row in range(1, 10) for day in range(200) if (row + day) % 2]
    places = iter(np.random.default_rng(1).permutation(spare))
    for score, total in ((1, 1), (2, 50), (3, 800)):
        for _ in range(total - planted.count(score)):
            table[tuple(next(places))] = score
    return table


def flags(table, alpha=0.01):
    found = StreakTest(table, alpha=alpha).flagged()
    return [(each.player, each.kind, each.run.length) for each in found]


@pytest.mark.parametrize(("kind", "length"), [(Kind.BIRDIE, 15), (Kind.EAGLE, 4), (Kind.ACE, 2)])
def test_the_articles_lengths_are_flagged_and_one_less_is_not(kind, length):
    assert flags(articles_group([kind.score] * length)) == [(0, kind, length)]
    assert flags(articles_group([kind.score] * (length - 1))) == []


def test_the_p_value_covers_all_players_and_three_kinds():
    test = StreakTest(articles_group([3] * 15), alpha=0.01)
    assert test.flagged()[0].p_value == pytest.approx(3 * 0.0029067)
    assert [test.thresholds(kind) for kind in Kind] == [(15, 14), (4, 4), (2, 2)]
    assert [test.thresholds(kind, 0) for kind in Kind] == [(12, 11), (3, 3), (2, 2)]


def test_the_p_value_allows_for_asking_every_day():
    def allowance(days):
        table = np.resize([3, 4, 4], (10, days))
        table[0, :16] = [3] * 15 + [4]
        streak = StreakTest(table, alpha=0.01).weigh(0, Kind.BIRDIE, Run(0, 15))
        return streak.p_value / streak.group_chance

    assert allowance(50) > 3 * 4
    assert [allowance(days) for days in (200, 400)] == pytest.approx([3, 6])


def test_a_larger_alpha_flags_more():
    assert flags(articles_group([3] * 14), alpha=0.05) == [(0, Kind.BIRDIE, 14)]


def test_a_missed_day_ends_a_streak():
    assert flags(articles_group([3] * 10 + [0] + [3] * 10)) == []


@pytest.mark.parametrize(("eagles", "probability"), [(4, 0.0255), (5, 0.05)])
def test_fewer_than_five_instances_use_the_reference_rate(eagles, probability):
    test = StreakTest([[2] * eagles + [4] * (100 - eagles)], alpha=0.01)
    assert test.probability(Kind.EAGLE) == pytest.approx(probability)
    assert test.uses_reference(Kind.EAGLE) == (eagles < 5)


def test_a_strong_player_is_judged_at_their_own_rate():
    table = articles_group([3] * 17)
    table[0, :95] = np.resize([3, 3, 4], 95)
    table[0, 120:] = np.resize([3, 4, 3], 80)
    streak = StreakTest(table, alpha=0.01).weigh(0, Kind.BIRDIE, Run(100, 17))
    assert streak.probability == pytest.approx((64 + 53) / (200 - 17 - 2))
    assert not streak.flagged


def test_a_newcomer_may_be_an_expert():
    table = np.full((10, 200), 4, dtype=np.int8)
    table[:, ::5] = 3
    table[0] = [0] * 188 + [3] * 12
    assert flags(table) == []


@pytest.mark.parametrize(("score", "length"), [(3, 25), (2, 7)])
def test_days_that_were_easy_for_everyone_are_allowed_for(score, length):
    table = articles_group([score] * length)
    assert flags(table)
    table[:, 100 : 100 + length] = score
    assert flags(table) == []


@pytest.mark.parametrize("fakers", [1, 3, 10])
def test_a_fakers_aces_do_not_excuse_themselves(fakers):
    table = articles_group([1, 1])
    table[:fakers, :90:2] = 1
    table[:fakers, 99:103] = [4, 1, 1, 4]
    assert {(faker, Kind.ACE, 2) for faker in range(fakers)} <= set(flags(table))


@pytest.mark.parametrize("kind", Kind)
def test_a_perfect_record_is_flagged_though_its_rate_is_one(kind):
    test = StreakTest([[kind.score] * 40], alpha=0.01)
    assert test.thresholds(kind) == (None, None)
    assert (test.flagged()[0].kind, test.flagged()[0].probability) == (kind, EVERYDAY_REACH[kind])


def test_no_probability_passes_the_reach_of_honest_play():
    test = StreakTest(np.ones((10, 30), dtype=np.int8), alpha=0.01)
    assert {each.kind: each.probability for each in test.flagged()} == {
        kind: EASY_DAY_REACH[kind] for kind in (Kind.EAGLE, Kind.ACE)
    }


@pytest.mark.parametrize("table", [np.zeros((0, 0)), np.zeros((3, 0)), [[0, 0]], [[1]], [[2, 2]]])
def test_next_to_no_games_flag_nothing(table):
    assert flags(table) == []


def test_at_most_one_honest_group_in_a_hundred_has_a_flag():
    assert false_alarms(HONEST["Ten unequal players, 200 days"], groups=400).share <= 0.01


def test_the_real_group_has_no_flag():
    assert flags(real_record().scores().table) == []
