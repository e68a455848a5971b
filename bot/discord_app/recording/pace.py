"""Staying under Discord's 50 requests a second, which discord.py only learns by being refused."""

import asyncio
import time

REACTIONS_PER_SECOND = 30
HISTORY_PER_SECOND = 15


class Pace:
    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next = 0.0

    async def wait(self) -> None:
        """Let a second's worth through at once, and space out the rest."""
        now = time.monotonic()
        self._next = max(self._next, now - 1) + self._interval
        if self._next > now:
            await asyncio.sleep(self._next - now)
