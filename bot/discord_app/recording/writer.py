"""The one queue between Discord's events and the database."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

from bot.discord_app.base import BirdieBot
from bot.store.database import UnavailableError
from bot.store.recording.cursors import id_span
from bot.store.recording.events import Event, Receipt, record_events

log = logging.getLogger(__name__)

EVENTS_AT_ONCE = 200
MOST_WAITING = 20_000
LONGEST_PAUSE = 10.0
_CURSOR_STEP = id_span(timedelta(seconds=30))
_CURSOR_LAG = id_span(timedelta(minutes=2))  # messages do not arrive in exactly the order of ids


class Writer:
    """Stores events in order and keeps trying while the database is unavailable.

    A server's cursor is saved only behind stored events, and only while it is caught up, so
    whatever is lost from this queue is read again from history.
    """

    def __init__(self, bot: BirdieBot) -> None:
        self._bot = bot
        self._thread = ThreadPoolExecutor(1, "writer")
        self._queue: deque[tuple[Event, asyncio.Future[Receipt]]] = deque()
        self._newest: dict[int, int] = {}
        self._saved_at = 0
        self._draining: asyncio.Task[None] | None = None

    @property
    def full(self) -> bool:
        return len(self._queue) >= MOST_WAITING

    def submit(self, events: Sequence[Event]) -> asyncio.Future[list[Receipt]]:
        """Queue events at once. The result arrives when they are on disk."""
        loop = asyncio.get_running_loop()
        entries: list[tuple[Event, asyncio.Future[Receipt]]] = [
            (event, loop.create_future()) for event in events
        ]
        self._queue += entries
        self._wake()
        return asyncio.gather(*(receipt for _, receipt in entries))

    def saw(self, guild_id: int, message_id: int) -> None:
        """Note a message whose event, if it had one, has been submitted."""
        self._newest[guild_id] = max(message_id, self._newest.get(guild_id, 0))
        if message_id > self._saved_at + _CURSOR_STEP:
            self._wake()

    async def drained(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])

    async def close(self) -> None:
        """Give what is queued a moment to reach the disk."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.drained(), timeout=3)
        self._thread.shutdown(wait=False)

    def _wake(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = self._bot.spawn(self._drain())

    async def _drain(self) -> None:
        while True:
            batch = [self._queue.popleft() for _ in range(min(len(self._queue), EVENTS_AT_ONCE))]
            cursors = {} if self._queue else self._take_cursors()
            if not batch and not cursors:
                return
            receipts = await self._store([event for event, _ in batch], cursors)
            for (_, waiting), receipt in zip(batch, receipts, strict=True):
                if not waiting.done():
                    waiting.set_result(receipt)

    def _take_cursors(self) -> dict[int, int]:
        newest = max(self._newest.values(), default=0)
        if newest <= self._saved_at + _CURSOR_STEP:
            return {}
        self._saved_at = newest
        ready = self._newest.keys() & self._bot.caught_up
        return {guild_id: self._newest.pop(guild_id) - _CURSOR_LAG for guild_id in ready}

    async def _store(self, events: list[Event], cursors: dict[int, int]) -> list[Receipt]:
        bot, pause = self._bot, 0.25
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._thread, record_events, bot.database, events, cursors, bot.clock()
                )
            except UnavailableError as error:
                log.warning("%s Results are waiting, and will be stored when it is back.", error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            except Exception:
                if len(events) > 1:  # one bad event must not take the others with it
                    return [(await self._store([event], {}))[0] for event in events]
                log.exception("Could not store message %s.", [each.message_id for each in events])
                return [Receipt(0, {})] * len(events)
