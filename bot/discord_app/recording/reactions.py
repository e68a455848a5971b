"""Acknowledging stored shares. Reactions may lag or be dropped; results never wait for them."""

import logging
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass

import discord
from aiolimiter import AsyncLimiter

from bot.discord_app.base import BirdieBot
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.store.results.marks import Fate, Mark

log = logging.getLogger(__name__)

EMOJI: Mapping[Mark, str] = {
    1: "🎯",
    2: "🦅",
    3: "🐦",
    4: "⛳",
    5: "🌳",
    6: "😅",
    7: "🌊",
    Fate.RECORDED: "✅",
    Fate.LATE: "⏰",
    Fate.DUPLICATE: "🔁",
    Fate.REFUSED: "🚫",
}
PER_SECOND = 30
"""With the reading of history, this stays under Discord's 50 requests a second."""
MOST_WAITING = 10_000
_REMEMBERED = 50_000


@dataclass(slots=True)
class _Share:
    guild_id: int
    channel_id: int
    shown: str | None


class Reactions:
    def __init__(self, bot: BirdieBot) -> None:
        self._bot = bot
        self._shares: OrderedDict[int, _Share] = OrderedDict()
        self._wanted: dict[int, str | None] = {}
        self._limiter = AsyncLimiter(PER_SECOND, 1)

    def remember(self, message: discord.Message, guild_id: int) -> None:
        """Keep a share's reaction in mind, so that a change of mark can replace it."""
        share = _Share(guild_id, message.channel.id, own_reaction(message))
        self._shares.setdefault(message.id, share)
        if len(self._shares) > _REMEMBERED:
            self._shares.popitem(last=False)

    def forget(self, message_id: int) -> None:
        self._shares.pop(message_id, None)

    def show(self, marks: Mapping[int, Mark]) -> None:
        for message_id, mark in marks.items():
            if message_id in self._wanted:
                self._wanted[message_id] = EMOJI.get(mark)
            elif message_id in self._shares and len(self._wanted) < MOST_WAITING:
                self._wanted[message_id] = EMOJI.get(mark)
                self._bot.spawn(self._update(message_id))

    async def _update(self, message_id: int) -> None:
        """The mark may change, or the share go, while a request waits its turn."""
        try:
            while self._is_due(message_id):
                await self._limiter.acquire()
                if self._is_due(message_id):
                    await self._step(message_id)
        except REQUEST_FAILED as error:
            log.debug("No reaction on message %d: %r", message_id, error)
        finally:
            del self._wanted[message_id]

    def _is_due(self, message_id: int) -> bool:
        share = self._shares.get(message_id)
        if share is None or share.shown == self._wanted[message_id]:
            return False
        guild = self._bot.get_guild(share.guild_id)
        channel = guild.get_channel_or_thread(share.channel_id) if guild else None
        return channel is None or not lacking(channel, *READ, "add_reactions")

    async def _step(self, message_id: int) -> None:
        share, wanted = self._shares[message_id], self._wanted[message_id]
        channel = self._bot.get_partial_messageable(share.channel_id)
        message = channel.get_partial_message(message_id)
        if share.shown and self._bot.user:
            await message.remove_reaction(share.shown, self._bot.user)
            wanted = None
        elif wanted:
            await message.add_reaction(wanted)
        share.shown = wanted


def own_reaction(message: discord.Message) -> str | None:
    return next((str(each.emoji) for each in message.reactions if each.me), None)
