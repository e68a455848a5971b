"""WhatsApp's exported chat, whose lines begin with a date and time in the phone's own style."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from bot.files.chats.local_time import LocalChat
from bot.files.export import Export, forwarded
from bot.files.text.dates import Stamp, clock_time, split_stamp
from bot.files.text.stream import TextStream
from bot.games.registry import game_called
from bot.games.text import is_chat_word
from bot.model.facts import Fact, Person

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2068\u2069\ufeff"
_STAMP = r"(\d[^\[\]\n\t;|\"]{7,40}?)"
_IOS = re.compile(rf"[ {_MARKS}]*\[[{_MARKS}]?{_STAMP}\]:?\s")
_ANDROID = re.compile(rf"[ {_MARKS}]*{_STAMP}\s[-–]\s")
_OLD_IOS = re.compile(rf"[ {_MARKS}]*{_STAMP}:\s")
_EDITED = re.compile(r"<[^<>\n]{1,60}>\s*\Z")  # <This message was edited>, in any language
_FILE_NAME = re.compile(r"WhatsApp Chat (?:with|-) (.+?)(?: ?\(\d+\))?")
_REST_OF_NAME = re.compile(r" ?([^:\n/#!?]{1,30}): ")
_FIRST_LINES = 5
_MOST_SENDERS = 100_000
_BATCH_SIZE = 100_000
_CACHED_SENDERS = 1024
_LONGEST_NAME = 200

Posting = tuple[int, Stamp, str, str]
"""A message's line number, its date and time, its sender and its text."""


def read_text(head: str, stream: TextStream, file_name: str) -> Export | None:
    """Return None unless the file begins as a WhatsApp chat does."""
    for line in head.lstrip().splitlines()[:_FIRST_LINES]:
        # One style holds for a whole file. A line in another was pasted into a message.
        for style in (_IOS, _ANDROID, _OLD_IOS):
            if (start := style.match(line)) and _stamp_in(start[1]):
                named = _FILE_NAME.fullmatch(file_name)
                facts = _facts(stream, style)
                return Export("WhatsApp chat", facts, named[1] if named else None)
    return None


def _stamp_in(text: str) -> Stamp | None:
    day, clock = stamp = split_stamp(text)
    return stamp if day and clock_time(clock) else None


def _facts(stream: TextStream, style: re.Pattern[str]) -> Iterator[Fact]:
    chat, sender_called = LocalChat(), lru_cache(_CACHED_SENDERS)(_sender)
    for number, stamp, name, text in _with_whole_names(_postings(stream, style)):
        text = _EDITED.sub("", text.lstrip(_MARKS + " "))
        if text.startswith("[Forwarded]"):
            yield from forwarded(text, f"line {number}")
        elif sender := sender_called(name[:_LONGEST_NAME]):
            yield from chat.add(sender, text, stamp, f"line {number}")
    yield from chat.flush()


def _sender(name: str) -> Person | None:
    # A tilde marks someone who is not among the exporter's contacts.
    name = " ".join(name.strip(_MARKS + "~ \u202f\xa0").split())
    return Person.named(name) if name else None


def _with_whole_names(postings: Iterator[Posting]) -> Iterator[Posting]:
    """Tell `Work: Ann` from `Work: Bob`: most of what such a sender posts goes on with a name."""
    lead: Counter[str] = Counter()
    while batch := [(posting, _rest_of_name(posting[3])) for posting in _batch(postings)]:
        for (_, _, name, _), rest in batch:
            if name in lead or len(lead) < _MOST_SENDERS:
                lead[name[:100]] += 1 if rest else -1
        for (number, stamp, name, text), rest in batch:
            if rest and lead[name] > 0:
                yield number, stamp, f"{name}: {rest[1]}", text[rest.end() :]
            else:
                yield number, stamp, name, text


def _rest_of_name(text: str) -> re.Match[str] | None:
    rest = _REST_OF_NAME.match(text)
    return rest if rest and _could_be_a_name(rest[1]) else None


@lru_cache(_CACHED_SENDERS)
def _could_be_a_name(words: str) -> bool:
    return not (is_chat_word(words) or game_called(words))


def _batch(postings: Iterator[Posting]) -> Iterator[Posting]:
    size = 0
    for posting in postings:
        yield posting
        if (size := size + 50 + len(posting[2]) + len(posting[3])) > _BATCH_SIZE:
            return


def _postings(stream: TextStream, style: re.Pattern[str]) -> Iterator[Posting]:
    """Yield each message, taking the sender's name to end at the first colon."""
    heading: tuple[int, Stamp, str] | None = None
    lines: list[str] = []
    for number, line in enumerate(stream.lines(), 1):
        if (start := style.match(line)) and (stamp := _stamp_in(start[1])):
            if heading:
                yield *heading, "".join(lines)
            name, colon, text = line[start.end() :].partition(":")
            heading = (number, stamp, name) if colon else None  # or it is WhatsApp's own notice
            lines, stream.pending = [text], 0
        else:
            lines.append(line)
    if heading:
        yield *heading, "".join(lines)
