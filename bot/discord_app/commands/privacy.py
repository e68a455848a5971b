"""/privacy: a member's own data."""

import discord
from discord import app_commands

from bot.discord_app.base import BirdieCog, person
from bot.discord_app.commands.transfers import record_as_file
from bot.discord_app.ui.embeds import plain
from bot.model.record import Group
from bot.reports.wording import listed
from bot.store.admin.forgetting import forget, is_forgotten, resume
from bot.store.admin.players import names_of

_KEPT = (
    "I keep your Discord id, your names here, and each result with its grid, message id and "
    "time. I keep no chat, and nothing leaves this server's record.\n"
    "With /privacy you can get your data, or be forgotten."
)
_STOPPED = "I keep none of your results here, and record no new ones. Resume with /privacy."
_CONFIRM = (
    "This deletes all your results in this server for good, and stops me recording you. "
    "To go ahead, run it again with confirm set to True. You may want to get your data first."
)


class Privacy(BirdieCog):
    @app_commands.command(description="See what I keep about you, get it, or be forgotten")
    @app_commands.describe(action="What to do", confirm="Needed in order to be forgotten")
    @app_commands.choices(
        action=[
            app_commands.Choice(name="Get my data", value="export"),
            app_commands.Choice(name="Forget me and stop recording", value="forget"),
            app_commands.Choice(name="Resume recording", value="resume"),
        ]
    )
    async def privacy(
        self, interaction: discord.Interaction, action: str | None = None, confirm: bool = False
    ) -> None:
        database, asker = self.bot.database, person(interaction.user)

        def act(group: Group) -> str:
            if action == "forget":
                if not confirm:
                    return _CONFIRM
                forget(database, group.id, asker, self.bot.clock())
                return f"Done. {_STOPPED}"
            if action == "resume":
                resumed = resume(database, group.id, asker)
                return (
                    "Welcome back! I'll record you again." if resumed else "I already record you."
                )
            return _STOPPED if is_forgotten(database, group.id, asker) else _KEPT

        def gather(group: Group) -> tuple[str, discord.File]:
            file, said = record_as_file(self.bot, group, only=interaction.user.id)
            names = names_of(database, group.id, asker)
            known_as = f" I know you as {listed(names, most=12)}." if names else ""
            return plain(f"Here is your data: {said}.{known_as}"), file

        if action == "export":
            await interaction.response.defer(ephemeral=True, thinking=True)
            text, file = await self.bot.work(interaction, gather)
            await interaction.edit_original_response(content=text, attachments=[file])
        else:
            await self.tell(interaction, act)
