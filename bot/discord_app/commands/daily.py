"""/today, /golf and /remind."""

import discord
from discord import app_commands

from bot.discord_app.base import BirdieCog, person
from bot.discord_app.ui.embeds import escape
from bot.model.options import parse_puzzle
from bot.model.record import Group
from bot.reports.daily.golf import golf_report
from bot.reports.daily.schedule import REMINDER_HOURS
from bot.reports.daily.today import today_report
from bot.store.admin.players import set_reminder


class Daily(BirdieCog):
    @app_commands.command(description="Who has played today, the standings, and who is still out")
    async def today(self, interaction: discord.Interaction) -> None:
        now = self.bot.clock()
        await self.answer(interaction, lambda record: today_report(record, now))

    @app_commands.command(description="This round of Wordle golf: scorecard, standings and winners")
    @app_commands.describe(day="A date or puzzle number in an earlier round, such as 2025-03-01")
    async def golf(self, interaction: discord.Interaction, day: str | None = None) -> None:
        now, puzzle = self.bot.clock(), parse_puzzle(day) if day else None
        await self.answer(interaction, lambda record: golf_report(record, now, puzzle=puzzle))

    @app_commands.command(description="Get a ping in the evening when you have not played")
    @app_commands.describe(reminder="On unless you choose off")
    @app_commands.choices(reminder=[app_commands.Choice(name=x, value=x) for x in ("on", "off")])
    async def remind(self, interaction: discord.Interaction, reminder: str = "on") -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        wanted, now = reminder == "on", self.bot.clock()

        def save(group: Group) -> Group:
            set_reminder(self.bot.database, group.id, person(interaction.user), now, wanted=wanted)
            return group

        group = await self.bot.work(interaction, save)
        text = _promise(group) if wanted else "Reminders are off. I won't ping you."
        await interaction.edit_original_response(content=text)


def _promise(group: Group) -> str:
    if group.recap_channel_id is None:
        return (
            "You're on the list, but reminders go in the recap channel and there is none yet. "
            "An admin can pick one with `/admin recap`."
        )
    return (
        f"I'll ping you in <#{group.recap_channel_id}> at {REMINDER_HOURS[0]}:00 "
        f"({escape(group.timezone)} time) on days when I have no result from you. "
        "To stop, use `/remind off`."
    )
