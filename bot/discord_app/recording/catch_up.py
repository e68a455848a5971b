"""Reading what a server said while the bot was not listening."""

import logging
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiolimiter import AsyncLimiter
from discord.utils import time_snowflake

from bot.discord_app.base import BirdieBot
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.history import HistoryReader, Readable, WithThreads
from bot.discord_app.recording.intake import Intake
from bot.discord_app.recording.reactions import own_reaction
from bot.discord_app.retrying import in_store
from bot.store.recording.cursors import LIVE_SPAN, Gap, close_gap, close_thread_gap

log = logging.getLogger(__name__)


def newest_id(guild: discord.Guild) -> int:
    """Return the latest moment that Discord itself vouches for, as the host's clock may be out."""
    joined = guild.me and guild.me.joined_at
    places = (*guild.channels, *guild.threads)
    return max([time_snowflake(joined) if joined else guild.id, *map(_last_id, places)])


@dataclass
class CatchUp:
    bot: BirdieBot
    intake: Intake
    history: HistoryReader
    guild: discord.Guild
    gap: Gap
    _threads_read_from: dict[int, int] = field(default_factory=dict)

    async def read_news(self) -> None:
        """Read the channels with news or live results. One that is closed keeps its gap."""
        gap, closed = self.gap, set()
        for channel in self.guild.channels:
            try:
                if not (missing := lacking(channel, *READ)):
                    await self._read_channel(channel)
            except (discord.Forbidden, discord.NotFound):
                missing = ["View Channel"]
            if missing and channel.id in gap.first_results:
                closed.add(channel.id)
                log.warning("Cannot read channel %d without %s.", channel.id, ", ".join(missing))
        if gap.newest > gap.after or closed != gap.closed.keys():
            await in_store(close_gap, self.bot.database, gap, closed)

    async def search_archives(self, pace: AsyncLimiter) -> None:
        """Look under every channel, likeliest first: nothing tells of a thread archived since."""
        gap = self.gap

        def likely(channel: WithThreads) -> bool:
            return channel.id in gap.first_results or _last_id(channel) > gap.threads_after

        channels = [each for each in self.guild.channels if isinstance(each, WithThreads)]
        for channel in sorted(channels, key=likely, reverse=True):
            wanted = gap.rules.allow(channel.id) or channel.id in gap.first_results
            if wanted and not lacking(channel, *READ):
                await pace.acquire()
                await self._read_archive(channel, gap.threads_after, private=likely(channel))
        await in_store(close_thread_gap, self.bot.database, self.gap)

    async def _read_channel(self, channel: discord.abc.GuildChannel) -> None:
        """Discord names each channel's last message, so a quiet one costs no request."""
        gap, reopened = self.gap, channel.id in self.gap.closed
        after = gap.closed.get(channel.id, gap.after)
        active = _last_id(channel) > after or reopened or channel.id in gap.live
        if active and isinstance(channel, Readable) and gap.rules.allow(channel.id):
            await self._read(channel, channel.id, after)
        if isinstance(channel, WithThreads):
            await self._read_threads(channel.threads, after)
            if reopened:
                await self._read_archive(channel, after, private=True)

    async def _read_archive(self, channel: WithThreads, after: int, *, private: bool) -> None:
        with suppress(discord.Forbidden):
            threads = await self.history.archived_threads(channel, after, private=private)
            # One that has woken since the news was read is no longer in the archive.
            await self._read_threads([*threads, *channel.threads], after)

    async def _read_threads(self, threads: Iterable[discord.Thread], after: int) -> None:
        for thread in threads:
            active = _last_id(thread) > after or thread.id in self.gap.live
            unread = self._threads_read_from.get(thread.id, after + 1) > after
            if active and unread and self.gap.rules.allow(thread.id, thread.parent_id):
                self._threads_read_from[thread.id] = after
                with suppress(discord.Forbidden, discord.NotFound):
                    await self._read(thread, thread.parent_id, after)

    async def _read(self, place: Readable, channel_id: int, after: int) -> None:
        """Read what is new, and look over the live results before it for edits and deletions."""
        first_result = self.gap.first_results.get(channel_id, after + 1)
        start = min(after, max(after - LIVE_SPAN, first_result - 1))
        recent = time_snowflake(self.bot.clock()) - LIVE_SPAN
        archived = isinstance(place, discord.Thread) and place.archived  # so refuses reactions

        def react(message: discord.Message) -> bool:
            """A share from before the cursor may have lost its reaction to a kill."""
            return not archived and (message.id > recent or own_reaction(message) is not None)

        async def download(message: discord.Message) -> bytes | None:
            changed = time_snowflake(message.edited_at or message.created_at, high=True)
            return await self.history.picture(message) if changed > after else None

        present: list[int] = []
        async for page in self.history.pages(place, start):
            await self.intake.take(self.guild, page, download=download, react=react)
            present += (message.id for message in page)
        # History is silently empty without permission, which must not read as deletions.
        if not lacking(place, *READ):
            expected = {each for each in self.gap.live.get(place.id, ()) if each > start}
            for run in _missing_runs(expected, sorted(present)):
                await self.intake.remove(self.guild, place.id, run, purge=len(run) > 1)


def _last_id(place: discord.abc.GuildChannel | discord.Thread) -> int:
    return getattr(place, "last_message_id", None) or 0


def _missing_runs(expected: Collection[int], present: Sequence[int]) -> Iterator[list[int]]:
    """Gather missing messages with nothing left between them, as a purge leaves them."""
    runs = defaultdict(list)
    for message_id in sorted(set(expected).difference(present)):
        runs[bisect(present, message_id)].append(message_id)
    yield from runs.values()
