"""What every cog can rely on: the bot's parts, and one way to answer a command."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.discord_app.permissions import POST, READ, lacking, recording_warning
from bot.discord_app.ui.components import view_of
from bot.discord_app.ui.embeds import Rendered, render
from bot.discord_app.workers import Workers
from bot.model.errors import UserError
from bot.model.facts import Person
from bot.model.record import Group
from bot.reports.asking import Asking, ChannelAccess, answer
from bot.reports.questions.base import Question, Who
from bot.reports.reply import Reply
from bot.settings import Settings
from bot.store.admin.players import stored_players
from bot.store.database import Database
from bot.store.groups import server_group

log = logging.getLogger(__name__)
T = TypeVar("T")
_MOST_CHOICES, _LONGEST_CHOICE = 25, 100


class BirdieBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count}
        if settings.shard_ids:
            sharding["shard_ids"] = settings.shard_ids
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **sharding,
        )
        self.settings = settings
        self.database = database
        self.clock = clock
        self.workers = Workers()
        self.caught_up: set[int] = set()
        self._listed: dict[int, set[int]] = defaultdict(set)
        self._background: set[asyncio.Task[None]] = set()

    def is_caught_up(self, guild_id: int) -> bool:
        """Whether the bot is listening to this server and has read all that it missed there."""
        return guild_id in self.caught_up

    def is_present(self, guild_id: int) -> bool:
        """discord.py's cache cannot say: it keeps a server that was left while disconnected."""
        guild = self.get_guild(guild_id)
        return guild is not None and (guild.unavailable or guild_id in self._listed[guild.shard_id])

    async def on_shard_connect(self, shard_id: int) -> None:
        self._listed[shard_id] = set()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._listed[guild.shard_id].add(guild.id)

    on_guild_join = on_guild_available

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task that ends with the bot, and whose failure is logged."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._finished)
        return task

    async def work(self, interaction: discord.Interaction, job: Callable[[Group], T]) -> T:
        """Run a job for this server's group on a worker thread, in the member's turn."""
        guild = guild_of(interaction)
        return await self.workers.run(
            lambda: job(server_group(self.database, guild.id, guild.name)),
            guild_id=guild.id,
            user_id=interaction.user.id,
        )

    async def close(self) -> None:
        await super().close()
        for task in self._background:
            task.cancel()
        self.workers.close()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed.", exc_info=error)


class BirdieCog(commands.Cog):
    """Raise UserError anywhere in a command, and the member gets its message."""

    def __init__(self, bot: BirdieBot) -> None:
        self.bot = bot

    async def ask(
        self, interaction: discord.Interaction, question: Question, *, private: bool | None = None
    ) -> None:
        """Answer a command, in public unless the question or the caller says otherwise."""
        private = question.private if private is None else private
        await interaction.response.defer(ephemeral=private, thinking=True)
        await self.reply(interaction, question, public=not private)

    async def reply(
        self, interaction: discord.Interaction, question: Question, *, public: bool
    ) -> None:
        """Fill in a deferred response with the answer, which is worked out on a worker thread."""
        bot, asker, admin = self.bot, person(interaction.user), is_admin(interaction)
        where = interaction.channel_id, _channels(interaction) if question.admin_only else {}

        def job(group: Group) -> tuple[Reply, Rendered]:
            with Asking(bot.database, group, bot.clock(), asker, admin, public, *where) as asking:
                reply = answer(question, asking)
                return reply, render(reply)

        reply, rendered = await bot.work(interaction, job)
        await interaction.edit_original_response(
            content=recording_warning(interaction),
            embed=rendered.embed,
            attachments=rendered.files(),
            view=view_of(reply.actions),
        )
        bot.dispatch("answered", interaction, question)


def _channels(interaction: discord.Interaction) -> dict[int, ChannelAccess]:
    guild = guild_of(interaction)
    return {
        channel.id: ChannelAccess(
            channel.name,
            isinstance(channel, discord.TextChannel),
            to_read=lacking(channel, *READ),
            to_post=lacking(channel, *POST),
        )
        for channel in (*sorted(guild.channels, key=lambda each: each.position), *guild.threads)
    }


def guild_of(interaction: discord.Interaction) -> discord.Guild:
    if interaction.guild is None:
        raise UserError("Ask me in a server.")
    return interaction.guild


def is_admin(interaction: discord.Interaction) -> bool:
    permissions = interaction.permissions
    return permissions.manage_guild or permissions.administrator


def person(user: discord.abc.User) -> Person:
    return Person.discord(user.id, user.display_name)


def who(member: discord.abc.User | None, name: str | None = None) -> Who:
    """Return whom a command's `member` and `name` options mean."""
    return name or (person(member) if member else None)


async def suggest_players(
    interaction: discord.Interaction[BirdieBot], typed: str
) -> list[app_commands.Choice[str]]:
    """Autocomplete for a `name` option. Each value suits `Record.find`."""
    database, guild = interaction.client.database, guild_of(interaction)
    everyone = await asyncio.to_thread(
        lambda: stored_players(database, server_group(database, guild.id, guild.name).id)
    )
    return [
        app_commands.Choice(
            name=player.name[: _LONGEST_CHOICE // 2]
            + ("" if player.discord_id else " (name only)"),
            value=player.handle,
        )
        for player in everyone
        if typed.casefold() in player.name.casefold()
    ][:_MOST_CHOICES]
