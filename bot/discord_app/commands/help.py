"""/help."""

import discord
from discord import app_commands

from bot.discord_app.base import BirdieCog
from bot.discord_app.recording.reactions import EMOJI
from bot.discord_app.ui.embeds import render
from bot.reports.reply import Reply, Section
from bot.reports.wording import score_text
from bot.store.results.marks import Outcome

_SCORES = ("hole-in-one", "eagle", "birdie", "par", "bogey", "double bogey", "in the water")
_OUTCOMES = {
    Outcome.RECORDED: "Recorded: a daily game other than Wordle.",
    Outcome.LATE: "Late: the puzzle had closed. It counts in your own totals, not in contests.",
    Outcome.DUPLICATE: "I already have your result for that puzzle. The first one counts.",
    Outcome.REFUSED: "Not recorded: that puzzle isn't out yet. Check the number.",
}


class Help(BirdieCog):
    @app_commands.command(description="How Birdie works, and what the reactions mean")
    async def help(self, interaction: discord.Interaction) -> None:
        how = [
            "Paste your Wordle in any channel, or play in Discord's Wordle app, and I'll note it.",
            "Made a slip? Edit or delete your message while the puzzle is still live.",
        ]
        reactions = [
            *(f"{EMOJI[n]} {score_text(n)}/6, {name}" for n, name in enumerate(_SCORES, 1)),
            *(f"{EMOJI[outcome]} {meaning}" for outcome, meaning in _OUTCOMES.items()),
        ]
        commands = sorted(
            f"/{command.name}: {command.description}"
            for command in self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        )
        blocks = [
            Section(None, how),
            Section("Reactions", reactions),
            Section("Commands", commands),
        ]
        embed = render(Reply("Birdie, your club secretary", blocks)).embed
        await interaction.response.send_message(embed=embed, ephemeral=True)
