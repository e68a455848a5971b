import re

import discord

from bot.discord_app.recording.reactions import EMOJI
from tests.bot.discord_app.conftest import text_of


async def test_help_fits_one_screen_and_names_every_members_command(club):
    text = await club.text("help")
    assert len(text.splitlines()) <= 20
    assert len(text.split()) <= 110
    commands = club.env.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    unlisted = {"help", "admin", "play"}  # a server that never plays sees nothing of the club word
    assert set(re.findall(r"/(\w+)", text)) == {each.name for each in commands} - unlisted


async def test_the_reactions_are_a_press_away(club):
    shown = await club.ann.click((await club.ask("help")).response, label="Reactions")
    assert [emoji for emoji in EMOJI.values() if emoji not in text_of(shown.response)] == ["✅"]
