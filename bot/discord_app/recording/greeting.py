"""The message that a server gets when the bot joins it."""

from contextlib import suppress

import discord

from bot.discord_app.permissions import POST, lacking
from bot.discord_app.ui.errors import REQUEST_FAILED

GREETING = (
    "Hello! I keep this server's Wordle scores. I record the results that you paste and those "
    "of the Wordle app, and none of your chat. An admin can bring in a channel's past with "
    "`/admin backfill`, and set your time zone with `/admin settings`. "
    "See `/help` for the rest, or `/privacy` to opt out."
)


def speaking_channel(guild: discord.Guild, but: int = 0) -> discord.TextChannel | None:
    """Return the likeliest place to be heard, of those where the bot may post."""
    return min(
        (each for each in guild.text_channels if each.id != but and not lacking(each, *POST)),
        key=lambda each: ("wordle" not in each.name, each != guild.system_channel),
        default=None,
    )


async def greet(guild: discord.Guild) -> None:
    if channel := speaking_channel(guild):
        with suppress(*REQUEST_FAILED):
            await channel.send(GREETING)
