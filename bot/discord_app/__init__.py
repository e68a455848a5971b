"""The Discord bot: the only user of discord.py."""
