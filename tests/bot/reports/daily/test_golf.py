import json
from datetime import UTC, datetime, time
from io import BytesIO

import pytest
from PIL import Image

from bot.model.errors import UserError
from bot.model.record import Result
from bot.reports.daily.golf import golf_report
from stats.wordle.puzzles import date_of
from tests.support.records import make_record

TEE = 1800  # the first hole of a round


def noon(puzzle):
    return datetime.combine(date_of(puzzle), time(12), UTC)


def card(scores, first=TEE):
    """Read one score a day from text such as "34-7", where - is not played."""
    return {first + day: int(score) for day, score in enumerate(scores) if score != "-"}


def words(reply):
    lines = [reply.title]
    for block in reply.blocks:
        body = block.lines if hasattr(block, "lines") else map(" ".join, block.rows)
        lines += [block.heading or "", *body]
    return "\n".join(lines)


def totals(games, day, **settings):
    rows = golf_report(make_record(games, **settings), noon(day)).data["rows"]
    return [(row["player"], row["place"], row["to_par"]) for row in rows]


def test_todays_hole_is_missed_only_once_the_groups_day_is_over():
    games = {"Ann": card("43"), "Bob": card("4")}
    assert totals(games, TEE + 1) == [("Ann", 1, -1), ("Bob", 2, 0)]
    assert totals(games, TEE + 2) == [("Ann", 1, -1), ("Bob", 2, 3)]
    assert totals(games, TEE + 1, timezone="Pacific/Kiritimati")[1] == ("Bob", 2, 3)


def test_settings_for_an_x_and_a_missed_day():
    games = {"Ann": card("47"), "Bob": card("4-")}
    assert totals(games, TEE + 2, golf_x=6.5, golf_missed=8) == [("Ann", 1, 2.5), ("Bob", 2, 4)]


def test_spoiled_days_and_early_results_count_for_nobody_and_late_ones_are_missed():
    games = {"Ann": card("1442"), "Bob": [Result(TEE + 1, 2, late=True), Result(TEE + 2, 4)]}
    assert totals(games, TEE + 2, spoiled=[TEE]) == [("Ann", 1, 0), ("Bob", 2, 3)]


def test_a_latecomer_sees_their_own_score_and_a_leaver_is_off_the_card():
    games = {"Ann": card("44444"), "New": card("---33"), "Gone": card("333", TEE - 3)}
    reply = golf_report(make_record(games), noon(TEE + 4))
    assert [(row["player"], row["place"]) for row in reply.data["rows"]] == [
        ("Ann", 1),
        ("New", None),
    ]
    assert "New (-2 for 2 holes)" in words(reply)


def test_older_history_moves_no_round():
    games = {"Ann": card("434", TEE + 5), "Bob": card("5-4", TEE + 5)}
    older = {name: card("4" * 25, TEE - 31) | played for name, played in games.items()}
    assert totals(games, TEE + 7) == totals(older, TEE + 7) == [("Ann", 1, -1), ("Bob", 2, 4)]


def test_the_handicap_is_fixed_before_the_round_and_lets_the_weaker_player_win():
    def rows(ann, bob):
        games = {"Ann": card("3" * 90 + ann, TEE - 90), "Bob": card("5" * 90 + bob, TEE - 90)}
        return golf_report(make_record(games), noon(TEE + 2)).data["rows"]

    ann, bob = rows("333", "444")
    assert (ann["place"], ann["net_place"], bob["place"], bob["net_place"]) == (1, 2, 2, 1)
    assert bob["handicap"] == pytest.approx(1, abs=0.02)
    assert bob["net_to_par"] == -3
    assert rows("111", "777")[1]["handicap"] == bob["handicap"]


def test_past_winners_and_an_earlier_round():
    games = {"Ann": card("3" * 9 + "5" * 9 + "4"), "Bob": card("4" * 19)}
    record = make_record(games, golf_holes=9)
    assert golf_report(record, noon(TEE + 18)).data["past_winners"] == [
        {"first_puzzle": TEE + 9, "players": ["Bob"], "to_par": 0},
        {"first_puzzle": TEE, "players": ["Ann"], "to_par": -9},
    ]
    assert "🏆 Ann (-9)" in words(golf_report(record, noon(TEE + 18), puzzle=TEE + 3))
    with pytest.raises(UserError, match="still to come"):
        golf_report(record, noon(TEE), puzzle=TEE + 1)


def test_a_crowd_is_cut_short_except_in_the_data():
    games = {f"${number}$ 小明 🔥": card("4-7" + str(2 + number % 5)) for number in range(200)}
    reply = golf_report(make_record(games), noon(TEE + 3))
    assert "and 191 others" in words(reply)
    assert len(json.loads(json.dumps(reply.data, allow_nan=False))["rows"]) == 200
    assert Image.open(BytesIO(reply.chart.draw())).height < 1000
