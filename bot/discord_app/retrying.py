"""Trying again through trouble that passes, at Discord or at the database."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import discord
import tenacity

from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.store.database import UnavailableError

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def passes(error: BaseException) -> bool:
    """Say whether a failure is an outage, as opposed to a refusal."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, (*REQUEST_FAILED, UnavailableError))


patiently = tenacity.retry(
    retry=tenacity.retry_if_exception(passes),
    wait=tenacity.wait_exponential(multiplier=0.25, max=10),
    before_sleep=tenacity.before_sleep_log(log, logging.WARNING),
)


@patiently
async def in_store(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call the store on a thread, until the database is there."""
    return await asyncio.to_thread(work, *arguments)
