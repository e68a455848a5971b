"""From a slash command leaving the stand-in to its whole reply arriving there."""

import tracemalloc
from contextlib import closing

import numpy as np

from benchmarks.speed.groups import fill, fill_answers
from bot.store.groups import server_group
from bot.store.migrate import open_database
from bot.store.results.load import load_record
from tests.support.standin.process import BotProcess, until
from tests.support.standin.server import StandIn

COMMANDS = [
    ("leaderboard", {}),
    ("leaderboard", {"period": "all", "by": "strokes"}),
    *((name, {}) for name in ("stats", "streaks", "check", "versus", "golf", "today", "odds")),
    ("word", {"word": "jazzy"}),
    ("opener", {}),
    ("opener", {"words": "adieu crane"}),
    ("privacy", {"action": "export"}),
    ("help", {}),
    ("admin settings", {}),
]
GROUPS = [
    (10, 1000, False, 40),
    (10, 1000, True, 40),
    (20, 1500, False, 8),
    (200, 1500, False, 8),
    (200, 1500, True, 8),
]
"""Players, days, whether they play in the app, and how often each command is asked."""


async def reply_time(discord, channel, command, options):
    question = discord.ask(channel, 1, command, **options)
    await until(lambda: question.answer)
    assert "went wrong" not in question.text, command
    return question.answered_at - question.asked_at, "chart.png" in question.text


def memory_to_load(database, guild_id):
    tracemalloc.start()
    load_record(database, server_group(database, guild_id, "").id)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


async def measure(folder):
    url = f"sqlite:///{folder / 'birdie.db'}"
    async with StandIn() as discord:
        channels = [discord.add_channel() for _ in GROUPS]
        with closing(open_database(url)) as database:
            fill_answers(database)
            for channel, (players, days, app, _) in zip(channels, GROUPS, strict=True):
                fill(database, channel.guild_id, players, days, app=app)
            small, large = (memory_to_load(database, each.guild_id) for each in channels[2:4])
        bot = await BotProcess(discord.port, url, folder / "log", prepare=None).ready()
        labels = (f"{players}x{days}{' app' * app}" for players, days, app, _ in GROUPS)
        print(f"{'p95 in ms':32}", *(f"{label:>12}" for label in labels), "  10x data")
        for command, options in COMMANDS:
            row = []
            for channel, (*_, repeats) in zip(channels, GROUPS, strict=True):
                row.append(
                    [await reply_time(discord, channel, command, options) for _ in range(repeats)]
                )
            times = [[seconds for seconds, _ in cell] for cell in row]
            name = " ".join([command, *options.values()]) + " (chart)" * row[0][0][1]
            cells = (f"{1000 * np.percentile(each, 95):12.0f}" for each in times)
            growth = np.median(times[3]) / np.median(times[2])
            print(f"{name:32}", *cells, f"{growth:9.1f}x", flush=True)
        print(f"Memory to load a record: {small / 1e6:.1f} MB; with 10x data {large / small:.1f}x")
        print(f"Peak memory of the bot: {bot.peak_megabytes():.0f} MB")
        bot.kill()
