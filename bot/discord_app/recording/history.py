"""Reading a channel's past: its messages page by page, and its threads."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

import discord

from bot.discord_app.recording.pace import Pace
from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.store.database import UnavailableError

log = logging.getLogger(__name__)
T = TypeVar("T")
PAGE = 100
LONGEST_PAUSE = 60.0

Readable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


async def patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeat until it works, through trouble that passes. A refusal is raised."""
    pause = 0.5
    while True:
        try:
            return await attempt()
        except (*REQUEST_FAILED, UnavailableError) as error:
            if isinstance(error, discord.HTTPException) and 429 != error.status < 500:
                raise
            log.warning("Trying again in %g s after: %s", pause, error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


async def pages(channel: Readable, after: int, pace: Pace) -> AsyncIterator[list[discord.Message]]:
    """Yield every message after an id, oldest first."""

    async def fetch() -> list[discord.Message]:
        await pace.wait()
        found = channel.history(limit=PAGE, after=discord.Object(after), oldest_first=True)
        return [message async for message in found]

    while page := await patiently(fetch):
        yield page
        if len(page) < PAGE:
            return
        after = max(message.id for message in page)


async def threads_of(
    channel: discord.abc.GuildChannel, pace: Pace, *, since: datetime | None = None
) -> list[discord.Thread]:
    """Return the active threads, and those archived since a time or ever, in order of id."""
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return []
    found = {thread.id: thread for thread in channel.threads}

    async def add_archived() -> None:
        await pace.wait()
        async for thread in channel.archived_threads(limit=None):  # latest archived first
            if since and thread.archive_timestamp < since:
                break
            found[thread.id] = thread

    async def add_private() -> None:
        if isinstance(channel, discord.TextChannel) and not channel.is_news():
            await pace.wait()
            async for thread in channel.archived_threads(limit=None, private=True, joined=True):
                if not since or thread.archive_timestamp >= since:
                    found[thread.id] = thread

    for listing in (add_archived, add_private):
        with suppress(discord.NotFound):
            await patiently(listing)
    return [found[thread_id] for thread_id in sorted(found)]
