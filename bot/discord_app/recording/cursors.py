"""Moving each server's cursor along behind its live messages."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.discord_app.base import BirdieBot
from bot.discord_app.retrying import in_store
from bot.store.recording.cursors import save_cursors

SETTLING_SECONDS = 120
"""Messages do not arrive in exactly the order of their ids, and a dead line is noticed late."""


class Cursors:
    """A cursor moves only behind stored messages, and only while its server is caught up.

    So whatever is lost from memory is read again from history.
    """

    def __init__(self, bot: BirdieBot) -> None:
        self._bot = bot
        self._newest: dict[int, int] = {}
        self._unstored: Counter[int] = Counter()
        self._saving: asyncio.Task[None] | None = None

    @contextmanager
    def behind(self, guild_id: int, message_id: int) -> Iterator[None]:
        """Hold the cursor back while a message is being recorded, then let it pass."""
        self._unstored[guild_id] += 1
        yield
        self._unstored[guild_id] -= 1
        self._newest[guild_id] = max(message_id, self._newest.get(guild_id, 0))
        if self._saving is None or self._saving.done():
            self._saving = self._bot.spawn(self._save())

    async def _save(self) -> None:
        while self._newest:
            settling, self._newest = self._newest, {}
            await asyncio.sleep(SETTLING_SECONDS)
            ready = {
                guild_id: message_id
                for guild_id, message_id in settling.items()
                if self._bot.is_caught_up(guild_id) and not self._unstored[guild_id]
            }
            await in_store(save_cursors, self._bot.database, ready)
