"""Builds the bot from its cogs, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord import app_commands

from bot.clock import Clock
from bot.discord_app.base import BirdieBot, BirdieCog
from bot.discord_app.ui.errors import explain
from bot.discovery import modules_in
from bot.model.errors import UserError
from bot.reports.warm_up import warm_up
from bot.settings import Settings
from bot.store.database import Database

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    add_reactions=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_PORTAL = "https://discord.com/developers/applications"
_BAD_TOKEN = f"Discord refused the token. Reset it at {_PORTAL} (Bot) and set DISCORD_TOKEN."
_NO_INTENT = f"Switch on Message Content Intent at {_PORTAL} (Bot), then start Birdie again."
_UNREACHABLE = "Discord cannot be reached. Check this machine's network, then start Birdie again."
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shards. Check BIRDIE_SHARD_COUNT and BIRDIE_SHARD_IDS.",
    4011: "Discord wants more shards. Raise BIRDIE_SHARD_COUNT, or leave it unset.",
}


class Birdie(BirdieBot):
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        super().__init__(settings, database, clock)
        self._tried_gateway = False

    async def setup_hook(self) -> None:
        self.tree.error(self._on_command_error)
        modules_in("bot.reports")  # each registers its answers
        modules_in("bot.discord_app")
        for cog in BirdieCog.__subclasses__():
            await self.add_cog(cog(self))
        if 0 in (self.settings.shard_ids or [0]):  # commands are the application's, not a shard's
            await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite Birdie to a server: %s", invite)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # discord.py retries for ever by calling this again. A host who has just started the
        # bot should hear that it cannot connect.
        if self._tried_gateway and not self.shards:
            raise UserError(_UNREACHABLE)
        self._tried_gateway = True
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_ready(self) -> None:
        log.info("Ready, in %d server(s).", len(self.guilds))

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await explain(interaction, error)


def run(settings: Settings, database: Database, clock: Clock) -> None:
    # Each socket or database call hands Python's lock to a busy report thread for this long.
    sys.setswitchinterval(0.0005)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = Birdie(settings, database, clock)
    logging.getLogger("discord.shard").addFilter(lambda _: bool(client.shards))
    try:
        asyncio.run(_serve(client, settings.token.get_secret_value()))
    except discord.LoginFailure:
        raise UserError(_BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise UserError(_NO_INTENT) from None
    except discord.ConnectionClosed as closed:
        other = f"Discord closed the connection (code {closed.code}). Start Birdie again."
        raise UserError(_CLOSE_CODES.get(closed.code, other)) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound, discord.DiscordServerError):
        raise UserError(_UNREACHABLE) from None
    except discord.HTTPException as error:
        raise UserError(f"Discord answered with error {error.status}. Try again later.") from None
    log.info("Stopped.")


async def _serve(client: Birdie, token: str) -> None:
    async def start() -> None:
        await client.login(token)
        await asyncio.to_thread(warm_up, client.clock())
        gc.freeze()  # a collection stalls the loop for as long as it takes to visit every object
        await client.connect()

    async with client:
        serving = asyncio.create_task(start())
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, asyncio itself handles Ctrl+C
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
