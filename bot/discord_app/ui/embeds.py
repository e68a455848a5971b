"""A reply as Discord shows it: escaped, and within the limits that discord.py does not check."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.reports.reply import Download, Reply, Section, Table

GREEN = discord.Colour(0x2E8B57)
CHART_FILE = "chart.png"
_TITLE, _DESCRIPTION, _FOOTER, _ALT_TEXT, _CONTENT = 256, 4096, 1024, 1024, 2000
_MARKUP = re.compile(r"[\\*_~`|\[<]|^ *[>#-]|(?<=\w):(?=//)|:(?=[\w+-]{1,40}:(?!\d))")
_INVITE = re.compile(r"(?<=discord)(?=(app)?\.(gg|com)/)", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^( *\d+)\.(?= )")
_BREAK = "\N{ZERO WIDTH SPACE}"


class Rendered(NamedTuple):
    embed: discord.Embed
    attachments: Sequence[tuple[Download, str | None]]
    """Each with its description for screen readers."""

    def files(self) -> list[discord.File]:
        """A file can be sent only once, so each call makes a new one."""
        return [
            discord.File(io.BytesIO(file.content), file.name, description=alt)
            for file, alt in self.attachments
        ]


def escape(text: str) -> str:
    """Make one line of text show as typed: no formatting, link, emoji name or mention."""
    text = _INVITE.sub(_BREAK, text)
    text = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text.replace("\n", " "))
    return _LIST_NUMBER.sub(r"\1\\.", text).replace("@", f"@{_BREAK}")


def plain(text: str) -> str:
    """Return text fit to be a whole message."""
    return _clip("\n".join(map(escape, text.splitlines())), _CONTENT)


def render(reply: Reply, *, chart: bool = True) -> Rendered:
    """Draws the chart, so it belongs on a worker thread."""
    description = ""
    for block in reply.blocks:
        room = _DESCRIPTION - _length(description) - 2
        description = f"{description}\n\n{_block(block, room)}".strip()
    # Discord draws no markup in a title or a footer, so an escape there would show.
    title = _clip(reply.title.replace("\n", " "), _TITLE)
    embed = discord.Embed(title=title, description=description, colour=GREEN)
    page = f"Page {reply.page} of {reply.pages}" if reply.pages > 1 else None
    if footer := " · ".join(filter(None, [page, reply.footer])):
        embed.set_footer(text=_clip(footer, _FOOTER))
    attachments: list[tuple[Download, str | None]] = [(reply.file, None)] if reply.file else []
    if chart and reply.chart:
        embed.set_image(url=f"attachment://{CHART_FILE}")
        picture = Download(CHART_FILE, reply.chart.draw())
        attachments.append((picture, _clip(reply.chart.alt, _ALT_TEXT)))
    return Rendered(embed, attachments)


def _block(block: Section | Table, room: int) -> str:
    """Cut whole lines from the end, so that spoiler bars and code fences always close."""
    if isinstance(block, Table):
        opening, lines, closing = "```\n", list(map(_in_code, block.lines())), "\n```"
    else:
        bars = "||" if block.spoiler else ""
        opening, lines, closing = bars, [escape(line) for line in block.lines], bars
    heading = f"**{escape(block.heading.strip())}**\n" if block.heading else ""
    room -= _length(heading + opening + closing + "\n…")
    kept = []
    for line in lines:
        room -= _length(line) + 1
        if room < 0:
            break
        kept.append(line)
    if not kept:
        return ""
    return heading + opening + "\n".join(kept + ["…"] * (len(kept) < len(lines))) + closing


def _in_code(line: str) -> str:
    """Make a line safe inside a code block, where nothing can be escaped."""
    return line.replace("`", "ˋ").replace("\n", " ").replace("@", f"@{_BREAK}")


def _length(text: str) -> int:
    """Count an emoji as two, which is the most that Discord does."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _clip(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"
