"""From a command or a press leaving the stand-in to its whole reply arriving there."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing
from statistics import median

import numpy as np

from benchmarks.speed.bench import heading
from benchmarks.speed.commands import ALL_TIME, CHART_MS, PLAIN_MS, SLASH, TODAY, WEEK, Typed
from tests.support.standin.process import BotProcess
from tests.support.standin.server import StandIn

_GROUP_ROWS = """SELECT results.* FROM results JOIN players ON players.id = player_id
    JOIN groups ON groups.id = group_id WHERE guild_id = ? AND game = 'wordle'"""


@asynccontextmanager
async def running_bot(url, clubs, folder):
    """Start the bot on the generated groups, and give a function that asks it something."""
    async with StandIn() as discord:
        channels = {club: discord.add_channel(club.guild_id) for club in clubs}
        bot = await BotProcess(discord.port, url, folder / "log", prepare=None).ready()

        async def ask(club, row, member=1):
            reply = await discord.ask(channels[club], member, row.command, **row.options).answered()
            for step in row.presses:
                follow = discord.submit if isinstance(step, Typed) else discord.press
                reply = await follow(reply, step).answered()
            if not (reply.answer.get("embeds") or reply.answer.get("attachments")):  # an error
                raise LookupError(reply.answer.get("content"))
            return reply

        try:
            yield bot, ask
        finally:
            bot.kill()


def milliseconds(reply):
    return 1000 * (reply.answered_at - reply.asked_at)


def fetch_ms(file, club):
    with closing(sqlite3.connect(file)) as connection:
        start = time.perf_counter()
        rows = connection.execute(_GROUP_ROWS, [club.guild_id]).fetchall()
    assert len(rows) >= club.players * club.days
    return 1000 * (time.perf_counter() - start)


async def measure(bench):
    async with running_bot(bench.url, bench.clubs, bench.folder) as (bot, ask):

        async def replies(club, row):
            """Members take turns, so that nobody's answer is ready from the time before."""
            members = club.players // 2  # those who have played today, as a review requires
            turns = (n for n in bench.turns() if n < members or not row.once)
            return [await ask(club, row, 1 + n % members) for n in turns]

        medians = {}
        heading("p95, ms", clubs := [bench.small, *bench.large])
        for row in (row for row in SLASH if bench.only in str(row)):
            try:
                cells = [await replies(club, row) for club in clubs]
            except LookupError as error:
                bench.fail(str(row), repr(error)[:100])
                continue
            chart = '"image"' in cells[0][0].text
            times = [list(map(milliseconds, cell)) for cell in cells]
            goal = row.goal or (CHART_MS if chart else PLAIN_MS)
            bench.row(str(row), [np.percentile(each, 95) for each in times], goal)
            medians[row] = np.array(list(map(median, times[1:])))

        heading("Median, against a tenth of the history", bench.large)
        for row in (row for row in (TODAY, WEEK) if row in medians):
            short = [median(map(milliseconds, await replies(club, row))) for club in bench.tenth]
            bench.row(str(row), medians[row] / short, 2, digits=2)

        heading("Median, against one sqlite3 fetch of the rows", bench.large)
        fetches = [median(fetch_ms(bench.file, club) for _ in range(3)) for club in bench.large]
        bench.row("The fetch, ms", fetches)
        for row in (row for row in ALL_TIME if row in medians):
            bench.row(str(row), medians[row] / fetches, 1, digits=2)
        bench.row("Peak memory of the bot, MB", [bot.peak_megabytes()], 400)
