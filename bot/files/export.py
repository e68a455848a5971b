"""What every file reader returns, and what the chat readers share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.games.chat import shares_in
from bot.model.facts import Fact, Skipped

DAMAGED = "the message has no readable author or time"


class SheetReading(NamedTuple):
    """How one sheet was understood, for the preview of an import."""

    sheet: str
    """Empty for a CSV file."""
    shape: str
    """For people, such as "a row for each result"."""
    used: dict[str, list[str]]
    """The headings read for each purpose, such as `{"puzzle": ["Date"], "players": ["Ann"]}`."""
    left_out: list[str]
    """The other headings."""


class Export(NamedTuple):
    kind: str
    """For people, such as "WhatsApp chat"."""
    facts: Iterator[Fact]
    name: str | None = None
    """Of the server or chat, where the file gives one."""
    guild_id: int | None = None
    sheets: Sequence[SheetReading] = ()
    """Complete once the facts have been read."""


def left_out(text: str, reason: str, where: str) -> list[Fact]:
    """Account for the results in a message that does not count."""
    return [Skipped(reason, where) for _ in shares_in(text)]


def forwarded(text: str, where: str) -> list[Fact]:
    return left_out(text, "the share was forwarded", where)
