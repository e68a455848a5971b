"""Midnight: 1,000 servers post 10,000 shares in 50 s, amid commands and a backfill."""

import asyncio
import logging
import random
import re
import time
from contextlib import closing
from datetime import timedelta

import numpy as np
from sqlalchemy import func, select

from benchmarks.speed.groups import fill, fill_answers
from benchmarks.speed.replies import COMMANDS
from bot.discord_app.client import Birdie
from bot.store.migrate import open_database
from bot.store.tables import reports
from stats.wordle.puzzles import puzzle_on
from tests.process.conftest import stored
from tests.support.postgres import scratch_url
from tests.support.records import share
from tests.support.standin.process import BotProcess, until
from tests.support.standin.server import StandIn
from tests.support.standin.world import now

SERVERS, SHARES, PER_SECOND = 1_000, 10_000, 200
WITH_HISTORY, BACKFILLED_DAYS, BACKFILLED_PLAYERS = 20, 1_500, 20
FLOODER = 10


def watch_the_loop():
    """Runs in the bot's process: log each new longest wait for the event loop."""
    original = Birdie.on_ready

    async def watch():
        longest = 0.0
        while True:
            start = time.monotonic()
            await asyncio.sleep(0.01)
            if (stall := time.monotonic() - start - 0.01) > longest:
                logging.getLogger("bot").info("stall %.4f", longest := stall)

    async def on_ready(self):
        self.spawn(watch())
        await original(self)

    Birdie.on_ready = on_ready


def add_past(discord, channel):
    past = {}
    for days_ago in range(3, BACKFILLED_DAYS + 3):
        at = now() - timedelta(days=days_ago)
        for member in range(100, 100 + BACKFILLED_PLAYERS):
            discord.add_message(channel, member, share(puzzle_on(at.date()), 4), at=at)
            past[channel.guild_id, member, puzzle_on(at.date())] = 4
    return past


async def run(folder, url, shards):
    rng, today = random.Random(0), puzzle_on(now().date())
    async with StandIn() as discord:
        channels = [discord.add_channel() for _ in range(SERVERS)]
        with closing(open_database(url)) as database:
            fill_answers(database)
            for channel in channels[:WITH_HISTORY]:
                fill(database, channel.guild_id, 10, 1000)
            expected = stored(database) | add_past(discord, channels[-1])
        bots = [
            BotProcess(discord.port, url, folder / f"log{number}", prepare=watch_the_loop, **shard)
            for number, shard in enumerate(shards)
        ]
        for bot in bots:
            await bot.ready()

        asked = [discord.ask(channels[-1], 1, "admin backfill")]
        flood = []
        posts = [(channel, member) for channel in channels for member in range(1, 11)]
        rng.shuffle(posts)
        start = time.monotonic()
        for number, (channel, member) in enumerate(posts[:SHARES]):
            await asyncio.sleep(max(0, start + number / PER_SECOND - time.monotonic()))
            expected[channel.guild_id, member, today] = score = rng.randint(2, 7)
            discord.post(channel, member, share(today, score))
            if number % (PER_SECOND // 2) == 0:
                command, options = rng.choice(COMMANDS)
                asked.append(
                    discord.ask(
                        rng.choice(channels[:WITH_HISTORY]), rng.randint(1, 9), command, **options
                    )
                )
            if number % (PER_SECOND // 5) == 0:
                flood.append(discord.ask(channels[0], FLOODER, "check"))
        sent = time.monotonic()

        with closing(open_database(url)) as database:

            def rows():
                with database.read() as connection:
                    return connection.scalar(select(func.count()).select_from(reports))

            await until(lambda: rows() >= len(expected), patience=300)
            lag = time.monotonic() - sent
            await until(lambda: all(each.answer for each in asked + flood), patience=300)
            peaks = [bot.peak_megabytes() for bot in bots]
            for bot in bots:
                bot.kill()
            wrong = len(stored(database).items() ^ expected.items())
            doubled = rows() - len(expected)

    waits = [each.acknowledged_at - each.asked_at for each in asked + flood]
    replies = [each.answered_at - each.asked_at for each in asked]
    logs = "".join(bot.log for bot in bots)
    print(f"{SHARES:,} shares sent in {sent - start:.1f} s; all stored {lag:.1f} s later")
    print(f"Lost or wrong: {wrong}. Doubled: {doubled}. Errors logged: {logs.count(' ERROR ')}")
    print(f"Slowest acknowledgement of {len(waits)} interactions: {1000 * max(waits):.0f} ms")
    print(f"Others' replies: median {np.median(replies):.2f} s, slowest {max(replies):.2f} s")
    stall = max(map(float, re.findall(r"stall (.*)", logs)))
    print(f"Longest stall of the event loop: {1000 * stall:.0f} ms")
    print(f"Peak memory: {', '.join(f'{peak:.0f} MB' for peak in peaks)}")
    print(f"Reactions sent by then: {discord.requests['_react']:,}")


async def on_sqlite(folder):
    await run(folder, f"sqlite:///{folder / 'birdie.db'}", [{}])


async def on_postgres(folder):
    with scratch_url() as url:
        await run(
            folder, url, [{"BIRDIE_SHARD_COUNT": "2", "BIRDIE_SHARD_IDS": each} for each in "01"]
        )
