"""/admin, for people with Manage Server. Its replies are private."""

import asyncio
from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_app.base import BirdieCog, guild_of, is_admin, person, show, suggest_players
from bot.discord_app.commands.transfers import read_upload, record_as_file
from bot.discord_app.permissions import lacking
from bot.discord_app.recording.listeners import begin_backfill
from bot.discord_app.ui.embeds import Rendered, render
from bot.model.errors import UserError
from bot.model.options import parse_alpha, parse_puzzle, parse_zone, zones_like
from bot.model.record import Group
from bot.reports.admin.settings import settings_report
from bot.reports.wording import day_text, listed
from bot.store import groups
from bot.store.admin import players
from stats.wordle.puzzles import live_puzzles

Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel
_WHO = {"member": "Leave out both member and name for the whole day", "name": "A player by name"}
_PUZZLE = "Its number, or its date like 2026-03-14"


async def suggest_zones(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [
        Choice(name=zone, value=zone) for zone in (await asyncio.to_thread(zones_like, typed))[:25]
    ]


class Admin(BirdieCog):
    admin = app_commands.Group(
        name="admin",
        description="Settings and corrections",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        # A server can override default_permissions.
        if not is_admin(interaction):
            raise app_commands.CheckFailure("That needs the Manage Server permission.")
        return True

    @admin.command(description="Show the settings, or change some")
    @app_commands.describe(
        alpha="The chance of a false alarm that you accept, such as 1%",
        timezone="When the group's day begins, such as Europe/London",
        check="Who may use /check",
    )
    @app_commands.autocomplete(timezone=suggest_zones)
    async def settings(
        self,
        interaction: discord.Interaction,
        alpha: str | None = None,
        timezone: str | None = None,
        check: Literal["everyone", "admins", "off"] | None = None,
    ) -> None:
        await self._configure(
            interaction,
            lambda _: {
                "alpha": alpha and parse_alpha(alpha),
                "timezone": timezone and parse_zone(timezone),
                "check_access": check,
            },
        )

    @admin.command(description="Choose the channels that I record from")
    @app_commands.describe(
        only="Record only from the channels that you name this way",
        ignore="Never record from this channel",
        reset="Record from every channel again",
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        only: Channel | None = None,
        ignore: Channel | None = None,
        reset: bool = False,
    ) -> None:
        def change(group: Group) -> dict[str, object]:
            if reset:
                groups.clear_channel_rules(self.bot.database, group.id)
            for channel, record in ((only, True), (ignore, False)):
                if channel:
                    groups.set_channel_rule(self.bot.database, group.id, channel.id, record=record)
            return {}

        await self._configure(interaction, change)

    @admin.command(description="Post a daily recap, or stop it")
    @app_commands.describe(
        channel="Where to post; this channel if none is chosen yet",
        hour="The local hour, 0 to 23",
        off="Stop the recap and the reminders",
    )
    async def recap(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        hour: Range[int, 0, 23] | None = None,
        off: bool = False,
    ) -> None:
        guild = guild_of(interaction)

        def change(group: Group) -> dict[str, object]:
            if off:
                groups.update_group(self.bot.database, group.id, recap_channel_id=None)
                return {}
            chosen = (
                channel or guild.get_channel(group.recap_channel_id or 0) or interaction.channel
            )
            if not isinstance(chosen, discord.TextChannel):
                raise UserError("Choose a text channel for the recap.")
            if missing := lacking(chosen, "view_channel", "send_messages"):
                raise UserError(f"I need the {listed(missing)} permission in that channel first.")
            return {"recap_channel_id": chosen.id, "recap_hour": hour}

        await self._configure(interaction, change)

    @admin.command(description="Set the length and scoring of golf rounds")
    @app_commands.describe(
        holes="Days in a round", x="Strokes for an X", missed="Strokes for a missed day"
    )
    async def golf(
        self,
        interaction: discord.Interaction,
        holes: Literal[9, 18] | None = None,
        x: Range[float, 6, 12] | None = None,
        missed: Range[float, 4, 12] | None = None,
    ) -> None:
        await self._configure(
            interaction, lambda _: {"golf_holes": holes, "golf_x": x, "golf_missed": missed}
        )

    @admin.command(description="Set aside one result, or a whole spoiled day")
    @app_commands.describe(puzzle=_PUZZLE, **_WHO)
    @app_commands.autocomplete(name=suggest_players)
    async def void(
        self,
        interaction: discord.Interaction,
        puzzle: str,
        member: discord.User | None = None,
        name: str | None = None,
    ) -> None:
        await self._set_void(interaction, parse_puzzle(puzzle), member, name, void=True)

    @admin.command(description="Bring back a voided result or day")
    @app_commands.describe(puzzle=_PUZZLE, **_WHO)
    @app_commands.autocomplete(name=suggest_players)
    async def restore(
        self,
        interaction: discord.Interaction,
        puzzle: str,
        member: discord.User | None = None,
        name: str | None = None,
    ) -> None:
        await self._set_void(interaction, parse_puzzle(puzzle), member, name, void=False)

    @admin.command(description="Credit one player's results to another. It can be undone")
    @app_commands.describe(
        name="The player whose results move",
        member="The member who gets them",
        to_name="Or a player who gets them, by name",
    )
    @app_commands.autocomplete(name=suggest_players, to_name=suggest_players)
    async def link(
        self,
        interaction: discord.Interaction,
        name: str,
        member: discord.User | None = None,
        to_name: str | None = None,
    ) -> None:
        def change(group: Group) -> str:
            database = self.bot.database
            source = players.find_stored(database, group.id, name)
            if member:
                target = players.enrol(database, group.id, person(member), self.bot.clock())
            elif to_name:
                target = players.find_stored(database, group.id, to_name)
            else:
                raise UserError("Say who gets the results: pick a member or a to_name.")
            players.link(database, group.id, source.id, target.id)
            return f"{source.name}'s results now count for {target.name}. /admin unlink undoes it."

        await self.tell(interaction, change)

    @admin.command(description="Undo a link, and keep that player apart from any namesake")
    @app_commands.describe(name="The player whose results were moved")
    @app_commands.autocomplete(name=suggest_players)
    async def unlink(self, interaction: discord.Interaction, name: str) -> None:
        def change(group: Group) -> str:
            player = players.find_stored(self.bot.database, group.id, name)
            players.unlink(self.bot.database, group.id, player.id)
            return f"{player.name} is a separate player."

        await self.tell(interaction, change)

    @admin.command(description="Read a channel's whole history, threads included")
    @app_commands.describe(channel="This channel, unless you choose another")
    async def backfill(
        self, interaction: discord.Interaction, channel: Channel | None = None
    ) -> None:
        here = interaction.channel
        chosen = channel or (here.parent if isinstance(here, discord.Thread) else here)
        if not isinstance(chosen, discord.abc.GuildChannel):
            raise UserError("Choose a channel to read.")
        await interaction.response.defer(ephemeral=True, thinking=True)
        await begin_backfill(self.bot, chosen, interaction.channel_id or chosen.id)
        mute = isinstance(here, discord.abc.GuildChannel | discord.Thread) and lacking(
            here, "send_messages"
        )
        progress = f"To show progress here I need {mute[0]}." if mute else "Progress appears below."
        await interaction.edit_original_response(content=f"Reading {chosen.mention}. {progress}")

    @admin.command(name="import", description="Add results from a chat export or a spreadsheet")
    @app_commands.describe(file="From Discord, WhatsApp or Telegram, or a CSV or xlsx")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show(interaction, render(await read_upload(self.bot, interaction, file)))

    @admin.command(description="Get the server's results as a CSV file")
    async def export(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        file, said = await self.bot.work(interaction, lambda group: record_as_file(self.bot, group))
        await interaction.edit_original_response(
            content=f"Here you are: {said}.", attachments=[file]
        )

    async def _configure(
        self, interaction: discord.Interaction, change: Callable[[Group], dict[str, object]]
    ) -> None:
        """Apply the settings that were given, and show them all."""
        database = self.bot.database
        names = {channel.id: channel.name for channel in guild_of(interaction).channels}

        def apply(group: Group) -> Rendered:
            given = {name: value for name, value in change(group).items() if value is not None}
            group = groups.update_group(database, group.id, **given)
            return render(
                settings_report(group, groups.load_channel_rules(database, group.id), names)
            )

        await interaction.response.defer(ephemeral=True, thinking=True)
        await show(interaction, await self.bot.work(interaction, apply))

    async def _set_void(
        self,
        interaction: discord.Interaction,
        puzzle: int,
        member: discord.User | None,
        name: str | None,
        *,
        void: bool,
    ) -> None:
        def change(group: Group) -> str:
            database, what = self.bot.database, f"Wordle {puzzle:,} ({day_text(puzzle)})"
            if member or name:
                player = players.find_stored(
                    database, group.id, person(member) if member else name or ""
                )
                players.set_void(database, group.id, player.id, puzzle, void=void)
                what = f"{player.name}'s {what}"
            elif puzzle not in range(live_puzzles(self.bot.clock()).stop):
                raise UserError("That puzzle has not been published yet.")
            else:
                players.set_spoiled(database, group.id, puzzle, spoiled=void)
            return (
                f"{what} is void. /admin restore brings it back."
                if void
                else f"{what} counts again."
            )

        await self.tell(interaction, change)
