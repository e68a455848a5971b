"""Birdie's own export: a long sheet with further columns, so that it is read back whole.

Every cell survives being opened and saved in a spreadsheet program.
"""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import TextIO
from urllib.parse import quote, unquote

from bot.files.sheets.layout import Layout
from bot.files.sheets.people import CACHED_PEOPLE, LONGEST_NAME
from bot.files.text.cells import discord_id, flag_in
from bot.files.text.dates import zoned_time
from bot.files.text.tables import column_key
from bot.model.facts import Oddity, Person, Report, Source
from stats.wordle.puzzles import MISS

_DETAILS = ("source", "message", "posted_at", "edited_at", "oddities", "void")
COLUMNS = ("player", "puzzle", "score", "hard", "grid", "player_key", *_DETAILS)
KEY = ("playerkey",)
SPOILED = "spoiled"
"""In place of a player's key, on the row that marks a spoiled day."""

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[-=+@'\s＝＋－＠].*|\W*\d[\d\We]*|true|false", re.I | re.S)
_KEY = re.compile(r"(discord|unknown):[0-9]{1,19}|telegram:\w{1,30}|name:.*\S.*", re.S)
_SOURCES = {"": Source.MEMBER} | {source.name.lower(): source for source in Source}
_ODDITIES = {
    "+".join(str(flag.name).lower() for flag in Oddity(value)): Oddity(value)
    for value in range(2 ** len(Oddity))
}


def write_export(out: TextIO, reports: Iterable[Report], spoiled: Iterable[int]) -> None:
    oddity_names = {oddities: name for name, oddities in _ODDITIES.items()}
    cells_of = cache(lambda person: (_name_cell(person.name or ""), quote(person.key, safe=":")))
    out.write(",".join(COLUMNS) + "\n")
    for report in reports:
        person, puzzle, score, hard, grid, oddities, source, message, at, edited, void = report[:11]
        name, key = cells_of(person)
        mark, mode = "X" if score == MISS else score, "" if hard is None else int(hard)
        out.write(
            f"{name},{puzzle},{mark},{mode},"
            f"{grid or ''},{key},{source.name.lower()},{f'id:{message}' if message else ''},"
            f"{_time_cell(at)},{_time_cell(edited)},{oddity_names[oddities]},{1 if void else ''}\n"
        )
    for puzzle in sorted(spoiled):
        out.write(f",{puzzle},,,,{SPOILED}{',' * len(_DETAILS)}\n")


def _name_cell(name: str) -> str:
    if _NOT_TEXT.fullmatch(name):
        name = f"'{name}"
    # Quoted by hand, since some programs also split at semicolons and tabs, which csv leaves bare.
    return '"' + name.replace('"', '""') + '"' if re.search('[",;\t\r\n]', name) else name


def unguarded(cell: str) -> str:
    """Remove the apostrophe that keeps a name as text. `'t Hooft` keeps its own."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]) else cell


def _time_cell(moment: datetime | None) -> str:
    if moment is None:
        return ""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def details_reader(layout: Layout) -> Callable[..., Report | str]:
    """Return a function that completes a row's report, or says which cell is wrong."""
    places = (layout.column((column_key(name),)) for name in _DETAILS)
    pick = itemgetter(*(-1 if place is None else place for place in places))

    def read(
        cells: list[str],
        name: str,
        key: str,
        puzzle: int,
        score: int,
        hard: bool | None,
        grid: str | None,
        noticed: Oddity,
    ) -> Report | str:
        source, message, posted, edited, odd, void = map(str.strip, pick(cells))
        person = _person(name, key)
        said_by, oddities = _SOURCES.get(source.lower()), _ODDITIES.get(odd.lower())
        message_id = discord_id(message[3:]) if message[:3].lower() == "id:" else None
        posted_at = zoned_time(posted) if posted else None
        edited_at = zoned_time(edited) if edited else None
        if person is None:
            return "the player_key is not as Birdie wrote it"
        if said_by is None or oddities is None or (message and not message_id):
            return "the source, message or oddities are not as Birdie wrote them"
        if (posted and not posted_at) or (edited and not edited_at):
            return "a time is not like 2024-02-01T09:30:00Z"
        told = (said_by, message_id, posted_at, edited_at, bool(void and flag_in(void)))
        return Report(person, puzzle, score, hard, grid, oddities | noticed, *told)

    return read


@lru_cache(CACHED_PEOPLE)
def _person(name: str, key: str) -> Person | None:
    kind, colon, identity = unquote(key.strip()).partition(":")
    key = kind.lower() + colon + identity
    if max(len(name), len(identity)) > LONGEST_NAME or not _KEY.fullmatch(key):
        return None
    return Person(key, unguarded(name) or None)
