"""The all-time board by strokes gained, in fields up to the largest that a group may be."""

import random
from contextlib import closing

from benchmarks.speed.bench import Club, heading
from benchmarks.speed.commands import Ask
from benchmarks.speed.replies import milliseconds, running_bot
from bot.model.facts import Person, Report
from bot.store.groups import server_group
from bot.store.migrate import open_database
from bot.store.recording.recorder import record_facts
from stats.wordle.puzzles import puzzle_on
from tests.support.standin.world import now

RESULTS_EACH, DAYS = 30, 365
BOARD = Ask("leaderboard", period="all", by="strokes")


def results_of(club):
    rng, today = random.Random(0), puzzle_on(now().date())
    difficulty = {puzzle: rng.gauss(0, 0.4) for puzzle in range(today - club.days, today)}
    for number in range(1, club.players + 1):
        person, skill = Person.discord(number, f"Player {number}"), rng.gauss(4, 0.3)
        for puzzle in rng.sample(list(difficulty), RESULTS_EACH):
            score = round(rng.gauss(skill + difficulty[puzzle]))
            yield Report(person, puzzle, min(max(score, 1), 7))


async def measure(bench):
    sizes = (250, 1_000) if bench.quick else (2_500, 10_000)
    clubs = [Club((10**9 + players) << 22, players, DAYS, app=False) for players in sizes]
    with closing(open_database(url := f"sqlite:///{bench.folder / 'fields.db'}")) as database:
        for club in clubs:
            group = server_group(database, club.guild_id, "Open")
            record_facts(database, group.id, results_of(club), now())
    async with running_bot(url, clubs, bench.folder) as (bot, ask):
        figures = [(milliseconds(await ask(club, BOARD)), bot.peak_megabytes()) for club in clubs]
    times, peaks = zip(*figures, strict=True)
    heading(f"Players, each with {RESULTS_EACH} results in {DAYS} days", sizes)
    bench.row(f"{BOARD}, ms", times, 1000)
    bench.row("Peak memory of the bot, MB", peaks, 400)
