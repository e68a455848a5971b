"""The check from cold: a whole group's in a new process, and a just-started bot's first."""

from statistics import median

from benchmarks.speed.commands import Ask
from benchmarks.speed.replies import milliseconds, running_bot
from benchmarks.speed.terminal import birdie, timed


async def measure(bench):
    club = bench.small
    runs = [timed(birdie, bench.url, "check", "--group", str(club.guild_id)) for _ in range(3)]
    bench.row(f"`birdie check` of {club}, with start-up, ms", [median(runs)], 2000)
    async with running_bot(bench.url, bench.clubs, bench.folder) as (_, ask):
        bench.row("The first /check, ms", [milliseconds(await ask(club, Ask("check")))], 2000)
