"""WhatsApp's exported chat, whose lines begin with a date and time in the phone's own style."""

import re
from collections.abc import Iterator

from bot.files.chats.local_time import LocalChat
from bot.files.export import Export, forwarded
from bot.files.text.dates import clock_time, split_stamp
from bot.files.text.stream import TextStream
from bot.model.facts import Fact, Person

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2068\u2069\ufeff"
_STAMP = r"(\d[^\[\]\n\t;|\"]{7,40}?)"
_IOS = re.compile(rf"[ {_MARKS}]*\[[{_MARKS}]?{_STAMP}\]:?\s")
_ANDROID = re.compile(rf"[ {_MARKS}]*{_STAMP}\s[-–]\s")
_OLD_IOS = re.compile(rf"[ {_MARKS}]*{_STAMP}:\s")
_EDITED = re.compile(r"<[^<>\n]{1,60}>\s*\Z")  # <This message was edited>, in any language
_FILE_NAME = re.compile(r"WhatsApp Chat (?:with|-) (.+?)(?: ?\(\d+\))?")
_FIRST_LINES = 5


def read_text(head: str, stream: TextStream, file_name: str) -> Export | None:
    """Return None unless the file begins as a WhatsApp chat does."""
    for line in head.lstrip().splitlines()[:_FIRST_LINES]:
        # One style holds for a whole file. A line in another was pasted into a message.
        for style in (_IOS, _ANDROID, _OLD_IOS):
            if (start := style.match(line)) and _is_stamp(start[1]):
                named = _FILE_NAME.fullmatch(file_name)
                facts = _facts(stream, style)
                return Export("WhatsApp chat", facts, named[1] if named else None)
    return None


def _is_stamp(stamp: str) -> bool:
    day, rest = split_stamp(stamp)
    return bool(day) and clock_time(rest) is not None


def _facts(stream: TextStream, style: re.Pattern[str]) -> Iterator[Fact]:
    chat = LocalChat()
    for number, stamp, body in _messages(stream, style):
        name, colon, text = body.partition(":")
        if not colon or "\n" in name:
            continue  # a notice from WhatsApp itself
        # A tilde marks someone who is not among the exporter's contacts.
        name = " ".join(name.strip(_MARKS + "~ \u202f\xa0").split())
        text = _EDITED.sub("", text.lstrip(_MARKS + " "))
        if text.startswith("[Forwarded]"):
            yield from forwarded(text, f"line {number}")
        elif name:
            yield from chat.add(Person.named(name), text, stamp, f"line {number}")
    yield from chat.flush()


def _messages(stream: TextStream, style: re.Pattern[str]) -> Iterator[tuple[int, str, str]]:
    """Yield each message's line number, its date and time, and the rest."""
    first, stamp = 0, ""
    lines: list[str] = []
    for number, line in enumerate(stream.lines(), 1):
        if (start := style.match(line)) and _is_stamp(start[1]):
            if first:
                yield first, stamp, "".join(lines)
            first, stamp, lines = number, start[1], [line[start.end() :]]
            stream.pending = 0
        else:
            lines.append(line)
    if first:
        yield first, stamp, "".join(lines)
