"""Turning discord.py's messages into events for the store."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

import discord

from bot.discord_app.base import person
from bot.discord_app.ui.errors import REQUEST_FAILED
from bot.games.chat import read_message
from bot.games.wordle.app.picture import MAX_PICTURE_BYTES, with_picture
from bot.model.facts import Edit, Fact, Person, Report, Sighting, Summary
from bot.model.message import WORDLE_APP_ID, Message
from bot.store.recording.events import Event, Place

log = logging.getLogger(__name__)
_JUST_NOW = timedelta(minutes=10)
_DOWNLOAD_SECONDS = 20


def place_of(guild: discord.Guild, channel_id: int, parent_id: int | None = None) -> Place:
    return Place(guild.id, guild.name or "", channel_id, parent_id)


def read_event(
    message: discord.Message, guild: discord.Guild, *, live_at: datetime | None
) -> Event:
    """Read a message from the gateway, at `live_at`, or from history."""
    facts = read_message(_plain_message(message))
    if live_at and facts:
        # A pin or a link preview also arrives as an edit, with the time of the last real one.
        facts = [
            fact._replace(witnessed=live_at - fact.at < _JUST_NOW)
            if isinstance(fact, Edit)
            else fact
            for fact in facts
        ]
        facts += _nicknames(message, facts, live_at)
    parent_id = message.channel.parent_id if isinstance(message.channel, discord.Thread) else None
    return Event(place_of(guild, message.channel.id, parent_id), message.id, facts)


async def read_picture(message: discord.Message, event: Event) -> Event | None:
    """Return a summary again, with its title and grids. A failure costs only those."""
    summary = next((fact for fact in event.facts if isinstance(fact, Summary)), None)
    picture = next((file for file in message.attachments if file.size <= MAX_PICTURE_BYTES), None)
    if summary is None or picture is None:
        return None
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            png = await picture.read()
    except REQUEST_FAILED as error:
        log.warning("Could not download the picture of summary %d: %r", message.id, error)
        return None
    illustrated = await asyncio.to_thread(with_picture, summary, png)
    return event._replace(facts=[illustrated], wants_marks=False)


def _plain_message(message: discord.Message) -> Message:
    from_app = WORDLE_APP_ID in (message.author.id, message.application_id)
    # A system message holds text that its "author" did not post, such as a thread's name.
    text = [] if message.is_system() and not from_app else [message.content]
    components = getattr(message, "components", ())  # unset where Discord leaves the field out
    launch = message.interaction_metadata
    return Message(
        author=Person.discord(WORDLE_APP_ID) if from_app else person(message.author),
        text="\n".join(filter(None, [*text, *_displayed(components)])),
        posted_at=message.created_at,
        edited_at=message.edited_at,
        id=message.id,
        channel_id=message.channel.id,
        from_bot=message.author.bot or message.webhook_id is not None,
        mentions=tuple(map(person, message.mentions)),
        launcher=person(launch.user) if launch else None,
    )


def _displayed(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _displayed(getattr(component, "children", ()))


def _nicknames(message: discord.Message, facts: list[Fact], at: datetime) -> list[Sighting]:
    """Only the gateway says what a player is called in this server."""
    keys = {fact.person.key for fact in facts if isinstance(fact, Report)}
    keys |= {line.person.key for fact in facts if isinstance(fact, Summary) for line in fact.lines}
    members = [
        user for user in (message.author, *message.mentions) if isinstance(user, discord.Member)
    ]
    return [Sighting(who, at, current=True) for who in map(person, members) if who.key in keys]
