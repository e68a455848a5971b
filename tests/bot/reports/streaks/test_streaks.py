import json
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.model.errors import UserError
from bot.model.record import Player, Result
from bot.reports.reply import Section
from bot.reports.streaks.streaks import streaks_report
from stats.wordle.puzzles import opens_at
from tests.support.records import make_record, real_record

TODAY = 1200
NOW = opens_at(TODAY) + timedelta(hours=26)  # midday in UTC, when 1200 and 1201 are live


def games(*recent, last=TODAY, usual=(3, 4, 4, 5)):
    """Return 200 ordinary games and then `recent`, ending at puzzle `last`."""
    scores = [*usual * (200 // len(usual)), *recent]
    return dict(enumerate(scores, last + 1 - len(scores)))


def words(reply):
    sections = [block for block in reply.blocks if isinstance(block, Section)]
    return "\n".join(f"{each.heading}\n" + "\n".join(each.lines) for each in sections)


def current_birdies(record):
    return streaks_report(record, NOW).data["players"][0]["current"].get("birdie", {}).get("length")


def test_the_real_group():
    reply = streaks_report(real_record(), opens_at(1400))
    assert reply.data["streaks"]["birdie"] == {
        "probability": pytest.approx(1020 / 3092),
        "group": {"rule": 12, "exact": 12},
        "individual": {"rule": 11, "exact": 11},
    }
    assert reply.data["reference_rates"] == ["ace"]
    assert reply.data["flagged"] == []
    assert "Too few holes-in-one" in words(reply)
    assert "p002: 1 made, 0.65 expected" in words(reply)


def test_a_flag_names_the_streak_once_and_accuses_nobody():
    record = make_record({"Ann": games(*[1] * 7), "Bo": games()})
    reply = streaks_report(record, NOW)
    first = reply.data["flagged"][0]
    assert (first["player"], first["kind"], first["length"]) == ("Ann", "ace", 7)
    assert (first["first_puzzle"], first["p_value"] < 0.01) == (TODAY - 6, True)
    assert [each["kind"] for each in reply.data["flagged"]] == ["ace", "eagle"]
    assert len(reply.blocks[0].lines) == 2
    assert "not an accusation" in words(reply)
    assert "a shorter streak can be flagged" in words(reply)
    assert reply.chart.draw().startswith(b"\x89PNG")
    assert streaks_report(record, NOW, player=record.find("Bo")).data["flagged"] == []


def test_a_strong_player_past_a_threshold_is_said_to_be_within_reach():
    others = {name: games() for name in "BCDEFG"}
    record = make_record({"Ann": games(*[3] * 14, usual=(3, 3, 3, 4, 4)), **others})
    reply = streaks_report(record, NOW)
    assert reply.data["flagged"] == []
    assert "within reach\nAnn, 14 birdies: past the group threshold." in words(reply)


def test_the_solo_threshold_is_for_the_players_own_games():
    record = make_record({"Ann": games(), "Bo": {TODAY: 4}})
    solo = [
        streaks_report(record, NOW, player=player).data["streaks"]["birdie"]["individual"]["rule"]
        for player in (None, *record.players)
    ]
    assert solo == [8, 8, 4]


def test_the_groups_alpha_is_the_default():
    record = make_record({"Ann": games(*[3] * 7)}, alpha=0.2)
    assert streaks_report(record, NOW).data["flagged"]
    assert not streaks_report(record, NOW, alpha=0.01).data["flagged"]


@pytest.mark.parametrize(("last", "length"), [(TODAY, 3), (TODAY - 1, 3), (TODAY - 2, None)])
def test_a_current_streak_lasts_until_a_puzzle_closes_unplayed(last, length):
    assert current_birdies(make_record({"Ann": games(3, 2, 3, last=last)})) == length


def test_a_late_result_ends_a_streak_and_a_spoiled_day_does_not():
    results = [Result(puzzle, 3, late=puzzle == 1198) for puzzle in range(1196, 1201)]
    assert current_birdies(make_record({"Ann": results})) == 2
    assert current_birdies(make_record({"Ann": results}, spoiled={1198})) == 4


def test_results_that_may_be_several_peoples_are_not_tested():
    record = make_record({"Ann": games(), "Unknown": games(1, 1, 1)})
    unknown = Player(2, "Unknown", "unknown:1")
    record = replace(record, players=(record.players[0], unknown))
    data = streaks_report(record, NOW).data
    assert (data["flagged"], data["games"]) == ([], 200)
    with pytest.raises(UserError, match="several people"):
        streaks_report(record, NOW, player=unknown)


@pytest.mark.parametrize(("last", "explained"), [(1688, False), (1689, True)])
def test_repeated_answers_are_explained_where_they_matter(last, explained):
    reply = streaks_report(make_record({"Ann": {last: 4}}), opens_at(1700))
    assert ("stays at 1 in 620" in words(reply)) == explained


@pytest.mark.parametrize("played", [{}, {"Ann": [Result(5, 3, late=True)]}])
def test_no_games(played):
    reply = streaks_report(make_record(played), NOW)
    assert "No streaks yet" in words(reply)
    data = json.loads(json.dumps(reply.data, allow_nan=False))
    assert data["streaks"]["ace"]["group"] == {"rule": None, "exact": None}


def test_a_record_of_nothing_but_birdies_has_no_threshold_and_still_a_chart():
    reply = streaks_report(make_record({"$x^$": games(usual=(3,))}), NOW)
    assert "A dash means" in words(reply)
    assert reply.data["flagged"][0]["length"] == 200
    assert reply.chart.draw().startswith(b"\x89PNG")
