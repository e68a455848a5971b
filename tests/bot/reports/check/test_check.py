import json
from dataclasses import replace

import pytest

from bot.files.answers import read_answers
from bot.model.errors import UserError
from bot.model.facts import Oddity
from bot.model.record import Result
from bot.reports.check.check import check_report
from bot.reports.reply import Section
from stats.check.players import SOLVER
from tests.stats.check.games import honest, peeking, results
from tests.support.records import make_record, real_record, shared


def report(record, name=None, answers=None, **options):
    return check_report(record, answers or {}, player=name and record.find(name), **options)


def text(reply):
    sections = [block for block in reply.blocks if isinstance(block, Section)]
    return "\n".join(line for each in sections for line in (each.heading or "", *each.lines))


def verdicts(reply):
    return {row["player"]: row["verdict"] for row in reply.data["players"]}


@pytest.fixture(scope="module")
def club():
    return make_record(
        {
            "Ann": results(honest(300)),
            "Bob": results(peeking(300, share=0.4, rows=[2])),
            "Cy": results(honest(365, style=SOLVER)),
            "Di": {400: 4},
        }
    )


def test_everyone_in_brief(club):
    reply = report(club)
    expected = {"Ann": "human", "Bob": "improbable", "Cy": "solver", "Di": "too_few_games"}
    assert verdicts(reply) == expected
    assert [row[-1] for row in reply.blocks[0].rows] == ["Bob", "Cy", "Ann", "Di"]
    assert json.loads(json.dumps(reply.data, allow_nan=False))["threshold"] == 400


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("Ann", ["All square", "1 in 400", "could not have seen", "Holes-in-one"], "Innocent"),
        (
            "Bob",
            ["friendly word", "For an honest player", "🟩🟩🟩🟩🟩", "Innocent"],
            "not have seen",
        ),
        ("Cy", ["no accusation", "passed it on"], "friendly word"),
        ("Di", ["Too early", "1 game with no grid"], "The odds"),
    ],
)
def test_one_player_in_full(club, name, said, unsaid):
    reply = report(club, name)
    assert [phrase for phrase in said if phrase not in text(reply)] == []
    assert unsaid not in text(reply)
    assert "cheat" not in text(reply).lower()
    assert verdicts(reply) == {name: verdicts(report(club))[name]}


@pytest.mark.parametrize("name", [None, "Bob"])
def test_the_chart_is_drawn_and_described(club, name):
    chart = report(club, name).chart
    assert chart.draw().startswith(b"\x89PNG")
    assert "passes the line for Bob" in chart.alt


def test_alpha_is_the_groups_unless_given():
    games = {"Ann": {1: 1, 2: 4, 3: 1}}
    assert verdicts(report(make_record(games))) == {"Ann": "improbable"}
    assert verdicts(report(make_record(games, alpha=1e-5))) == {"Ann": "too_few_games"}
    assert verdicts(report(make_record(games), alpha=1e-5)) == {"Ann": "too_few_games"}


def test_late_results_and_spoiled_days_do_not_count():
    late = make_record({"Ann": [Result(day, 1, late=True) for day in range(9)]})
    spoiled = make_record({"Ann": {1: 4, 2: 1, 3: 1, 4: 1}}, spoiled={2, 3, 4})
    for record, games in ((late, 0), (spoiled, 1)):
        [row] = report(record, "Ann").data["players"]
        assert (row["games"], row["verdict"]) == (games, "too_few_games")


def test_results_of_unknown_people_are_not_checked():
    record = make_record({"Ann": {1: 4}, "Unknown": dict.fromkeys(range(9), 1)})
    ann, unknown = record.players
    record = replace(record, players=(ann, replace(unknown, key="unknown:1")))
    assert (verdicts(report(record)), report(record).data["threshold"]) == (
        {"Ann": "too_few_games"},
        100,
    )
    with pytest.raises(UserError, match="several people"):
        report(record, "Unknown")


def test_oddities_are_listed_apart_and_name_no_word():
    games = [
        Result(901, 2, grid="GGGGY/GGGGG"),
        Result(902, 2, grid="YYYYY/GGGGG"),
        Result(903, 3, True, "GBBBB/BBBBB/GGGGG"),
        Result(904, 4, oddities=Oddity.GRID_MISMATCH | Oddity.IMPROVED),
        Result(905, 4, oddities=Oddity.DIFFERS_FROM_APP | Oddity.IMPROVED),
    ]
    reply = report(make_record({"Al": {900: 4}, "Ann": games}), "Ann", {902: "fuzzy"})
    assert reply.data["players"][0]["oddities"] == {
        "four_greens_and_a_yellow": [901],
        "no_such_word": [902],
        "lost_green": [903],
        "grid_mismatch": [904],
        "improved": [904, 905],
        "differs_from_app": [905],
    }
    assert verdicts(reply) == {"Ann": "too_few_games"}
    assert "edited for the better: No. 905 and 904" in text(reply)
    assert "fuzzy" not in repr(reply).lower()


def test_an_empty_group_and_a_crowd():
    assert "no results" in text(report(make_record({})))
    crowd = report(make_record({f"P{number}": {1: 4} for number in range(200)}))
    assert len(crowd.blocks[0].rows) == 200
    assert len(crowd.data["players"]) == 200


@pytest.mark.parametrize("grids", [True, False])
def test_nobody_in_the_real_group_is_beyond_human(grids):
    record = real_record()
    if not grids:
        record.rows["grid"] = ""
    reply = report(record, answers=read_answers(shared("data/answers.csv")), alpha=0.5)
    assert set(verdicts(reply).values()) == {"human", "too_few_games"}
    assert not any(row["oddities"] for row in reply.data["players"])
