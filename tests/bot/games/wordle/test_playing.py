"""The picture under the official app's "Ann is playing"."""

from datetime import timedelta

import pytest

from bot.games.chat import read_message, wants_picture
from bot.model.facts import Person, Report, Sighting, Source
from bot.model.message import WORDLE_APP_ID, Message
from stats.wordle.puzzles import opens_at
from tests.support.pictures import draw_summary
from tests.support.records import shared

ANN = Person.discord(1, "Ann")
WON = "YBBBB/BGBBB/GGGGG"


def playing(puzzle, text="Ann was playing", **fields):
    began = opens_at(puzzle) + timedelta(hours=20)
    app = Person.discord(WORDLE_APP_ID)
    message = Message(app, text, began, began + timedelta(minutes=3), id=5, launcher=ANN)
    return message._replace(**fields)


def reports(message, png):
    return [fact for fact in read_message(message, png) if not isinstance(fact, Sighting)]


@pytest.mark.parametrize(
    ("name", "scores"), [("1486_X", [7]), ("1807_unfinished", []), ("1832_5", [5]), ("1835_2", [2])]
)
def test_real_pictures(name, scores):
    puzzle = int(name[:4])
    found = reports(playing(puzzle), (shared("cases/playing") / f"{name}.png").read_bytes())
    assert [(report.puzzle, report.score) for report in found] == [(puzzle, s) for s in scores]


def test_every_version_of_a_finished_game_is_the_same_report_and_withdraws_nothing():
    message, png = playing(1900), draw_summary(1900, [WON])
    later = message._replace(edited_at=message.edited_at + timedelta(hours=1))
    report = Report(ANN, 1900, 3, None, WON, source=Source.APP, message_id=5)
    assert reports(message, png) == [report._replace(posted_at=message.posted_at)]
    assert reports(later, png) == reports(message, png)
    assert reports(later._replace(text="Ann and Bob were playing"), png) == []


@pytest.mark.parametrize(
    "png",
    [
        draw_summary(1900, [WON, WON]),
        draw_summary(1900, ["YBBBB/BGBBB"]),
        draw_summary(1900, ["YBBB?/GGGGG"]),
        draw_summary(None, [WON]),
        draw_summary(1800, [WON]),
        b"not a picture",
    ],
    ids=["two", "unfinished", "strange tile", "no title", "another day", "damaged"],
)
def test_nothing_is_guessed(png):
    assert reports(playing(1900), png) == []


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ({}, True),
        ({"text": "Your group is on a 2 day streak! Here are yesterday's results:\n3/6: @A"}, True),
        ({"text": "Ann and Bob are playing"}, False),
        ({"text": "Wordle 1900 3/6"}, False),
        ({"launcher": None}, False),
        ({"author": ANN}, False),
    ],
)
def test_only_useful_pictures_are_fetched(fields, wanted):
    assert wants_picture(playing(1900, **fields)) is wanted
