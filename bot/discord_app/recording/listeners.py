"""Discord's events: messages go to the intake, and every connection starts a catch-up."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import discord
from discord.ext import commands
from discord.utils import time_snowflake

from bot.discord_app.base import BirdieBot, BirdieCog
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.backfill import BackfillRun
from bot.discord_app.recording.catch_up import catch_up
from bot.discord_app.recording.history import patiently
from bot.discord_app.recording.intake import Intake
from bot.store.recording.backfills import Backfill, unfinished_backfills
from bot.store.recording.cursors import arrive

SERVERS_AT_ONCE = 4
NEWLY_JOINED = timedelta(days=7)
GREETING = (
    "Hello! I keep this server's Wordle scores. I record the results that you paste and those "
    "of the Wordle app, and none of your chat. An admin can bring in a channel's past with "
    "`/admin backfill`, and set your time zone with `/admin settings`. "
    "See `/help` for the rest, or `/privacy` to opt out."
)


class Recording(BirdieCog):
    def __init__(self, bot: BirdieBot) -> None:
        super().__init__(bot)
        self.intake = Intake(bot)
        self._catching_up: dict[int, asyncio.Task[None]] = {}
        self._backfills: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._closed: dict[int, set[int]] = {}
        self._overflowed: set[int] = set()
        self._turns = asyncio.Semaphore(SERVERS_AT_ONCE)

    async def cog_unload(self) -> None:
        for task in (*self._catching_up.values(), *self._backfills.values()):
            task.cancel()  # or they would take the writer's last word for progress
        await self.intake.writer.close()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if (guild := message.guild) and self._has_room(guild):
            await self.intake.take(guild, [message], live_at=self.bot.clock(), react=lambda _: True)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self.on_message(event.message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if (guild := self.bot.get_guild(event.guild_id or 0)) and self._has_room(guild):
            await self.intake.remove(guild, event.channel_id, [event.message_id], purge=False)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if guild := self.bot.get_guild(event.guild_id or 0):
            await self.intake.remove(guild, event.channel_id, list(event.message_ids), purge=True)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        joined = guild.me and guild.me.joined_at  # it may have been invited while not running
        self._start_catch_up(guild, greet=bool(joined and self.bot.clock() - joined < NEWLY_JOINED))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._start_catch_up(guild, greet=True)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        for guild in self.bot.guilds:
            if (
                guild.shard_id == shard_id
                and not guild.unavailable
                and self.bot.is_present(guild.id)
            ):
                self._start_catch_up(guild)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        for guild in self.bot.guilds:
            if guild.shard_id == shard_id:
                await self.on_guild_gone(guild)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_gone(self, guild: discord.Guild) -> None:
        self._fall_behind(guild)
        for key in [key for key in self._backfills if key[0] == guild.id]:
            self._backfills.pop(key).cancel()  # the next catch-up resumes it

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        """A catch-up notes where a closed channel's gap begins, and reads it on reopening."""
        guild = changed.guild
        if guild.id in self._closed and self._closed[guild.id] != _closed_channels(guild):
            self._start_catch_up(guild)

    def is_backfilling(self, guild: discord.Guild, channel_id: int) -> bool:
        task = self._backfills.get((guild.id, channel_id))
        return task is not None and not task.done()

    def start_backfill(self, guild: discord.Guild, state: Backfill) -> None:
        if not self.is_backfilling(guild, state.channel_id):
            run = BackfillRun(self.bot, self.intake, guild, state).run()
            self._backfills[guild.id, state.channel_id] = self.bot.spawn(run)

    def _has_room(self, guild: discord.Guild) -> bool:
        """When a long fault has filled the queue, leave new messages to be read from history."""
        if self.intake.writer.full:
            if not self._overflowed:
                self.bot.spawn(self._recover())
            self._overflowed.add(guild.id)
            self._fall_behind(guild)
        return not self.intake.writer.full

    async def _recover(self) -> None:
        await self.intake.writer.drained()
        while self._overflowed:
            if guild := self.bot.get_guild(self._overflowed.pop()):
                self._start_catch_up(guild)

    def _fall_behind(self, guild: discord.Guild) -> None:
        self.bot.caught_up.discard(guild.id)
        self._closed.pop(guild.id, None)
        if task := self._catching_up.pop(guild.id, None):
            task.cancel()

    def _start_catch_up(self, guild: discord.Guild, *, greet: bool = False) -> None:
        self._fall_behind(guild)
        self._closed[guild.id] = _closed_channels(guild)
        now_id = time_snowflake(self.bot.clock())
        self._catching_up[guild.id] = self.bot.spawn(self._catch_up(guild, now_id, greet=greet))

    async def _catch_up(self, guild: discord.Guild, now_id: int, *, greet: bool) -> None:
        database = self.bot.database
        async with self._turns:
            gap = await patiently(
                lambda: asyncio.to_thread(arrive, database, guild.id, guild.name, now_id)
            )
        if gap.first_visit and greet:
            await _greet(guild)
        if not gap.first_visit:
            await catch_up(self.bot, self.intake, guild, gap)
        self.bot.caught_up.add(guild.id)
        async with self._turns:
            unfinished = await patiently(
                lambda: asyncio.to_thread(unfinished_backfills, database, gap.group_id)
            )
        for state in unfinished:
            self.start_backfill(guild, state)


def _closed_channels(guild: discord.Guild) -> set[int]:
    return {channel.id for channel in guild.channels if lacking(channel, *READ)}


async def _greet(guild: discord.Guild) -> None:
    wordle_first = sorted(
        guild.text_channels,
        key=lambda each: ("wordle" not in each.name, each != guild.system_channel),
    )
    for channel in wordle_first:
        if not lacking(channel, "view_channel", "send_messages"):
            with suppress(discord.HTTPException):
                await channel.send(GREETING)
            return
