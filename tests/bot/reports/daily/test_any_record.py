"""Every reply about a day, a round or a year can be sent, whatever the record holds."""

import json
import random
from contextlib import suppress

import pytest

from bot.discord_app.ui.components import view_of
from bot.discord_app.ui.embeds import render
from bot.model.errors import UserError
from bot.model.record import Result
from bot.reports.questions.daily import DayInFull, Golf, GolfView, Recap, Today
from bot.reports.questions.year import GroupYear, PlayerYear
from tests.bot.reports.daily.test_golf import noon
from tests.support.asking import ask
from tests.support.records import make_record


@pytest.mark.parametrize("seed", range(40))
async def test_any_record(database, seed):
    rng = random.Random(seed)
    today = rng.choice([3, 1800, 2022, 2034])
    days, turnout = range(max(0, today - rng.choice([1, 5, 45])), today + 2), rng.random()
    games = {
        name: played
        for name in rng.sample(["Ann", "Bob", "Cat", "Unknown"], rng.randint(0, 4))
        if (
            played := [
                Result(day, rng.randint(1, 7), late=rng.random() < 0.2)
                for day in days
                if rng.random() < turnout
            ]
        )
    }
    spoiled, missed = rng.sample(days, rng.randint(0, 2)), rng.choice([4, 7])
    record = make_record(games, spoiled=spoiled, golf_missed=missed, golf_holes=9)
    day = rng.choice([0, *days])
    questions = [Today(), Today(day), DayInFull(day), Recap(), Recap(day, details=True)]
    questions += [GroupYear(), PlayerYear("Ann"), *(Golf(day, view) for view in GolfView)]
    for question in questions:
        with suppress(UserError):
            reply = ask(question, record, database, noon(today))
            assert render(reply, chart=seed % 4 == 0).embed.description
            view_of(reply.actions)
            json.dumps(reply.data() if callable(reply.data) else reply.data, allow_nan=False)
