"""Generated groups to measure with."""

import random
from datetime import timedelta
from functools import cache

import numpy as np
from discord.utils import time_snowflake

from bot.model.facts import Person, Report, Summary, SummaryLine
from bot.store.answers import save_answers
from bot.store.groups import server_group
from bot.store.recording.recorder import record_facts
from stats.check.players import CASUAL, Simulator, score_of
from stats.wordle.puzzles import opens_at, puzzle_on
from stats.wordle.wordlists import answer_pool
from tests.support.standin.world import now

WORDS = answer_pool()[::23]


@cache
def _grids():
    player, rng = Simulator(CASUAL), np.random.default_rng(0)
    return {word: [player.play(word, rng) for _ in range(40)] for word in WORDS}


def days_of(players, days):
    """Yield each puzzle up to yesterday's, with a grid for every player."""
    rng, today = random.Random(0), puzzle_on(now().date())
    for puzzle in range(today - days, today):
        yield puzzle, rng.choices(_grids()[WORDS[puzzle % len(WORDS)]], k=players)


def fill(database, guild_id, players, days, *, app=False):
    """Store a history of pasted shares or, with `app`, of the official app's summaries."""
    people = [Person.discord(number, f"Player {number}") for number in range(1, players + 1)]

    def facts():
        for streak, (puzzle, grids) in enumerate(days_of(players, days), 1):
            at = opens_at(puzzle) + timedelta(hours=38 if app else 20)
            lines = [
                SummaryLine(who, score_of(grid), grid)
                for who, grid in zip(people, grids, strict=True)
            ]
            if app:
                yield Summary(tuple(lines), at, streak, puzzle, 1, time_snowflake(at))
                continue
            for number, (who, score, grid) in enumerate(lines):
                yield Report(
                    who,
                    puzzle,
                    score,
                    False,
                    grid,
                    message_id=time_snowflake(at) + number,
                    posted_at=at,
                )

    record_facts(database, server_group(database, guild_id, "Club").id, facts(), now())


def fill_answers(database):
    save_answers(database, {puzzle: WORDS[puzzle % len(WORDS)] for puzzle in range(9999)}, now())
