"""Reading a channel's whole history, with visible progress and no reactions."""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.discord_app.base import BirdieBot
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.history import Readable, pages, patiently, threads_of
from bot.discord_app.recording.intake import Intake
from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.model.errors import UserError
from bot.reports.wording import count, listed
from bot.store.recording.backfills import Backfill, finish_backfill, save_backfill

log = logging.getLogger(__name__)
NOTICE_SECONDS = 5


def require_history(channel: discord.abc.GuildChannel) -> None:
    """Without permission Discord gives an empty history, not an error."""
    if missing := lacking(channel, *READ):
        raise UserError(
            f"I need the {listed(missing)} permission in that channel to read its past."
        )


class BackfillRun:
    def __init__(
        self, bot: BirdieBot, intake: Intake, guild: discord.Guild, state: Backfill
    ) -> None:
        self._bot, self._intake, self._guild_id, self._state = bot, intake, guild.id, state
        self._noticed_at = 0.0

    async def run(self) -> None:
        mention = f"<#{self._state.channel_id}>"
        try:
            await self._notice(f"Reading the past of {mention}…")
            await self._read_all()
            await self._notice(f"Finished reading {mention}: {self._totals()}. Try /leaderboard.")
        except (UserError, discord.HTTPException) as error:
            why = error if isinstance(error, UserError) else "Discord would not show me its past."
            await self._notice(f"Stopped reading {mention} after {self._totals()}. {why}")
        await patiently(lambda: asyncio.to_thread(finish_backfill, self._bot.database, self._state))

    def _channel(self) -> discord.abc.GuildChannel:
        """Look it up afresh, as permissions change and a reconnection replaces the cache."""
        guild = self._bot.get_guild(self._guild_id)
        if (channel := guild.get_channel(self._state.channel_id) if guild else None) is None:
            raise UserError("The channel is gone.")
        require_history(channel)
        return channel

    async def _read_all(self) -> None:
        if isinstance(channel := self._channel(), Readable) and not self._state.reading_id:
            await self._read(channel)
        for thread in await threads_of(self._channel(), self._intake.history_pace):
            if thread.id > self._state.reading_id:
                self._state = self._state._replace(reading_id=thread.id, read_to=0)
            if thread.id == self._state.reading_id:
                with suppress(discord.NotFound):  # deleted since it was listed
                    await self._read(thread)
        self._channel()

    async def _read(self, source: Readable) -> None:
        async for page in pages(source, self._state.read_to, self._intake.history_pace):
            results = await self._intake.take(source.guild, page, react=lambda _: False)
            self._state = self._state._replace(
                read_to=max(message.id for message in page),
                messages=self._state.messages + len(page),
                results=self._state.results + results,
            )
            await self._save()
            if time.monotonic() - self._noticed_at > NOTICE_SECONDS:
                reached = f"{page[-1].created_at:%B %Y}"
                await self._notice(
                    f"Reading <#{self._state.channel_id}>: {self._totals()}, up to {reached}…"
                )

    def _totals(self) -> str:
        return f"{count(self._state.results, 'result')} in {count(self._state.messages, 'message')}"

    async def _save(self) -> None:
        await patiently(lambda: asyncio.to_thread(save_backfill, self._bot.database, self._state))

    async def _notice(self, text: str) -> None:
        """An interaction lasts 15 minutes, so progress goes in an ordinary message."""
        self._noticed_at = time.monotonic()
        channel = self._bot.get_partial_messageable(self._state.notice_channel_id)
        try:
            if self._state.notice_id:
                await channel.get_partial_message(self._state.notice_id).edit(content=text)
            else:
                self._state = self._state._replace(notice_id=(await channel.send(text)).id)
                await self._save()
        except REQUEST_FAILED as error:
            if isinstance(error, discord.NotFound):  # someone deleted it: post another next time
                self._state = self._state._replace(notice_id=None)
            log.info("%s (This could not be posted: %s)", text, error)
