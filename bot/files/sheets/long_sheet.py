"""A sheet with one row for each result."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from operator import itemgetter

from bot.files.sheets import own
from bot.files.sheets.layout import GRID, HARD, PLAYER, SOLVED, USER_ID, Layout, cell_at
from bot.files.sheets.people import CACHED_PEOPLE, CONTRADICTS, Roster
from bot.files.text.cells import BAD_PUZZLE, BAD_SCORE, discord_id, flag_in, puzzle_in, score_in
from bot.files.text.tables import SLIPPED, Row
from bot.games.wordle.grids import SQUARES_TO_LETTERS, grid_agrees
from bot.model.facts import Fact, Oddity, Person, Report, Skipped, SpoiledDay
from stats.wordle.puzzles import MISS

_SHORTEST_ID = 10**16  # smaller ids are some other program's own
_NO_DETAILS = Report(Person(""), 0, 0)[Report._fields.index("source") :]


def read_long(
    layout: Layout, sample: list[Row], rows: Iterator[Row], roster: Roster
) -> Iterator[Fact]:
    if not sample:
        return
    width = len(layout.keys)
    when, order = layout.puzzle_column(sample)
    # An absent column is read from the blank cell that is added to the end of each row.
    places = [layout.column(names) for names in (PLAYER, USER_ID, SOLVED, HARD, GRID, own.KEY)]
    player, *others = (width if place is None else place for place in places)
    pick = itemgetter(when, layout.score_column(sample), player, *others)
    details = own.details_reader(layout)

    # Of the spellings of a name, the commonest is the one shown.
    for name, _ in Counter(cell_at(cells, player) for _, cells in sample).most_common():
        roster.person(own.unguarded(name))

    @lru_cache(CACHED_PEOPLE)
    def person_in(name: str, user_id: str) -> Person | None:
        person, number = roster.person(own.unguarded(name.strip())), discord_id(user_id.strip())
        if number and number >= _SHORTEST_ID:
            return Person.discord(number, person.name if person else None)
        return person

    puzzle_of = lru_cache(8192)(partial(puzzle_in, order=order))
    # This loop is most of a large import, and Report(...) would spend a tenth of it on defaults.
    new_report = partial(tuple.__new__, Report)
    admits, none = roster.admits, Oddity.NONE
    for line, cells in rows:
        if len(cells) != width:
            if not layout.sheet and "".join(cells[width:]).strip():
                yield Skipped(SLIPPED, layout.where(line))
                continue
            cells = (cells + [""] * width)[:width]
        cells.append("")
        day, mark, name, user_id, solved, mode, grid, key = pick(cells)
        puzzle, score = puzzle_of(day), score_in(mark)
        if puzzle is None:
            yield Skipped(BAD_PUZZLE, layout.where(line))
            continue
        if score is None:
            spoiled = key.strip().casefold() == own.SPOILED
            yield SpoiledDay(puzzle) if spoiled else Skipped(BAD_SCORE, layout.where(line))
            continue
        if solved and score == MISS - 1 and flag_in(solved) is False:
            score = MISS
        hard = True if "*" in mark else flag_in(mode) if mode else None
        oddities = none
        if grid and not grid_agrees(grid, score):
            grid, oddities = _untidy_grid(grid, score)
        if key and key.strip():
            fact = details(cells, name, key, puzzle, score, hard, grid or None, oddities)
            yield Skipped(fact, layout.where(line)) if isinstance(fact, str) else fact
        elif (person := person_in(name, user_id)) is None:
            yield Skipped("the player's name is missing or too long", layout.where(line))
        elif admits(person, puzzle, score, grid):
            yield new_report((person, puzzle, score, hard, grid or None, oddities, *_NO_DETAILS))
        else:
            yield Skipped(CONTRADICTS, layout.where(line))


def _untidy_grid(cell: str, score: int) -> tuple[str, Oddity]:
    """Read squares, small letters or other separators. Anything else costs only the grid."""
    grid = "/".join(re.findall(r"\w{1,5}", cell.upper().translate(SQUARES_TO_LETTERS)))
    if grid_agrees(grid, score):
        return grid, Oddity.NONE
    # One that is merely cut short is no oddity.
    of_another_score = any(grid_agrees(grid, other) for other in range(1, 8))
    return "", Oddity.GRID_MISMATCH if of_another_score else Oddity.NONE
