from datetime import UTC, datetime

import pytest

from stats.wordle.puzzles import puzzle_on
from tests.support import asking
from tests.support.records import make_record

NOW = datetime(2026, 3, 31, 18, tzinfo=UTC)
TODAY = puzzle_on(NOW.date())
MONTH = range(TODAY - 30, TODAY + 1)


def days(*scores):
    """Return scores that end today, with None for a day not played."""
    first = TODAY - len(scores) + 1
    return {day: score for day, score in enumerate(scores, first) if score is not None}


@pytest.fixture
def ask(database):
    """Ask about games given as `connections={name: {day: score}}`."""

    def ask(question, *, wordle=None, off=(), spoiled=(), **others):
        record = make_record(wordle or {}, others=others, games_off=frozenset(off), spoiled=spoiled)
        return asking.ask(question, record, database, NOW)

    return ask


def data(reply):
    return reply.data() if callable(reply.data) else reply.data


def order(reply):
    return [row["player"] for row in data(reply)["rows"] if row["place"]]
