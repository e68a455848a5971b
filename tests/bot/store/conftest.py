"""Every test of the store runs on SQLite and, where there is a server, on PostgreSQL."""

import io
from datetime import timedelta

import pytest

from bot.games.chat import read_message
from bot.model.facts import Person
from bot.model.message import WORDLE_APP_ID, Message
from bot.store.admin.exporting import export_group
from bot.store.groups import create_group
from bot.store.recording.recorder import record_facts
from stats.wordle.puzzles import opens_at
from tests.support.postgres import scratch_url
from tests.support.records import load_record

DAY = 1500
NOW = opens_at(DAY + 400)
ANN, BOB = Person.discord(1, "Ann"), Person.discord(2, "Bob")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, database_url):
    if request.param == "sqlite":
        yield database_url
    else:
        with scratch_url() as url:
            yield url


def hour(hours, day=DAY):
    """A time counted from the puzzle's opening. It closes at 50."""
    return opens_at(day) + timedelta(hours=hours)


def said(who, text, at, *, edited=None, message_id=None, **more):
    """Return the facts in a message posted at an hour. Its id follows from the hour."""
    message_id = message_id or 10_000 + int(at * 10)
    edited_at = None if edited is None else hour(edited)
    return read_message(Message(who, text, hour(at), edited_at, message_id, 5, **more))


def summary(lines, *, day=DAY, edited=None, mentions=()):
    """Return the facts in the app's summary of a day, dated by its picture."""
    text = (
        f"**Your group is on a {day - 1000} day streak!** 🔥 Here are yesterday's results:\n{lines}"
    )
    app = Person.discord(WORDLE_APP_ID)
    facts = read_message(
        Message(app, text, hour(48, day), edited and hour(edited, day), day, 5, True, mentions)
    )
    return [fact._replace(title=day) if hasattr(fact, "title") else fact for fact in facts]


class Book:
    """One group's record."""

    def __init__(self, database, name="Club"):
        self.database = database
        with database.write() as connection:
            self.id = create_group(connection, name)

    def add(self, *batches):
        for facts in batches:
            record_facts(self.database, self.id, facts if isinstance(facts, list) else [facts], NOW)
        return self

    def record(self):
        return load_record(self.database, self.id)

    def results(self):
        record = self.record()
        return {player.key: record.results(player) for player in record.players}

    def scores(self):
        return {key: {r.puzzle: r.score for r in found} for key, found in self.results().items()}

    def only(self):
        ((result,),) = self.results().values()
        return result

    def csv(self):
        export_group(self.database, self.id, out := io.StringIO())
        return out.getvalue()


@pytest.fixture
def book(database):
    return Book(database)
