"""Every press of a button, choice from a menu and typed answer."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, cast

import discord
from discord.ext import commands

from bot.discord_app.base import BirdieBot, BirdieCog
from bot.discord_app.ui.components import decode, modal_of
from bot.discord_app.ui.errors import explain
from bot.model.errors import UserError
from bot.reports.questions.base import Question, TypedQuestion

_KINDS = discord.InteractionType.component, discord.InteractionType.modal_submit
_DOUBLE_PRESS = timedelta(seconds=30)


class Presses(BirdieCog):
    def __init__(self, bot: BirdieBot) -> None:
        super().__init__(bot)
        self._just_posted: dict[object, datetime] = {}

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
        if post:
            await self._post_once(interaction, question)
            return
        # Others may be reading a public message, so only a private one changes in place.
        if interaction.message and interaction.message.flags.ephemeral:
            await interaction.response.defer()
        else:
            await interaction.response.defer(ephemeral=True, thinking=True)
        await self.reply(interaction, question, public=False)

    async def _post_once(self, interaction: discord.Interaction, question: Question) -> None:
        now, press = self.bot.clock(), (interaction.user.id, interaction.channel_id, question)
        self._just_posted = {
            each: at for each, at in self._just_posted.items() if abs(now - at) < _DOUBLE_PRESS
        }
        if press in self._just_posted:
            raise UserError("I've just posted that.")
        self._just_posted[press] = now
        try:
            await interaction.response.defer(thinking=True)
            await self.reply(interaction, question, public=True)
        except Exception:
            self._just_posted.pop(press, None)
            raise
