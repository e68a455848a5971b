"""Spreadsheets of results: every sheet that holds any, such as one for each month or player."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise

from bot.files.export import Export, SheetReading
from bot.files.sheets.entries import read_entries
from bot.files.sheets.header import under_groups
from bot.files.sheets.headings import NAME_THEM, may_be_a_name
from bot.files.sheets.layout import Layout, lay_out
from bot.files.sheets.people import CONTRADICTS, Namebook
from bot.files.sheets.results import read_results
from bot.files.sheets.sheet import NoTableError, Sheet, column
from bot.files.text.cells import score_in
from bot.files.text.tables import SheetTable
from bot.games.game import Game
from bot.games.registry import WORDLE, game_called
from bot.model.errors import UserError
from bot.model.facts import Fact, Skipped

_NO_NAME = re.compile(r"\d|sheet|data|log\b|^(?:january|february|march|july|\w+ber)$", re.I)
_NUMBERED = re.compile(r"(?:#|\b(?:no\.?|number))$", re.I)
_TRIAL_FACTS = 500
_FEW_CONFLICTS = 5


def read_sheets(
    tables: Iterable[SheetTable], file_name: str, named: Mapping[str, list[str]], player: str | None
) -> Export:
    """Read tables as results. `named` and `player` are the options that say what they hold."""
    readings: list[SheetReading] = []

    def facts_by_sheet() -> Iterator[Iterable[Fact]]:
        names = Namebook()
        problem = NoTableError(
            "This is not a chat export, and no header row was found. A spreadsheet needs columns "
            "headed player, puzzle and score; or puzzle (or date) and then one for each player. "
            'Or give their places as the columns option, as in "player=1, puzzle=2, score=3".'
        )
        for title, header, rows, above in tables:
            try:
                if header is None:
                    raise problem
                sheet = Sheet(title, (header[0], under_groups(header[1], above)), rows, named)
                reading, found = _read(sheet, names, file_name, player)
            except NoTableError as error:
                problem = error
                if title:
                    yield [Skipped("the sheet has no table of results", f"sheet {title}")]
            else:
                readings.append(reading)
                yield found
        if not readings:
            raise problem

    return Export("spreadsheet", chain.from_iterable(facts_by_sheet()), sheets=readings)


def _read(
    sheet: Sheet, names: Namebook, file_name: str, player: str | None
) -> tuple[SheetReading, Iterator[Fact]]:
    if not sheet.sample and sheet.places("score"):
        return SheetReading(sheet.title, "no rows", {}, []), iter(())
    # An export is of Wordle unless its rows say otherwise, whatever its file is called.
    game = sheet.game or _game_named([] if sheet.places("key") else _titles(sheet, file_name))
    player = player or (sheet.title if _is_a_name(sheet.title) else file_name)
    layout = lay_out(sheet, game)
    _introduce(sheet, layout, names)
    found = read_results(sheet, layout, read_entries(sheet, layout, player, game), names)
    first = _unless_at_odds(list(islice(found, _TRIAL_FACTS)))
    reading = layout.reading(sheet, player, game)
    return reading, chain(_columns_left_out(sheet, layout), first, found)


def _titles(sheet: Sheet, file_name: str) -> list[str]:
    """Return what may name a sheet's game. Headings do only if none of them names Wordle."""
    numbered = [heading for heading in sheet.headings if _NUMBERED.search(heading)]
    if any("wordle" in key for key in sheet.keys):
        numbered = []
    return [sheet.title, file_name, " ".join(numbered)]


def _game_named(titles: list[str]) -> Game:
    """Return the one game that the first such title names, as `connections 2025` does."""
    for title in titles:
        words = re.split(r"[\W\d_]+", title)
        phrases = chain(words, map(" ".join, pairwise(words)))
        if games := {game for phrase in phrases if (game := game_called(phrase))}:
            return games.pop() if len(games) == 1 else WORDLE
    return WORDLE


def _is_a_name(title: str) -> bool:
    return (
        bool(title) and may_be_a_name(title) and not (_NO_NAME.search(title) or game_called(title))
    )


def _introduce(sheet: Sheet, layout: Layout, names: Namebook) -> None:
    """Let the commonest spelling of each name be the one shown, and refuse namesakes' columns."""
    if "player" in layout.places:
        for name, _ in Counter(column(sheet.sample, layout.places["player"])).most_common():
            names.person(name)
    seen = set()
    for place, player, game in layout.scores:
        if (whose := (names.person(player or "") or player, game)) in seen:
            raise UserError(
                f"Column {place + 1} of the header ({sheet.where(sheet.line)}) needs a name of "
                f"its own, not {sheet.heading(place)}."
            )
        seen.add(whose)


def _columns_left_out(sheet: Sheet, layout: Layout) -> Iterator[Skipped]:
    """Account for the columns of a wide sheet that look like scores and are not read."""
    read = {*layout.days.places, *(found.place for found in layout.scores)}
    for place in sheet.free if layout.wide else ():
        if place not in read and any(map(score_in, column(sheet.sample, place))):
            where = f"{'row' if sheet.turned else 'column'} {sheet.heading(place)}"
            yield Skipped("the column is not a player's scores", where)


def _unless_at_odds(facts: list[Fact]) -> list[Fact]:
    """Return a sheet's first facts, unless so many disagree that it must have been misread."""
    at_odds = [fact for fact in facts if isinstance(fact, Skipped) and fact.reason == CONTRADICTS]
    if len(at_odds) >= max(_FEW_CONFLICTS, len(facts) / 4):
        raise UserError(
            f"Many rows give one player several results for a puzzle, first {at_odds[0].where}. "
            f"If a column tells them apart, by player or by game, {NAME_THEM}."
        )
    return facts
