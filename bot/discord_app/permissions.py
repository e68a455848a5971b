"""Checking permissions first, since refused requests count towards a ban of the host's address."""

import discord

READ = ("view_channel", "read_message_history")


def lacking(channel: discord.abc.GuildChannel | discord.Thread, *needed: str) -> list[str]:
    """Return those of the permissions that the bot is known to lack, as Discord names them."""
    if channel.guild.me is None:
        return []
    in_thread = isinstance(channel, discord.Thread)
    try:
        held = channel.permissions_for(channel.guild.me)
    except discord.ClientException:  # a thread whose channel is not known
        return []
    names = (
        f"{name}_in_threads" if in_thread and name == "send_messages" else name for name in needed
    )
    return [name.replace("_", " ").title() for name in names if not getattr(held, name)]
