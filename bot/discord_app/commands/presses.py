"""Every press of a button, choice from a menu and typed answer."""

from dataclasses import replace
from typing import Any, cast

import discord
from discord.ext import commands

from bot.discord_app.base import BirdieCog
from bot.discord_app.ui.components import decode, modal_of
from bot.discord_app.ui.errors import explain
from bot.reports.questions.base import TypedQuestion

_KINDS = discord.InteractionType.component, discord.InteractionType.modal_submit


class Presses(BirdieCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _KINDS:
            try:
                await self._press(interaction)
            except Exception as error:  # the command tree's handler hears only of commands
                await explain(interaction, error)

    async def _press(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        question, post = decode(data.get("values", [data["custom_id"]])[0])
        if isinstance(question, TypedQuestion):
            if interaction.type is discord.InteractionType.component:
                await interaction.response.send_modal(modal_of(question))
                return
            question = replace(question, text=data["components"][0]["component"]["value"])
        # Others may be reading a public message, so only a private one changes in place.
        if not post and interaction.message and interaction.message.flags.ephemeral:
            await interaction.response.defer()
        else:
            await interaction.response.defer(ephemeral=not post, thinking=True)
        await self.reply(interaction, question, public=post)
