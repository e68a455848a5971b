"""Threads for costly work, shared fairly between members and between servers."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.model.errors import UserError

T = TypeVar("T")
THREADS = 2
MOST_WAITING_PER_MEMBER = 6
LONGEST_REST = 1.0


class Workers:
    """A member has one job in their server's queue at a time, and a server one in the pool."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "report")
        self._locks: dict[object, asyncio.Lock] = {}
        self._waiting: Counter[object] = Counter()

    async def run(self, work: Callable[[], T], *, guild_id: int, user_id: int | None = None) -> T:
        if user_id is None:
            return await self._run(work, guild_id)
        member = "member", user_id
        if self._waiting[member] >= MOST_WAITING_PER_MEMBER:
            raise UserError("I'm still working on your earlier questions. Try again in a moment.")
        arrived = time.monotonic()
        piling_up = self._waiting[member] > 0
        async with self._turn(member):
            if piling_up:  # threads share one processor, so a flood must leave it some rest
                await asyncio.sleep(min(time.monotonic() - arrived, LONGEST_REST))
            return await self._run(work, guild_id)

    async def _run(self, work: Callable[[], T], guild_id: int) -> T:
        async with self._turn(("server", guild_id)):
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    @asynccontextmanager
    async def _turn(self, key: object) -> AsyncIterator[None]:
        self._waiting[key] += 1
        try:
            async with self._locks.setdefault(key, asyncio.Lock()):
                yield
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key], self._locks[key]
