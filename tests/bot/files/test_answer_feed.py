import json
import time
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import answer_feed as feed
from bot.files.answer_feed import fetch_answers, parse_reply
from stats.wordle.puzzles import puzzle_on
from tests.support.feed import HANG, reply_for, serve_feed, word_for
from tests.support.records import shared


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.001)
    with serve_feed() as server:
        yield server


async def fetch(url, wanted):
    return {puzzle: word async for puzzle, word in fetch_answers(url, lambda: wanted)}


async def test_what_is_wanted_is_asked_for_once_and_may_change_on_the_way(server, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 2)
    plans = iter([[9, 8, 7, 6], [1, 9, 7, 6], [6], [6]])
    words = {puzzle: word async for puzzle, word in fetch_answers(server.url, lambda: next(plans))}
    assert server.asked == [9, 8, 1, 7, 6]
    assert words == {puzzle: word_for(puzzle) for puzzle in server.asked}


async def test_requests_are_paced(server, monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.1)
    began = time.monotonic()
    await fetch(server.url, [2, 1, 0])
    assert time.monotonic() - began >= 0.19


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
    assert set(await fetch(server.url, [2, 1, 0])) == {0, 2}


async def test_a_failing_feed_is_left_alone(server):
    server.faults = dict.fromkeys(range(100), (429, b""))
    assert await fetch(server.url, range(100)) == {}
    assert len(server.asked) == feed.MOST_FAILURES_IN_A_ROW


async def test_a_vanished_feed_or_a_mistyped_address_is_harmless(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.001)
    with serve_feed() as gone:
        pass
    assert await fetch(gone.url, range(9)) == {}
    assert await fetch("no address", range(9)) == {}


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
