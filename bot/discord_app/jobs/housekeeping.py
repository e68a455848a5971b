"""Deleting a server's data 30 days after the bot is removed from it, and never for an outage."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bot.discord_app.base import BirdieCog
from bot.discord_app.recording.listeners import shard_of
from bot.discord_app.retrying import in_store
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
        servers = await in_store(joined_servers, self.bot.database)
        ours = (each for each in servers if shard_of(self.bot, each.guild_id) == shard_id)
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
            ours = removed_at and shard_of(self.bot, guild_id) in self.bot.shards
            gone = ours and not self.bot.is_present(guild_id)
            if gone and delete_if_expired(database, guild_id, now):
                log.info("Deleted the data of server %d, 30 days after leaving it.", guild_id)
        prune(database, now)

    async def _mark_removed(self, guild_ids: list[int]) -> None:
        if guild_ids:
            log.warning("No longer in server(s) %s. Their data goes in 30 days.", guild_ids[:20])
            await in_store(mark_removed, self.bot.database, guild_ids, self.bot.clock())
