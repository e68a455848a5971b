"""A whole group's check, as the first thing that a bot just started is asked."""

from benchmarks.speed.commands import Ask
from benchmarks.speed.replies import milliseconds, running_bot

EVERYONE = Ask("check", everyone=True)


async def measure(bench):
    async with running_bot(bench.url, bench.clubs, bench.folder) as (_, ask):
        for state, goal in ("cold", 2000), ("warm", None):
            reply = await ask(bench.small, EVERYONE)
            bench.row(f"Check of {bench.small}, {state}, ms", [milliseconds(reply)], goal)
