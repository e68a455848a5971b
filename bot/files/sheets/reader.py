"""Spreadsheets of results: finding the header, and telling a long sheet from a wide one."""

from collections.abc import Iterable, Iterator
from itertools import chain

from bot.files.sheets.layout import PLAYER, SCORE, WHEN, Layout, NoTableError
from bot.files.sheets.long_sheet import read_long
from bot.files.sheets.people import Roster
from bot.files.sheets.wide_sheet import read_wide
from bot.files.text.tables import Row, Table
from bot.model.facts import Fact, Skipped

_SAMPLE_CELLS = 100_000


def find_header(top: list[Row]) -> int | None:
    layouts = [Layout.of(row) for row in top]
    for number, layout in enumerate(layouts):
        if _is_long(layout) and not set(WHEN).isdisjoint(layout.keys):
            return number
    # A title can say "Wordle" or "Date" too, so the header is the last such row above the results.
    header = None
    for number, layout in enumerate(layouts):
        if header is not None and layouts[header].fits(top[number][1]):
            return header
        named = sum(any(map(str.isalpha, heading)) for heading in layout.headings)
        if any(key in WHEN for key in layout.keys if key) and sum(map(bool, layout.headings)) > 1:
            header = number
        elif named and not layout.keys[0] and not (header is not None and layouts[header].keys[0]):
            header = number  # its corner is blank, or just "#"
    return None


def _is_long(layout: Layout) -> bool:
    return not set(PLAYER).isdisjoint(layout.keys) and not set(SCORE).isdisjoint(layout.keys)


def read_sheets(tables: Iterable[Table]) -> Iterator[Fact]:
    """Read every sheet that holds results, such as one for each month."""
    roster = Roster()
    problem = NoTableError(
        "This is not a chat export, and no header row was found. A spreadsheet needs columns "
        "headed player, puzzle and score; or puzzle (or date) and then one for each player."
    )
    any_read = False
    for sheet, header, rows in tables:
        if header:
            layout, sample = Layout.of(header, sheet), _sample(rows, len(header[1]))
            read = read_long if _is_long(layout) else read_wide
            try:
                yield from read(layout, sample, chain(sample, rows), roster)
            except NoTableError as error:
                problem = error
            else:
                any_read = True
                continue
        if sheet:
            yield Skipped("the sheet has no table of results", f"sheet {sheet}")
    if not any_read:
        raise problem


def _sample(rows: Iterator[Row], width: int) -> list[Row]:
    sample, cells = [], 0
    for row in rows:
        sample.append(row)
        # A short row is examined to the header's width, and a long cell takes the room of several.
        cells += max(width, len(row[1])) + sum(map(len, row[1])) // 50
        if cells > _SAMPLE_CELLS:
            break
    return sample
