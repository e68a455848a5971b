import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from bot.model.periods import Period
from bot.model.record import Result
from bot.reports.questions.standings import Measure
from bot.reports.reply import Table
from bot.reports.standings.leaderboard import PAGE_SIZE, leaderboard
from stats.wordle.puzzles import puzzle_on
from tests.support.records import make_record, real_record

NOW = datetime(2024, 4, 15, 2, tzinfo=UTC)  # early on a Monday
TODAY = puzzle_on(date(2024, 4, 15))


def recent(*scores):
    return {TODAY - back: score for back, score in enumerate(scores) if score}


def board(games, **options):
    return leaderboard(make_record(games), now=NOW, **options)


def order(reply):
    return [(row["player"], row["place"]) for row in reply.data["rows"]]


def rows_shown(reply):
    return [row for block in reply.blocks if isinstance(block, Table) for row in block.rows]


def test_ties_share_a_place_and_short_records_come_last():
    games = {"A": recent(4, 7, 4), "B": recent(3, 5, 4), "C": recent(4, 4), "New": recent(2)}
    reply = board(games)
    assert order(reply) == [("B", 1), ("C", 1), ("A", 3), ("New", None)]
    assert reply.blocks[1].rows[0] == ("=1", "4.00", "3", "B")
    assert reply.blocks[2].heading == "Not ranked: needs 2 games"
    assert reply.data["rows"][2]["average"] == 5


def test_one_game_is_enough_on_the_first_day_of_a_week():
    reply = board({"A": recent(4, 2, 2), "B": recent(3)}, period=Period.WEEK)
    assert order(reply) == [("B", 1), ("A", 2)]


def test_the_week_turns_in_the_groups_time_zone():
    record = make_record({"A": recent(0, 2, 2)}, timezone="America/Chicago")
    assert leaderboard(record, now=NOW, period=Period.WEEK).data["rows"][0]["games"] == 2


def test_the_default_period_is_this_month_unless_it_is_empty():
    assert board({"A": {TODAY: 4, 100: 2}}).data["period"] == "month"
    assert board({"A": {100: 2}}).data["period"] == "all"
    assert "No results this week" in board({"A": {100: 2}}, period=Period.WEEK).blocks[0].lines[0]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("birdies", [("A", 1), ("B", 2), ("C", None)]),
        ("eagles", [("A", 1), ("B", None), ("C", None)]),
        ("aces", [("C", 1), ("A", None), ("B", None)]),
        ("wins", [("A", 1), ("B", 1), ("C", 3)]),
        ("games", [("A", 1), ("B", 1), ("C", 3)]),
    ],
)
def test_measures(by, expected):
    games = {"A": recent(2, 2, 2, 5), "B": recent(3, 3, 4, 4), "C": recent(0, 1)}
    games["B"][TODAY - 4], games["A"][TODAY - 4] = 6, 7
    assert order(board(games, by=Measure(by))) == expected


def test_strokes_gained_sees_through_skipping_hard_days():
    games = {
        "Best": recent(*[3, 5] * 40),
        "Twin": recent(*[3, 5] * 40),
        "Picky": recent(*[4, 0] * 40),
    }
    games["Picky"][TODAY] = 3
    assert order(board(games, period=Period.ALL))[0] == ("Picky", 1)
    reply = board(games, period=Period.ALL, by=Measure.STROKES)
    assert order(reply) == [("Best", 1), ("Twin", 1), ("Picky", 3)]
    assert not reply.data["rows"][2]["too_close_to_above"]


def test_says_when_places_are_too_close_to_call():
    reply = board({"A": recent(3, 4, 4), "B": recent(4, 4, 4)}, by=Measure.STROKES)
    assert "too close to call" in reply.blocks[0].lines[0]
    assert [row[0] for row in rows_shown(reply)] == ["1", "≈2"]


def test_says_why_a_board_is_empty():
    assert "two players" in board({"A": recent(3)}, by=Measure.STROKES).blocks[0].lines[0]
    assert board({"A": recent(3)}, by=Measure.ACES).blocks[0].lines == ["No holes-in-one so far."]
    assert "closed" in board({"A": [Result(5, 3, late=True)]}).blocks[0].lines[0]


def test_late_results_and_spoiled_days_do_not_count():
    games = {"A": [Result(TODAY, 4), Result(TODAY - 1, 1), Result(TODAY - 5, 1, late=True)]}
    reply = leaderboard(make_record(games, spoiled={TODAY - 1}), now=NOW)
    assert reply.data["rows"][0]["average"] == 4


def test_an_unknown_player_takes_no_place():
    record = make_record({"A": recent(4), "Unknown": recent(2)})
    players = record.players[0], replace(record.players[1], key="unknown:1")
    reply = leaderboard(replace(record, players=players), now=NOW)
    assert order(reply) == [("A", 1), ("Unknown", None)]


def test_pages_hold_everyone_once_and_fit_a_phone():
    games = {f"A rather long name {n}": recent(*[2 + n % 5] * (1 + n % 4)) for n in range(40)}
    pages = [board(games, page=page) for page in (1, 2, 3)]
    shown = [row for page in pages for row in rows_shown(page)]
    assert [len(rows_shown(page)) for page in pages] == [PAGE_SIZE, PAGE_SIZE, 10]
    assert len({row[-1] for row in shown}) == len(rows_shown(board(games))) == 40
    assert max(len(" ".join(row)) for row in shown) <= 32
    assert board(games, page=99).page == 3


@pytest.mark.parametrize("by", Measure)
@pytest.mark.parametrize(
    "games", [{}, {"A": recent(1)}, {"A": recent(7), "B": recent(7)}, {"A": {1: 3}, "B": {2: 4}}]
)
def test_tiny_groups_give_plain_json(games, by):
    data = json.loads(json.dumps(board(games, by=by).data, allow_nan=False))
    assert [row["games"] for row in data["rows"]] == [1] * len(games)


def test_the_real_group():
    rows = leaderboard(real_record(), now=NOW, period=Period.ALL).data["rows"]
    assert [row["player"] for row in rows if not row["place"]] == ["p007", "p008"]
    first = next(row for row in rows if row["player"] == "p001")
    assert (first["games"], round(first["average"], 4)) == (1027, 4.0234)
