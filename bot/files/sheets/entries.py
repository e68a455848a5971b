"""A sheet of any shape as one stream of entries, each the cells of one result."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from bot.files.sheets.layout import Layout
from bot.files.sheets.sheet import Sheet, column
from bot.files.text.cells import game_in, grid_in, is_blank, score_in, tidy
from bot.files.text.tables import Row
from bot.games.chat import shares_in
from bot.games.game import Game
from bot.model.errors import UserError
from stats.wordle.puzzles import grid_score

MAX_RESULTS = 2_000_000
_FEW_NOTES = 2
_HOURS = re.compile(r"\d\d?:\d\d:\d\d")


class Cells(NamedTuple):
    """The order of an entry's cells. Those of a long sheet are a plain tuple, for speed."""

    player: str
    game: str
    score: str
    puzzle: str
    date: str
    user_id: str
    key: str
    hard: str
    grid: str
    solved: str
    lost: str


Entry = tuple[int, list[str], tuple[str, ...] | None]
"""A line's number, its whole row, and its `Cells`, or None where the row has slipped."""


def read_entries(sheet: Sheet, layout: Layout, player: str, game: Game) -> Iterator[Entry]:
    """Return a sheet's entries. The player and game are those of rows that name none."""
    rows: Iterator[Row] = sheet.rows
    if places := _given_once(sheet, layout):
        rows = _filled_down(rows, places)
    entries = _rows_as_entries(sheet, layout, rows, [player, game.id, ""])
    if "surname" in layout.places:
        entries = _with_surnames(entries, layout.places["surname"])
    if len(layout.scores) > 1 or layout.wide or layout.scores[0].game:
        entries = _one_for_each_column(entries, layout, sheet)
    if layout.shares:
        entries = _one_for_each_share(entries, among_chat=_holds_chat(sheet, layout, game))
    cells = (cell for found in layout.scores for cell in column(sheet.sample, found.place))
    if {cell[-2:] for cell in cells if _HOURS.fullmatch(cell)} == {"00"}:
        entries = _hours_as_minutes(entries)
    return entries


def _rows_as_entries(
    sheet: Sheet, layout: Layout, rows: Iterable[Row], defaults: list[str]
) -> Iterator[Entry]:
    width = len(sheet.keys)
    # What no column gives is read from the defaults, which are added to the end of each row.
    places = {"player": width, "game": width + 1, "score": layout.scores[0].place}
    places |= zip(("puzzle", "date"), layout.days.places, strict=False)
    places |= layout.places
    pick = itemgetter(*(places.get(name.replace("_", " "), -1) for name in Cells._fields))
    for line, row in rows:
        if len(row) == width:
            yield line, row, pick(row + defaults)
        elif sheet.title or not "".join(row[width:]).strip():
            yield line, row, pick(row[:width] + [""] * (width - len(row)) + defaults)
        else:
            yield line, row, None


def _given_once(sheet: Sheet, layout: Layout) -> list[int]:
    """Return the columns in which a value is written once for the rows below it."""
    if "key" in layout.places or not layout.places.keys() & {"player", "game"}:
        return []
    found = []
    others = [layout.places[name] for name in ("player", "game") if name in layout.places]
    days = layout.days.places
    for place in [*days, *others]:
        cells = column(sheet.sample, place)
        repeats = any(above and above == below for above, below in pairwise(cells))
        if not repeats and (place in days or 2 * cells.count("") >= len(cells)) and "" in cells:
            found.append(place)
    # A blank number beside a date of its own is no ditto.
    return found if len(days) < 2 else [place for place in found if place != days[0]]


def _filled_down(rows: Iterable[Row], places: list[int]) -> Iterator[Row]:
    above = dict.fromkeys(places, "")
    for line, row in rows:
        row = row + [""] * (max(places) + 1 - len(row))
        for place in places:
            row[place] = above[place] = row[place].strip() or above[place]
        yield line, row


def _with_surnames(entries: Iterable[Entry], place: int) -> Iterator[Entry]:
    for line, row, cells in entries:
        yield line, row, cells and (" ".join([cells[0], *row[place : place + 1]]), *cells[1:])


def _one_for_each_column(entries: Iterable[Entry], layout: Layout, sheet: Sheet) -> Iterator[Entry]:
    columns = {found.place: found for found in layout.scores}
    headings, count = {sheet.headings[place] for place in columns}, 0
    for line, row, cells in entries:
        if cells is None:
            yield line, row, None
            continue
        if not headings.isdisjoint(row):
            _refuse_another_header(sheet, line, {p: row[p] for p in columns if p < len(row)})
        for place, score in enumerate(row):
            if (found := columns.get(place)) and not is_blank(score):
                if (count := count + 1) > MAX_RESULTS:
                    raise UserError(
                        f"The sheet is past the limit of {MAX_RESULTS:,} results. Split it."
                    )
                game = found.game.id if found.game else cells[1]
                yield line, row, (found.player or cells[0], game, score, *cells[3:])


def _refuse_another_header(sheet: Sheet, line: int, cells: dict[int, str]) -> None:
    """A header may be repeated, as for each month, but not with the players moved about."""
    headings = {sheet.headings[place] for place in cells}
    moved = any(cell and tidy(cell) != sheet.headings[place] for place, cell in cells.items())
    if moved and not headings.isdisjoint(filter(None, cells.values())):
        raise UserError(
            f"There is a second header ({sheet.where(line)}) with other columns than the first. "
            "Give each table a sheet or a file of its own."
        )


def _holds_chat(sheet: Sheet, layout: Layout, game: Game) -> bool:
    """Say whether the shares stand among other messages, in which a `2` or an `x` is no score."""
    cells = column(sheet.sample, layout.scores[0].place)
    cells = [cell for cell in cells if not is_blank(cell)]
    others = [cell for cell in cells if not shares_in(cell)]
    talk = sum(not (score_in(cell, game) or grid_score(grid_in(cell))) for cell in others)
    is_log = len(layout.scores) == 1 and "game" not in layout.places and len(others) < len(cells)
    return is_log and talk > max(_FEW_NOTES, len(others) / 2)


def _one_for_each_share(entries: Iterable[Entry], *, among_chat: bool) -> Iterator[Entry]:
    for line, row, picked in entries:
        cells = Cells(*picked) if picked else None
        if cells is None or not game_in(cells.game):
            yield line, row, cells
            continue
        for game, day, share in (shares := shares_in(cells.score)):
            puzzle = cells.puzzle if day is None else game.label(day)
            hard = cells.hard if share.hard is None else str(share.hard)
            told = cells._replace(game=game.id, puzzle=puzzle, score=str(share.score))
            yield line, row, told._replace(hard=hard, grid=share.grid or "")
        if not (shares or among_chat):
            score = grid_score(grid := grid_in(cells.score))
            yield line, row, cells._replace(score=str(score), grid=grid) if score else cells


def _hours_as_minutes(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Undo a spreadsheet program's reading of every time such as 1:12 as 01:12:00."""
    for line, row, cells in entries:
        if cells and _HOURS.fullmatch(score := cells[2].strip()):
            cells = Cells(*cells)._replace(score=score.removesuffix(":00"))
        yield line, row, cells
