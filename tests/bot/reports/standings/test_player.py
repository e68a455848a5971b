from datetime import timedelta

import pytest

from bot.model.record import Result
from bot.reports.standings.player import player_stats
from stats.wordle.puzzles import opens_at
from tests.support.records import make_record, real_record


def stats(record, name="Ann", today=104):
    now = opens_at(today) + timedelta(hours=20)
    return player_stats(record, now=now, player=record.find(name))


def test_rates_are_of_the_exact_score_beside_the_groups():
    reply = stats(make_record({"Ann": {101: 3, 102: 2, 103: 7, 104: 3}, "Bob": {104: 4}}))
    assert (reply.data["games"], reply.data["average"]) == (4, 3.75)
    assert reply.data["rates"] == {"birdie": 0.5, "eagle": 0.25, "ace": 0}
    assert reply.data["distribution"]["X"] == 1
    assert reply.blocks[1].lines[0] == "Birdies: 2, or 50% (range 15–85%; group 40%)"
    assert reply.data["strokes_gained"] > 0


def test_a_late_result_counts_in_totals_but_joins_no_streak():
    games = [Result(101, 3), Result(102, 3, late=True), Result(103, 3), Result(104, 2)]
    data = stats(make_record({"Ann": games})).data
    assert (data["games"], data["late"], data["counts"]["birdie"]) == (4, 1, 3)
    assert data["streaks"]["birdie"] == {"current": 2, "best": 2}


def test_only_late_results():
    data = stats(make_record({"Ann": [Result(5, 3, late=True)]})).data
    assert (data["games"], data["strokes_gained"], data["handicap"]) == (1, None, 0)


@pytest.mark.parametrize(("today", "current"), [(104, 2), (105, 2), (106, 2), (107, 0)])
def test_a_streak_lasts_until_a_missed_puzzle_closes(today, current):
    record = make_record({"Ann": {99: 4, 100: 6, 101: 5, 102: 7, 103: 6, 104: 3}})
    assert stats(record, today=today).data["streaks"]["solved"] == {"current": current, "best": 3}


def test_the_real_group():
    data = stats(real_record(), "p001", today=1400).data
    assert (data["games"], round(data["average"], 4)) == (1027, 4.0234)
    assert data["group"]["rates"] == {"birdie": 855 / 3092, "eagle": 164 / 3092, "ace": 1 / 3092}
