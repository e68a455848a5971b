"""Many servers: a first start, a restart after a kill, then midnight's shares amid commands."""

import asyncio
import logging
import random
import re
import time
from contextlib import closing
from datetime import timedelta

import numpy as np
from sqlalchemy import func, select

from benchmarks.speed.commands import ALL_TIME, TODAY, WEEK, Ask
from benchmarks.speed.groups import fill, fill_answers
from benchmarks.speed.replies import milliseconds
from bot.discord_app.client import Birdie
from bot.store.migrate import open_database
from bot.store.tables import groups, players, reports, results
from stats.wordle.puzzles import puzzle_on
from tests.support.postgres import scratch_url
from tests.support.records import share
from tests.support.standin.process import BotProcess, until
from tests.support.standin.server import StandIn
from tests.support.standin.world import now

SECONDS, SHARES_A_SECOND = 50, 200
WITH_HISTORY, BACKFILLED_PLAYERS = 20, 20
FLOODER = 10
_COMMANDS = [TODAY, WEEK, *ALL_TIME, Ask("check"), Ask("word", word="jazzy")]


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


class Rush:
    def __init__(self, bench, discord, database, servers, processes):
        self.bench, self.discord, self.database, self.processes = (
            bench,
            discord,
            database,
            processes,
        )
        self.scale = 10 if bench.quick else 1
        self.channels = [discord.add_channel() for _ in range(servers // self.scale)]
        self.rng, self.today = random.Random(0), puzzle_on(now().date())
        self.expected, self.bots, self.logs = {}, [], ""

    async def run(self):
        fill_answers(self.database)
        for channel in self.channels[:WITH_HISTORY]:
            fill(self.database, channel.guild_id, 10, 1000 // self.scale)
        self.expected = self.stored()
        self.other_reports = self.count(reports) - len(self.expected)
        try:
            await self.first_start()
            await self.restart()
            await self.midnight()
        finally:
            self.kill()
        row = self.bench.row
        row("Results lost or wrong", [len(self.stored().items() ^ self.expected.items())], 0)
        row("Results doubled", [self.reported() - len(self.expected)], 0)
        row("Errors logged", [self.logs.count(" ERROR ")], 0)

    async def first_start(self):
        start, met = await self.start(), groups.c.read_to.is_not(None)
        await self.wait(lambda: self.count(groups, met) == len(self.channels))
        name = f"First start in {len(self.channels):,} servers, s"
        self.bench.row(name, [time.monotonic() - start], digits=1)
        self.kill()

    async def restart(self):
        missed = self.rng.sample(self.channels, 300 // self.scale)
        for channel in missed:
            self.post(channel, 99)
        start = await self.start()
        await self.all_stored()
        name = f"Restart, and the missed shares of {len(missed)} servers, s"
        self.bench.row(name, [time.monotonic() - start], digits=1)
        self.bench.row("    requests for history", [self.discord.requests["_history"]], len(missed))

    async def midnight(self):
        discord, rng, row = self.discord, self.rng, self.bench.row
        self.add_past(self.channels[-1])
        asked, flood = [discord.ask(self.channels[-1], 1, "admin backfill")], []
        posters = [(channel, member) for member in range(11, 21) for channel in self.channels]
        posters = posters[: SECONDS * SHARES_A_SECOND // self.scale]
        rng.shuffle(posters)
        start = time.monotonic()
        for number, (channel, member) in enumerate(posters):
            await asyncio.sleep(max(0, start + number / SHARES_A_SECOND - time.monotonic()))
            self.post(channel, member)
            if number % (SHARES_A_SECOND // 2) == 0:
                where, ask = rng.choice(self.channels[:WITH_HISTORY]), rng.choice(_COMMANDS)
                asked.append(discord.ask(where, rng.randint(1, 9), ask.command, **ask.options))
            if number % (SHARES_A_SECOND // 5) == 0:
                flood.append(discord.ask(self.channels[0], FLOODER, "check"))
        sent = time.monotonic()
        await self.all_stored()
        row(f"{len(posters):,} shares sent in, s", [sent - start], digits=1)
        row("    all stored, backfill too, after another, s", [time.monotonic() - sent], digits=1)

        await self.wait(lambda: all(each.answer for each in asked + flood))
        waits = [1000 * (each.acknowledged_at - each.asked_at) for each in asked + flood]
        row(f"Slowest acknowledgement of {len(waits)}, ms", [max(waits)], 1000)
        replies = list(map(milliseconds, asked))
        row("Others' replies, median and slowest, ms", [np.median(replies), max(replies)])
        stalls = [max(map(float, re.findall(r"stall (.*)", bot.log))) for bot in self.bots]
        row("Longest stall of the event loop, ms", [1000 * each for each in stalls], 250)
        row("Peak memory, MB", [bot.peak_megabytes() for bot in self.bots], 400)
        row("Reactions sent by then", [discord.requests["_react"]])

    def post(self, channel, member):
        score = self.rng.randint(2, 7)
        self.expected[channel.guild_id, f"discord:{member}", self.today] = score
        self.discord.post(channel, member, share(self.today, score))

    def add_past(self, channel):
        """Give a channel years of shares, for a backfill."""
        for days_ago in range(3, 1500 // self.scale + 3):
            puzzle = puzzle_on((at := now() - timedelta(days=days_ago)).date())
            for member in range(100, 100 + BACKFILLED_PLAYERS):
                self.discord.add_message(channel, member, share(puzzle, 4), at=at)
                self.expected[channel.guild_id, f"discord:{member}", puzzle] = 4

    async def start(self):
        start, url = time.monotonic(), self.database.url.render_as_string(False)
        self.bots = [
            BotProcess(
                self.discord.port, url, self.bench.folder / f"log{n}", prepare=watch_the_loop, **env
            )
            for n, env in enumerate(self.processes)
        ]
        for bot in self.bots:
            await bot.ready()
        return start

    def kill(self):
        while self.bots:
            (bot := self.bots.pop()).kill()
            self.logs += bot.log

    async def wait(self, condition):
        await until(condition, patience=120, pause=0.25)

    async def all_stored(self):
        """Wait for as long as results keep arriving, so that a busy machine shows as slow."""
        while (so_far := self.reported()) < len(self.expected):
            await self.wait(lambda: self.reported() > so_far)

    def count(self, table, *where):
        with self.database.read() as connection:
            return connection.scalar(select(func.count()).select_from(table).where(*where))

    def reported(self):
        return self.count(reports) - self.other_reports

    def stored(self):
        query = select(groups.c.guild_id, players.c.key, results.c.puzzle, results.c.score)
        query = query.select_from(results.join(players).join(groups))
        with self.database.read() as connection:
            rows = connection.execute(query.where(results.c.game == "wordle"))
            return {tuple(key): score for *key, score in rows}


async def _measure(bench, url, servers, processes):
    async with StandIn() as discord:
        with closing(open_database(url)) as database:
            await Rush(bench, discord, database, servers, processes).run()


async def on_sqlite(bench):
    await _measure(bench, f"sqlite:///{bench.folder / 'rush.db'}", 1_000, [{}])


async def on_postgres(bench):
    """Two processes of two shards each, as Discord allows a shard 2,500 servers."""
    processes = [{"BIRDIE_SHARD_COUNT": "4", "BIRDIE_SHARD_IDS": ids} for ids in ("0,1", "2,3")]
    with scratch_url() as url:
        await _measure(bench, url, 10_000, processes)
