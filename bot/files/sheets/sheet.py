"""One table of a spreadsheet: its headings, a sample of its rows, and the rest as a stream."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, zip_longest

from bot.files.sheets.header import days_across, is_result
from bot.files.sheets.headings import heading_key, may_be_a_name, purposes_of
from bot.files.text.cells import is_blank, tidy
from bot.files.text.tables import MAX_COLUMNS, Row
from bot.games.registry import game_called
from bot.model.errors import UserError

_SAMPLE_CELLS = 20_000
MAX_TURNED_CELLS = 1_000_000
"""In a sheet with the days across, which is held in memory."""


class NoTableError(UserError):
    """The sheet is not one of results, though another in its workbook may be."""


class Sheet:
    """A table with the days down its side. One with the days across is turned to be so."""

    def __init__(
        self, title: str, header: Row, rows: Iterator[Row], named: Mapping[str, list[str]]
    ) -> None:
        self.title = title
        self.turned = days_across(header[1])
        if self.turned:
            header, rows = _turned(header, rows)
        elif is_result(header[1]):
            header, rows = (header[0], [""] * len(header[1])), chain([header], rows)
        self.line, headings = header
        self.sample = _top(rows, len(headings), _SAMPLE_CELLS)
        self.rows = chain(self.sample, rows)
        # A workbook may hold anything beside its table. In a CSV, such a row has slipped.
        width = max([len(headings), *(len(cells) for _, cells in self.sample if title)])
        self.headings = [tidy(cell) for cell in headings] + [""] * (width - len(headings))
        self.keys = [heading_key(heading) for heading in self.headings]
        self.game = next(filter(None, map(game_called, named.get("game", ()))), None)
        """Where the `columns` option gives a game in place of a column of games."""
        self.named = {
            purpose: [] if purpose == "game" and self.game else list(map(self._place, columns))
            for purpose, columns in named.items()
        }
        """The places that the `columns` option gives for each purpose."""
        taken = set(chain(*self.named.values()))
        self.free = [place for place in range(width) if place not in taken]
        """The places of the other columns."""

    def where(self, line: int) -> str:
        """Return a row's place as the file's owner sees it."""
        unit = "column" if self.turned else "row" if self.title else "line"
        return f"{unit} {line} of sheet {self.title}" if self.title else f"{unit} {line}"

    def heading(self, place: int) -> str:
        """Return a column's name for a message."""
        return self.headings[place][:40] or str(place + 1)

    def places(self, purpose: str) -> list[int]:
        """Return the columns that may serve a purpose, the likeliest first."""
        found = [place for place in self.free if purpose in purposes_of(self.keys[place])]
        found.sort(key=lambda place: purposes_of(self.keys[place])[purpose])
        return self.named.get(purpose, found)

    def place(self, purpose: str) -> int | None:
        """Return the likeliest column for a purpose, if there is any."""
        return next(map(self.alone, self.places(purpose)), None)

    def alone(self, place: int) -> int:
        """Return the place of a column, unless another has its heading."""
        key = self.keys[place]
        if key and place in self.free and sum(self.keys[other] == key for other in self.free) > 1:
            raise UserError(f"The header ({self.where(self.line)}) has two {key} columns.")
        return place

    def _place(self, column: str) -> int:
        """Return the place of a column given by its heading, number or letter."""
        if (key := heading_key(column)) and key in self.keys:
            return self.keys.index(key)
        place = len(self.keys)
        if re.fullmatch("[1-9][0-9]{0,3}", column):
            place = int(column) - 1
        elif re.fullmatch("[a-z]", key):
            place = ord(key) - ord("a")
        if place >= len(self.keys):
            raise NoTableError(f"The header ({self.where(self.line)}) has no column {column[:40]}.")
        return place


def column(rows: Iterable[Row], place: int) -> list[str]:
    """Return the trimmed cells of one column, with blanks where a row is short."""
    return [cells[place].strip() if place < len(cells) else "" for _, cells in rows]


def mostly(test: Callable[[str], object], cells: Iterable[str]) -> bool:
    """Say whether a test passes for at least half of the filled cells, and for one."""
    passed = [bool(test(cell)) for cell in cells if not is_blank(cell)]
    return any(passed) and 2 * sum(passed) >= len(passed)


def _top(rows: Iterator[Row], width: int, most_cells: int) -> list[Row]:
    top = []
    for row in rows:
        top.append(row)
        # A short row is examined to the header's width, and a long cell takes the room of several.
        most_cells -= max(width, len(row[1])) + sum(map(len, row[1])) // 50
        if most_cells < 0:
            break
    return top


def _turned(header: Row, rows: Iterator[Row]) -> tuple[Row, Iterator[Row]]:
    """Swap rows and columns, from the column of names on."""
    players = _top(rows, len(header[1]), MAX_TURNED_CELLS)
    if len(players) >= MAX_COLUMNS or next(rows, None):
        raise UserError(
            f"With the days across, the sheet is past the limit of {MAX_COLUMNS:,} rows or "
            f"{MAX_TURNED_CELLS:,} cells. Split it."
        )
    keys = [heading_key(cell) for cell in header[1]]
    headed = (place for place, key in enumerate(keys) if "player" in purposes_of(key))
    worded = (
        place
        for place in range(len(keys))
        if mostly(lambda cell: cell[0].isalpha() and may_be_a_name(cell), column(players, place))
    )
    names = next(chain(headed, worded), 0)
    turned = enumerate(zip_longest(header[1], *(cells for _, cells in players), fillvalue=""), 1)
    (line, headings), *days = [(line, list(cells)) for line, cells in turned if line > names]
    if "game" in map(heading_key, header[1][1:]):
        raise UserError("With the days across, a sheet can hold only one game. Split it by game.")
    return (line, ["Day", *headings[1:]]), iter(days)
