"""`/check`."""

import discord
from discord import app_commands

from bot.discord_app.base import BirdieCog, is_admin, pick_player, suggest_players
from bot.model.errors import UserError
from bot.model.options import parse_alpha
from bot.model.record import CheckAccess, Record
from bot.reports.check.check import check_report
from bot.reports.reply import Reply
from bot.store.answers import known_answers

LARGEST_PUBLIC_ALPHA = 0.05


class Check(BirdieCog):
    @app_commands.command(description="Does a record fit honest play? Only you see the reply")
    @app_commands.describe(
        member="Whose record; yours if left out",
        alpha="The chance of a false alarm, such as 1% or 0.05",
        name="A player who is not a member here",
        post="Show the reply to the whole channel",
    )
    @app_commands.autocomplete(name=suggest_players)
    async def check(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        alpha: str | None = None,
        name: str | None = None,
        post: bool = False,
    ) -> None:
        level = None if alpha is None else parse_alpha(alpha)

        def build(record: Record) -> Reply:
            if record.group.check_access == CheckAccess.OFF:
                raise UserError("The check is switched off in this server.")
            if record.group.check_access == CheckAccess.ADMINS and not is_admin(interaction):
                raise UserError("In this server, the check is for admins only.")
            if post and (level or record.group.alpha) > LARGEST_PUBLIC_ALPHA:
                raise UserError("That alpha gives too many false alarms to post. Use 5% or less.")
            player = pick_player(record, member or interaction.user, name)
            answers = known_answers(self.bot.database)
            return check_report(record, answers, player=player, alpha=level)

        await self.answer(interaction, build, private=not post)
