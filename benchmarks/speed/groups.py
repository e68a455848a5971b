"""Generated groups to measure with."""

import random
from datetime import timedelta
from functools import cache

import numpy as np
from discord.utils import time_snowflake

from bot.games.registry import GAMES
from bot.model.facts import Person, Report, Source, Summary, SummaryLine
from bot.store.answers import save_answers
from bot.store.groups import server_group
from bot.store.recording.recorder import record_facts
from stats.check.players import CASUAL, Simulator
from stats.wordle.feedback import feedback
from stats.wordle.puzzles import grid_score, opens_at, puzzle_on
from stats.wordle.wordlists import answer_pool
from tests.support.standin.world import now

OTHER_GAME_DAYS = 100
_WORDS = random.Random(0).sample(answer_pool(), len(answer_pool()))
_PLAYER = Simulator(CASUAL)


def answer_to(puzzle):
    return _WORDS[puzzle % len(_WORDS)]


REVIEWED_DAY = puzzle_on(now().date()) - 4
REVIEWED_WORDS = "slate", "chunk", answer_to(REVIEWED_DAY)
"""Everyone played these that day, so that anyone can ask for a review."""


@cache
def _grids(puzzle):
    if puzzle == REVIEWED_DAY:
        return ["/".join(feedback(word, answer_to(puzzle)) for word in REVIEWED_WORDS)] * 200
    rng = np.random.default_rng(puzzle)
    return [_PLAYER.play(answer_to(puzzle), rng) for _ in range(200)]


def days_of(players, days):
    """Yield each puzzle up to yesterday's, with a grid for every player."""
    today = puzzle_on(now().date())
    for puzzle in range(today - days, today):
        yield puzzle, _grids(puzzle)[:players]


def fill(database, guild_id, players, days, app=False):
    """Store a history of pasted shares or of the app's summaries, and half of today's games."""
    people = [Person.discord(number, f"Player {number}") for number in range(1, players + 1)]
    today, rng = puzzle_on(now().date()), random.Random(0)

    def shared(number, puzzle, score, at, **more):
        message_id = time_snowflake(at) + number
        return Report(people[number], puzzle, score, message_id=message_id, posted_at=at, **more)

    def facts():
        for streak, (puzzle, grids) in enumerate(days_of(players, days), 1):
            at = opens_at(puzzle) + timedelta(hours=38 if app else 20)
            scores = list(map(grid_score, grids))
            if app:
                lines = tuple(map(SummaryLine, people, scores, grids))
                yield Summary(lines, at, streak, puzzle, 1, time_snowflake(at))
            else:
                for number, grid in enumerate(grids):
                    yield shared(number, puzzle, scores[number], at, hard=False, grid=grid)
            if puzzle >= today - OTHER_GAME_DAYS:
                for number in range(players):
                    score = rng.choice(GAMES["connections"].scoring.scores)
                    later = at + timedelta(minutes=1)
                    yield shared(number, puzzle, score, later, game="connections")
        source = Source.APP if app else Source.MEMBER
        for number, grid in enumerate(_grids(today)[: players // 2]):
            yield shared(number, today, grid_score(grid), now(), grid=grid, source=source)

    record_facts(database, server_group(database, guild_id, "Club").id, facts(), now())


def fill_answers(database):
    puzzles = range(puzzle_on(now().date()))
    save_answers(database, {puzzle: answer_to(puzzle) for puzzle in puzzles}, now())
