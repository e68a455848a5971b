"""Reading what a server said while the bot was not listening."""

import asyncio
import logging
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import discord
from discord.utils import snowflake_time, time_snowflake

from bot.discord_app.base import BirdieBot
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.history import Readable, pages, patiently, threads_of
from bot.discord_app.recording.intake import Intake
from bot.discord_app.recording.reactions import own_reaction
from bot.store.recording.cursors import LIVE_SPAN, Gap, note_unreadable

log = logging.getLogger(__name__)
SMALLEST_PURGE = 3


async def catch_up(bot: BirdieBot, intake: Intake, guild: discord.Guild, gap: Gap) -> None:
    """Read the gap in every channel. One that is closed to the bot keeps its gap for later."""
    unreadable = set()
    for channel in guild.channels:
        try:
            readable = not lacking(channel, *READ)
            if readable:
                await _read_channel(bot, intake, channel, gap)
        except (discord.Forbidden, discord.NotFound):
            readable = False
        if not readable and channel.id in gap.recorded:
            unreadable.add(channel.id)
            log.warning(
                "Cannot read channel %d: View Channel or Read Message History is missing.",
                channel.id,
            )
    if gap.recorded:
        await patiently(lambda: asyncio.to_thread(note_unreadable, bot.database, gap, unreadable))


async def _read_channel(
    bot: BirdieBot, intake: Intake, channel: discord.abc.GuildChannel, gap: Gap
) -> None:
    recorded = channel.id in gap.recorded
    after = gap.recorded.get(channel.id, gap.after)
    # Discord says which channels have anything new, so the quiet ones cost no request.
    active = recorded or (getattr(channel, "last_message_id", None) or 0) > after
    if isinstance(channel, Readable) and active and gap.rules.allow(channel.id):
        await _read(bot, intake, channel, after, gap)
    threads: list[discord.Thread] = getattr(channel, "threads", [])
    if active:
        threads = await threads_of(channel, intake.history_pace, since=snowflake_time(after))
    for thread in threads:
        news = thread.id in gap.watched or (thread.last_message_id or after + 1) > after
        if news and gap.rules.allow(thread.id, channel.id):
            try:
                await _read(bot, intake, thread, after, gap)
            except (discord.Forbidden, discord.NotFound):
                log.info("Thread %d is gone or closed to Birdie.", thread.id)


async def _read(bot: BirdieBot, intake: Intake, channel: Readable, after: int, gap: Gap) -> None:
    recent = max(gap.after, time_snowflake(bot.clock()) - LIVE_SPAN)

    def react(message: discord.Message) -> bool:
        return message.id > recent or own_reaction(message) is not None

    present: list[int] = []
    async for page in pages(channel, after, intake.history_pace):
        await intake.take(channel.guild, page, react=react)
        present += (message.id for message in page)
    # History is silently empty without permission, which must not read as deletions.
    if not lacking(channel, *READ):
        expected = {each for each in gap.watched.get(channel.id, ()) if each > after}
        for run in _missing_runs(expected, sorted(present)):
            await intake.remove(channel.guild, channel.id, run, purge=len(run) >= SMALLEST_PURGE)


def _missing_runs(expected: Collection[int], present: Sequence[int]) -> Iterator[list[int]]:
    """Gather missing messages with nothing left between them, as a purge leaves them."""
    runs = defaultdict(list)
    for message_id in sorted(set(expected).difference(present)):
        runs[bisect(present, message_id)].append(message_id)
    yield from runs.values()
