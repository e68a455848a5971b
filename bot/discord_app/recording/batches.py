"""A queue in front of the database, so that many servers' writes share a transaction."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.discord_app.base import BirdieBot
from bot.discord_app.retrying import in_store

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Result = TypeVar("Result")
AT_ONCE = 50  # on PostgreSQL each server stays locked until its batch ends


class Batches(Generic[Item, Result]):
    """Writes items in order, and waits for as long as the database is unavailable."""

    def __init__(
        self,
        bot: BirdieBot,
        write: Callable[[Sequence[Item]], Sequence[Result]],
        describe: Callable[[Item], str],
    ) -> None:
        self._bot, self._write, self._describe = bot, write, describe
        self._queue: deque[tuple[Sequence[Item], asyncio.Future[Sequence[Result | None]]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._queue)

    async def write(self, items: Sequence[Item]) -> Sequence[Result | None]:
        """Return each item's result once it is on disk, or None if it had to be set aside."""
        if not items:
            return []
        written = asyncio.Future[Sequence[Result | None]]()
        self._queue.append((items, written))
        if self._draining is None or self._draining.done():
            self._draining = self._bot.spawn(self._drain())
        return await asyncio.shield(written)

    async def drained(self, seconds: float | None = None) -> None:
        if self._draining:
            await asyncio.wait([self._draining], timeout=seconds)

    async def _drain(self) -> None:
        while self._queue:
            batch: list[Item] = []
            shares = []
            while self._queue and len(batch) < AT_ONCE:
                items, written = self._queue.popleft()
                shares.append((written, slice(len(batch), len(batch) + len(items))))
                batch += items
            results = await self._attempt(batch)
            for written, share in shares:
                written.set_result(results[share])

    async def _attempt(self, batch: Sequence[Item]) -> Sequence[Result | None]:
        try:
            return await in_store(self._write, batch)
        except Exception as error:
            if len(batch) == 1:
                log.error("Set aside %s: %r", self._describe(batch[0]), error)
                return [None]
        return [(await self._attempt([item]))[0] for item in batch]
