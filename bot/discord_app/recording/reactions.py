"""Acknowledging stored shares. Reactions may lag or be dropped; results never wait for them."""

import logging
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass

import discord

from bot.discord_app.base import BirdieBot
from bot.discord_app.permissions import READ, lacking
from bot.discord_app.recording.pace import REACTIONS_PER_SECOND, Pace
from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.store.results.marks import Mark, Outcome

log = logging.getLogger(__name__)

EMOJI: Mapping[Mark, str] = {
    1: "🎯",
    2: "🦅",
    3: "🐦",
    4: "⛳",
    5: "🌳",
    6: "😅",
    7: "🌊",
    Outcome.LATE: "⏰",
    Outcome.DUPLICATE: "🔁",
    Outcome.REFUSED: "🚫",
}
MOST_WAITING = 10_000
_REMEMBERED = 50_000


@dataclass(slots=True)
class _Share:
    guild_id: int
    channel_id: int
    shown: str | None
    wanted: str | None


class Reactions:
    def __init__(self, bot: BirdieBot) -> None:
        self._bot = bot
        self._shares: OrderedDict[int, _Share] = OrderedDict()
        self._queues: dict[int, dict[int, _Share]] = {}
        self._waiting = 0
        self._pace = Pace(REACTIONS_PER_SECOND)

    def track(self, message: discord.Message, guild_id: int) -> None:
        """Remember a share and its reaction, so that a change of mark can replace it."""
        if message.id not in self._shares:
            shown = own_reaction(message)
            self._shares[message.id] = _Share(guild_id, message.channel.id, shown, shown)
            if len(self._shares) > _REMEMBERED:
                self._shares.popitem(last=False)

    def forget(self, message_id: int) -> None:
        if share := self._shares.pop(message_id, None):
            share.shown = share.wanted = None

    def show(self, marks: Mapping[int, Mark]) -> None:
        for message_id, mark in marks.items():
            if (share := self._shares.get(message_id)) is None:
                continue
            share.wanted = EMOJI.get(mark)
            if self._waiting >= MOST_WAITING:
                continue
            if share.channel_id not in self._queues:
                self._queues[share.channel_id] = {}
                self._bot.spawn(self._serve(share.channel_id))
            self._waiting += message_id not in self._queues[share.channel_id]
            self._queues[share.channel_id][message_id] = share

    async def _serve(self, channel_id: int) -> None:
        """Each channel has its own rate limit, so one that is throttled delays no other."""
        queue = self._queues[channel_id]
        try:
            while queue:
                share = queue.pop(message_id := next(iter(queue)))
                self._waiting -= 1
                if share.wanted != share.shown and self._may_react(share):
                    await self._replace(message_id, share)
        finally:
            self._waiting -= len(self._queues.pop(channel_id))

    def _may_react(self, share: _Share) -> bool:
        guild = self._bot.get_guild(share.guild_id)
        channel = guild.get_channel_or_thread(share.channel_id) if guild else None
        return channel is None or not lacking(channel, *READ, "add_reactions")

    async def _replace(self, message_id: int, share: _Share) -> None:
        await self._pace.wait()
        channel = self._bot.get_partial_messageable(share.channel_id)
        message = channel.get_partial_message(message_id)
        try:
            if share.shown and self._bot.user:
                await message.remove_reaction(share.shown, self._bot.user)
                share.shown = None
            if emoji := share.wanted:
                await message.add_reaction(emoji)
                share.shown = emoji
        except REQUEST_FAILED as error:
            log.debug("No reaction on message %d: %r", message_id, error)


def own_reaction(message: discord.Message) -> str | None:
    return next((str(each.emoji) for each in message.reactions if each.me), None)
