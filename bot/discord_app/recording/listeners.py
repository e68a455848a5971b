"""Discord's events: messages go to the intake, and every new session starts a catch-up."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord
import tenacity
from aiolimiter import AsyncLimiter
from discord.ext import commands
from discord.utils import time_snowflake

from bot.discord_app.base import BirdieBot, BirdieCog
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.backfill import BackfillRun, require_history
from bot.discord_app.recording.batches import Batches
from bot.discord_app.recording.catch_up import CatchUp, newest_id
from bot.discord_app.recording.cursors import Cursors
from bot.discord_app.recording.greeting import greet
from bot.discord_app.recording.history import HistoryReader
from bot.discord_app.recording.intake import Intake
from bot.model.errors import UserError
from bot.store.recording.backfills import Backfill, new_backfill
from bot.store.recording.cursors import Arrival, Gap, arrive

log = logging.getLogger(__name__)
MOST_WAITING = 20_000
NEWLY_JOINED = timedelta(days=7)


@dataclass
class _Visit:
    """A server that is being listened to."""

    closed_channels: set[int]
    catching_up: asyncio.Task[None]
    news_read: bool = False


class Recording(BirdieCog):
    def __init__(self, bot: BirdieBot) -> None:
        super().__init__(bot)
        self._intake, self._history, self._cursors = Intake(bot), HistoryReader(), Cursors(bot)
        self._arrivals = Batches(bot, self._arrive, lambda each: f"server {each.guild_id}")
        self._visits: dict[int, _Visit] = {}
        self._offline_shards: set[int] = set()
        self._backfills: dict[int, asyncio.Task[None]] = {}
        self._archive_pace = AsyncLimiter(5, 5)  # a trickle, since it seldom finds anything

    async def cog_unload(self) -> None:
        for task in (*self._backfills.values(), *(v.catching_up for v in self._visits.values())):
            task.cancel()
        await self._intake.events.drained(seconds=3)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._hear(message, message.created_at)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._hear(event.message, self.bot.clock())

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if (guild := self.bot.get_guild(event.guild_id or 0)) and self._has_room(guild):
            await self._intake.remove(guild, event.channel_id, [event.message_id], purge=False)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if guild := self.bot.get_guild(event.guild_id or 0):
            await self._intake.remove(guild, event.channel_id, list(event.message_ids), purge=True)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        joined = guild.me and guild.me.joined_at  # it may have been invited while not running
        self._visit(guild, newcomer=bool(joined and self.bot.clock() - joined < NEWLY_JOINED))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._visit(guild, newcomer=True)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_gone(self, guild: discord.Guild) -> None:
        self._leave(guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline_shards.add(shard_id)
        self.bot.caught_up.difference_update(self._visited(shard_id))

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        """Discord has replayed what was missed, so there is nothing to read."""
        self._offline_shards.discard(shard_id)
        self.bot.caught_up.update(g for g in self._visited(shard_id) if self._visits[g].news_read)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)
        for guild_id in self._visited(shard_id):
            self._leave(guild_id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        """A catch-up notes where a closed channel's gap begins, and reads it on reopening."""
        visit = self._visits.get(changed.guild.id)
        if visit and visit.closed_channels != _closed_channels(changed.guild):
            self._visit(changed.guild)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.on_permissions_change(role, role)

    async def begin_backfill(self, channel: discord.abc.GuildChannel, notice_id: int) -> None:
        guild = channel.guild
        require_history(channel)
        if channel.id in self._backfills:
            raise UserError("I'm already reading that channel.")
        state = await asyncio.to_thread(
            new_backfill, self.bot.database, guild.id, guild.name, channel.id, notice_id
        )
        self._run_backfill(guild, state)

    def _run_backfill(self, guild: discord.Guild, state: Backfill) -> None:
        if state.channel_id not in self._backfills:
            run = BackfillRun(self.bot, self._intake, self._history, guild, state)
            task = self._backfills[state.channel_id] = self.bot.spawn(run.run())
            task.add_done_callback(lambda _: self._backfills.pop(state.channel_id))

    async def _hear(self, message: discord.Message, at: datetime) -> None:
        if (guild := message.guild) and self._has_room(guild):
            with self._cursors.behind(guild.id, message.id):
                await self._intake.take(guild, [message], live_at=at)

    def _has_room(self, guild: discord.Guild) -> bool:
        """When a long fault has filled the queue, leave new messages to be read from history."""
        if full := len(self._intake.events) >= MOST_WAITING:
            self._visit(guild)
        return not full

    def _visited(self, shard_id: int) -> list[int]:
        return [each for each in self._visits if shard_of(self.bot, each) == shard_id]

    def _leave(self, guild_id: int) -> None:
        self.bot.caught_up.discard(guild_id)
        if visit := self._visits.pop(guild_id, None):
            visit.catching_up.cancel()

    def _visit(self, guild: discord.Guild, *, newcomer: bool = False) -> None:
        self._leave(guild.id)
        task = self.bot.spawn(self._catch_up(guild, newcomer=newcomer))
        self._visits[guild.id] = _Visit(_closed_channels(guild), task)

    def _arrive(self, arrivals: Sequence[Arrival]) -> list[Gap]:
        return arrive(self.bot.database, arrivals, time_snowflake(self.bot.clock()))

    # Until a catch-up ends, its server's cursor stands still and its recaps wait.
    @tenacity.retry(
        wait=tenacity.wait_exponential(max=3600),
        before_sleep=tenacity.before_sleep_log(log, logging.ERROR, exc_info=True),
    )
    async def _catch_up(self, guild: discord.Guild, *, newcomer: bool) -> None:
        if len(self._intake.events) >= MOST_WAITING:
            await self._intake.events.drained()
        (gap,) = await self._arrivals.write([Arrival(guild.id, guild.name, newest_id(guild))])
        if gap is None:
            raise LookupError(f"The cursor of server {guild.id} could not be read.")
        catch_up = CatchUp(self.bot, self._intake, self._history, guild, gap)
        if not gap.first_visit:
            await catch_up.read_news()
        self._visits[guild.id].news_read = True
        if guild.shard_id not in self._offline_shards:
            self.bot.caught_up.add(guild.id)
        for state in gap.backfills:
            self._run_backfill(guild, state)
        if not gap.first_visit:
            await catch_up.search_archives(self._archive_pace)
        elif newcomer:
            await greet(guild)


async def begin_backfill(
    bot: BirdieBot, channel: discord.abc.GuildChannel, notice_channel_id: int
) -> None:
    """Start reading a channel's past, with progress in another or the same, or raise UserError."""
    (recording,) = (cog for cog in bot.cogs.values() if isinstance(cog, Recording))
    await recording.begin_backfill(channel, notice_channel_id)


def shard_of(bot: BirdieBot, guild_id: int) -> int:
    return (guild_id >> 22) % (bot.shard_count or 1)


def _closed_channels(guild: discord.Guild) -> set[int]:
    return {channel.id for channel in guild.channels if lacking(channel, *READ)}
