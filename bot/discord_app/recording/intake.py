"""The path of every message, live or from history: read, store, and only then react."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime

import discord

from bot.discord_app.base import BirdieBot
from bot.discord_app.recording.messages import place_of, read_event, read_picture
from bot.discord_app.recording.pace import HISTORY_PER_SECOND, Pace
from bot.discord_app.recording.reactions import Reactions
from bot.discord_app.recording.writer import Writer
from bot.model.facts import Removal, Report, Skipped
from bot.store.recording.events import Event

log = logging.getLogger(__name__)


class Intake:
    def __init__(self, bot: BirdieBot) -> None:
        self._bot = bot
        self.writer = Writer(bot)
        self._reactions = Reactions(bot)
        self.history_pace = Pace(HISTORY_PER_SECOND)
        self._not_understood = 0

    async def take(
        self,
        guild: discord.Guild,
        messages: Sequence[discord.Message],
        *,
        live_at: datetime | None = None,
        react: Callable[[discord.Message], bool],
    ) -> int:
        """Store what the messages hold, and return how many results that was."""
        found = []
        for message in messages:
            try:
                event = read_event(message, guild, live_at=live_at)
            except Exception:  # one odd message must not block the history behind it for ever
                log.exception("Could not read message %d.", message.id)
                continue
            if event.facts:
                found.append((message, event._replace(wants_marks=react(message))))
        for message, event in found:
            self._count_skipped(event)
            if event.wants_marks and any(isinstance(fact, Report) for fact in event.facts):
                self._reactions.track(message, guild.id)
        storing = self.writer.submit([event for _, event in found]) if found else None
        if messages:
            self.writer.saw(guild.id, max(message.id for message in messages))
        receipts = await storing if storing else []
        for receipt in receipts:
            self._reactions.show(receipt.marks)
        for (message, event), receipt in zip(found, receipts, strict=True):
            if receipt.results and (illustrated := await read_picture(message, event)):
                await self.writer.submit([illustrated])
        return sum(receipt.results for receipt in receipts)

    async def remove(
        self, guild: discord.Guild, channel_id: int, message_ids: Sequence[int], *, purge: bool
    ) -> None:
        place, now = place_of(guild, channel_id), self._bot.clock()
        for message_id in message_ids:
            self._reactions.forget(message_id)
        events = [
            Event(place, each, [Removal(each, now, purge)], not purge) for each in message_ids
        ]
        for receipt in await self.writer.submit(events):
            self._reactions.show(receipt.marks)

    def _count_skipped(self, event: Event) -> None:
        for fact in event.facts:
            if isinstance(fact, Skipped):
                self._not_understood += 1
                log.warning(
                    "Skipped message %d in channel %d: %s (%d since starting).",
                    *(event.message_id, event.place.channel_id, fact.reason, self._not_understood),
                )
