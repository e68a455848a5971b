import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import answers as feed
from bot.files.answers import fetch_answers, parse_reply, read_answers
from bot.model.errors import UserError
from stats.wordle.puzzles import closes_at, puzzle_on
from tests.support.feed import HANG, reply_for, serve_feed, word_for
from tests.support.records import shared


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0)
    with serve_feed() as server:
        yield server


async def fetch(url, now, known=()):
    return {puzzle: word async for puzzle, word in fetch_answers(url, known, now)}


async def test_only_missing_closed_puzzles_are_asked_for(server):
    words = await fetch(server.url, closes_at(5) - timedelta(seconds=1), known={2})
    assert server.asked == [4, 3, 1, 0]
    assert words == {puzzle: word_for(puzzle) for puzzle in (0, 1, 3, 4)}


async def test_requests_are_paced(server, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append((len(server.asked), seconds))

    monkeypatch.setattr(feed, "PAUSE_SECONDS", 1)
    monkeypatch.setattr(feed.asyncio, "sleep", sleep)
    await fetch(server.url, closes_at(2))
    assert [pause for pause in pauses if pause[1]] == [(1, 1), (2, 1)]


FAULTS = {
    "unknown date": (200, b'{"status":"ERROR","errors":["Not Found"],"results":[]}'),
    "server error": (503, b""),
    "web page": (200, b"<html>\xff"),
    "another day": (200, reply_for(9)),
    "another number": (200, reply_for(1, days_since_launch=2)),
    "not a word": (200, reply_for(1, solution="@here")),
    "too long": (200, reply_for(1, editor="x" * 20_000)),
    "too deep": (200, b"[" * 9_000),
    "time-out": HANG,
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_bad_reply_costs_that_day_alone(server, monkeypatch, fault):
    if fault == "time-out":
        monkeypatch.setattr(feed, "TIMEOUT_SECONDS", 0.5)
    server.faults[1] = FAULTS[fault]
    assert set(await fetch(server.url, closes_at(2))) == {0, 2}


async def test_a_failing_feed_is_left_alone(server):
    server.faults = dict.fromkeys(range(100), (429, b""))
    assert await fetch(server.url, closes_at(99)) == {}
    assert len(server.asked) == feed.MOST_FAILURES_IN_A_ROW


async def test_a_vanished_feed_or_a_mistyped_address_is_harmless(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0)
    with serve_feed() as gone:
        pass
    assert await fetch(gone.url, closes_at(9)) == {}
    assert await fetch("no address", closes_at(9)) == {}


def test_real_replies():
    for line in shared("data/nyt_replies.jsonl").read_bytes().splitlines():
        reply = json.loads(line)
        puzzle = puzzle_on(date.fromisoformat(reply["print_date"]))
        assert parse_reply(line, puzzle) == reply["solution"]


@given(
    st.sampled_from(["solution", "print_date", "days_since_launch"]),
    st.none() | st.integers(8) | st.text("1é \n") | st.lists(st.text()),
)
def test_a_reply_with_any_part_wrong_is_refused(key, value):
    with pytest.raises(ValueError, match="no answer"):
        parse_reply(reply_for(7, **{key: value}), 7)


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text("My list\n\nWord;Puzzle\nCIGAR ;0\n;1\nshine;#1,234\ncigar;0.0\n")
    assert read_answers(path) == {0: "cigar", 1234: "shine"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("puzzle,word\n1,cigars", "Line 2 .* five letters"),
        ("puzzle,word\none,cigar", "Line 2 .* puzzle number"),
        ("puzzle,word\n1,cigar\n1,rebut", "Line 3 .* already has another word"),
        ("puzzle,date,word\n1,2021-06-19,cigar", "Puzzle 1 was on 2021-06-20"),
        ("0,cigar", "needs a header"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "answers.csv"
    path.write_text(text)
    with pytest.raises(UserError, match=cause):
        read_answers(path)
