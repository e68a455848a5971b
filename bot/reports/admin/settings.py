"""A server's settings."""

from collections.abc import Iterable, Mapping

from bot.model.record import Group
from bot.reports.reply import Reply, Section
from bot.reports.wording import listed, percent
from bot.store.groups import ChannelRules


def settings_report(group: Group, rules: ChannelRules, channel_names: Mapping[int, str]) -> Reply:
    def named(ids: Iterable[int]) -> str:
        names = (f"#{channel_names[i]}" if i in channel_names else "a deleted channel" for i in ids)
        return listed(sorted(names), most=15)

    channels = f"only {named(rules.only)}" if rules.only else "all that I can read"
    if rules.ignored and not rules.only:
        channels += f", except {named(rules.ignored)}"
    recap = "off"
    if group.recap_channel_id:
        recap = f"{group.recap_hour:02}:00 in {named([group.recap_channel_id])}"
    lines = [
        f"Alpha: {percent(group.alpha)}",
        f"Time zone: {group.timezone}",
        f"Channels: {channels}",
        f"/check: {group.check_access}",
        f"Daily recap: {recap}",
        f"Golf: {group.golf_holes} holes, X {group.golf_x:g}, missed day {group.golf_missed:g}",
    ]
    footer = "Change them with /admin settings, channels, recap or golf."
    return Reply("Settings", [Section(None, lines)], footer)
