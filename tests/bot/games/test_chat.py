import json
from datetime import UTC, datetime, timedelta

import pytest

from bot.games.chat import read_message
from bot.model.facts import Edit, Oddity, Person, Report, Sighting, Skipped, Source, Summary
from bot.model.message import WORDLE_APP_ID, Message
from tests.support.records import CASES

APP_CASES = [json.loads(line) for line in (CASES / "app_messages.jsonl").read_text().splitlines()]
NOON = datetime(2025, 6, 18, 12, tzinfo=UTC)
LATER = NOON + timedelta(hours=1)
ANN, BOB = Person.discord(1, "Ann"), Person.discord(2, "Bob")
HEADING = "**Your group is on a 12 day streak!** 🔥 Here are yesterday's results:\n"


def from_app(text, **fields):
    return read_message(Message(Person.discord(WORDLE_APP_ID), text, NOON, from_bot=True, **fields))


def people(lines, **fields):
    (summary,) = from_app(HEADING + lines, **fields)
    return [line.person for line in summary.lines]


@pytest.mark.parametrize("case", APP_CASES, ids=lambda case: case["name"])
def test_reference_cases(case):
    facts = from_app(case["text"], rendered_mentions=case["name"].startswith("dce"))
    if case["kind"] == "playing":
        assert facts == []
        return
    strangers = iter([Person.unknown(1), Person.unknown(2)])

    def person(player):
        if "id" in player:
            return Person.discord(int(player["id"]))
        return next(strangers) if player["name"] == "Unknown" else Person.named(player["name"])

    lines = tuple((person(player), player["guesses"], None) for player in case["players"])
    assert facts == [Summary(lines, NOON, case["streak"])]


def test_a_members_edited_share():
    message = Message(ANN, "Wordle 1,460 1/6*\n\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", NOON, LATER, id=5)
    assert read_message(message) == [
        Report(ANN, 1460, 1, True, None, Oddity.GRID_MISMATCH, Source.MEMBER, 5, NOON, LATER),
        Edit(5, LATER),
    ]
    assert read_message(message._replace(text="never mind")) == [Edit(5, LATER)]


@pytest.mark.parametrize("text", ["Wordle 1,460 3/6", HEADING + "👑 1/6: <@1>"])
def test_other_bots_say_nothing_whatever_their_name(text):
    impostor = Person.discord(9, "Wordle")
    assert read_message(Message(impostor, text, NOON, LATER, id=5, from_bot=True)) == []


def test_the_apps_share_is_the_launchers():
    assert from_app("Wordle 1460 1/6\n🟩🟩🟩🟩🟩", launcher=ANN, id=5) == [
        Report(ANN, 1460, 1, False, "GGGGG", Oddity.NONE, Source.APP, 5, NOON)
    ]


@pytest.mark.parametrize(
    "text", ["", "Wordle 1460 4/6", "Try the Mini!", HEADING, HEADING + "three: <@1>"]
)
def test_what_is_not_understood_is_counted(text):
    assert [type(fact) for fact in from_app(text)] == [Skipped]


def test_a_strange_line_does_not_cost_the_others():
    summary, skipped = from_app(HEADING + "👑 3/6: <@1>\n?/6: <@2>")
    assert summary.lines == ((Person.discord(1), 3, None),)
    assert isinstance(skipped, Skipped)


def test_mentions_bring_their_names():
    assert people("3/6: <@!1> @Bob", mentions=(ANN, BOB)) == [ANN, Person.named("Bob")]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("\\*\\*x\\_y\\*\\*", "**x_y**"),
        ("Ann @ work", "Ann @ work"),
        ("a@b", "a@b"),
        ("@everyone", "@everyone"),
        ("<@1>", "<@1>"),
        ("1/6: me", "1/6: me"),
        ("Ann is playing", "Ann is playing"),
    ],
)
def test_odd_plain_names(written, name):
    assert people(f"3/6: <@2> @{written}", mentions=(BOB,)) == [BOB, Person.named(name)]


@pytest.mark.parametrize("nickname", ["Ann @home", "**Ann**", "a\\_b", "Bob Jr", "Unknown"])
def test_exported_nicknames_are_mapped_back(nickname):
    ann = ANN._replace(name=nickname)
    found = people(f"3/6: @{nickname} @Bob @Cy", mentions=(BOB, ann), rendered_mentions=True)
    assert found == [ann, BOB, Person.named("Cy")]


@pytest.mark.parametrize("mentions", [(), (ANN,), (ANN, Person.discord(3, "Ann"))])
def test_namesakes_are_kept_but_credited_to_nobody(mentions):
    found = people("3/6: @Ann\n4/6: @Ann", mentions=mentions, rendered_mentions=bool(mentions))
    assert found == [Person.unknown(1), Person.unknown(2)]


@pytest.mark.parametrize(
    ("text", "name", "current"),
    [
        ("A\\.N was playing", "A.N", True),
        ("Salt and Pepper is playing", "Salt and Pepper", True),
        ("Wordle 1460 1/6 is playing", "Wordle 1460 1/6", True),
        ("Bob and Ann were playing", "Ann", True),
        ("Bob and 2 others are playing", "Ann", False),
    ],
)
def test_playing_ties_a_name_only_where_it_is_the_launchers(text, name, current):
    seen = Sighting(Person.discord(1, name), NOON, current, in_app=current)
    assert from_app(text, launcher=ANN) == [seen]


def test_an_impossible_id_is_someone_unknown():
    assert people(f"3/6: <@{10**19 - 1}> <@{10**30}>") == [Person.unknown(1), Person.unknown(2)]


def test_the_same_line_twice_drops_no_result():
    assert len(people("3/6: @Ann\n3/6: @Ann")) == 2
