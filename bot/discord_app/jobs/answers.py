"""Learns past answers in the background. Everything works without them."""

import asyncio
import logging

from discord.ext import commands

from bot.discord_app.base import BirdieCog
from bot.files.answers import fetch_answers
from bot.store.answers import known_answers, save_answers

log = logging.getLogger(__name__)
ROUND_SECONDS = 3600


class Answers(BirdieCog):
    _started = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        settings = self.bot.settings
        # The answers are shared, so of several processes only one asks for them.
        if settings.answers_url and 0 in (settings.shard_ids or [0]) and not self._started:
            self._started = True
            self.bot.spawn(self.keep_learning())

    async def keep_learning(self) -> None:
        while True:
            try:
                await self._learn()
            except Exception:
                log.exception("Could not learn past answers. Trying again in an hour.")
            await asyncio.sleep(ROUND_SECONDS)

    async def _learn(self) -> None:
        database, now = self.bot.database, self.bot.clock()
        known = await asyncio.to_thread(known_answers, database)
        async for puzzle, word in fetch_answers(self.bot.settings.answers_url, known, now):
            await asyncio.to_thread(save_answers, database, {puzzle: word}, now)
