"""Deleting a server's data 30 days after the bot is removed from it, and never for an outage."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bot.discord_app.base import BirdieCog
from bot.discord_app.recording.history import patiently
from bot.store.jobs.retention import delete_if_expired, joined_servers, mark_removed, prune

log = logging.getLogger(__name__)


class Housekeeping(BirdieCog):
    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark_removed([guild.id])

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A removal while the bot was away sends no event: the server is just not listed."""
        servers = await patiently(lambda: asyncio.to_thread(joined_servers, self.bot.database))
        ours = (each for each in servers if self._shard_of(each.guild_id) == shard_id)
        present = self.bot.is_present
        await self._mark_removed(
            [guild for guild, removed in ours if not (removed or present(guild))]
        )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        try:
            await asyncio.to_thread(self._sweep)
        except Exception:  # an error would end the loop for good
            log.exception("Housekeeping failed, and will be tried again.")

    def _sweep(self) -> None:
        database, now = self.bot.database, self.bot.clock()
        for guild_id, removed_at in joined_servers(database):
            ours = self._shard_of(guild_id) in self.bot.shards
            gone = removed_at and ours and not self.bot.is_present(guild_id)
            if gone and delete_if_expired(database, guild_id, now):
                log.info("Deleted the data of server %d, 30 days after leaving it.", guild_id)
        prune(database, now)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.bot.shard_count or 1)

    async def _mark_removed(self, guild_ids: list[int]) -> None:
        if guild_ids:
            log.warning("No longer in server(s) %s. Their data goes in 30 days.", guild_ids[:20])
            now = self.bot.clock()
            await patiently(
                lambda: asyncio.to_thread(mark_removed, self.bot.database, guild_ids, now)
            )
