"""A sheet with one row for each puzzle and one column for each player."""

import re
from collections.abc import Iterator

from bot.files.sheets.layout import PLAYER, SCORE, WHEN, Layout, NoTableError, cell_at
from bot.files.sheets.own import unguarded
from bot.files.sheets.people import CONTRADICTS, Roster
from bot.files.text.cells import (
    BAD_PUZZLE,
    BAD_SCORE,
    NOT_PLAYED,
    puzzle_in,
    refuse_golf_scores,
    score_in,
)
from bot.files.text.dates import Order
from bot.files.text.tables import SLIPPED, Row
from bot.model.errors import UserError
from bot.model.facts import Fact, Person, Report, Skipped

MAX_RESULTS = 2_000_000
_SUMMARY = re.compile(
    r"\b(totals?|sum|averages?|avg|median|diff|rank|streak|points|pts?|wins|winning)\b", re.I
)
_NOT_NAMES = re.compile(
    "word|answer|solution|notes?|comments?|winners?|par|week|weekday|month|year|round|hole|id|row|"
    "index|count|players|played|games|mean|minimum|maximum|(best|worst|low|high)(est)?(score)?|"
    r"hard|hardmode|difficulty|wordlebot|nyt|unnamed\d+"
)
_FRACTION = re.compile(r"\d[.,]0*[1-9]\d*")
_EXTREMES = {"min": min, "max": max}
_ENOUGH_ROWS = 10


def read_wide(
    layout: Layout, sample: list[Row], rows: Iterator[Row], roster: Roster
) -> Iterator[Fact]:
    if not set(SCORE).isdisjoint(layout.keys) or not set(PLAYER).isdisjoint(layout.keys):
        raise _half_long(layout)
    when, order = layout.puzzle_column(sample)
    days = [cells for _, cells in sample if puzzle_in(cell_at(cells, when), order) is not None]
    width = max([len(layout.keys), *(len(cells) for cells in days if layout.sheet)])
    headings = layout.headings + [""] * (width - len(layout.keys))
    scores: dict[int, list[int | None]] = {}
    left_out, unexplained, under_names = [], False, []
    for place, heading in enumerate(headings):
        key = cell_at(layout.keys, place)
        cells = [cell_at(row, place) for row in days]
        filled = [cell for cell in cells if cell.casefold() not in NOT_PLAYED]
        good = sum(score_in(cell) is not None for cell in filled)
        fractions = sum(bool(_FRACTION.fullmatch(cell)) for cell in filled)
        if place == when or not (heading or good):
            continue
        if not heading or _is_no_name(heading, key):
            left_out += [place] if good else []
            continue
        under_names += filled
        if 2 * good < len(filled) or fractions > 1 + len(filled) // 10 or heading == "#":
            left_out.append(place)
            unexplained = True
        else:
            scores[place] = list(map(score_in, cells))
    refuse_golf_scores(under_names)
    for place in _extremes(layout, scores):
        del scores[place]
        left_out.append(place)
    # One column of numbers beside one of words is a long sheet with unfamiliar headings.
    if sum(map(any, scores.values())) <= unexplained:
        raise _half_long(layout)

    players: dict[int, Person] = {}
    for place in scores:
        person = roster.person(unguarded(headings[place]))
        if person is None or person in players.values():
            raise UserError(
                f"Column {place + 1} of the header ({layout.where(layout.line)}) needs a short "
                f"name of its own, not {headings[place][:40]}."
            )
        players[place] = person
    notes = [
        Skipped(
            "the column is not a player's scores", f"column {headings[place][:40] or place + 1}"
        )
        for place in left_out
    ]
    return _facts(layout, rows, when, order, players, roster, notes)


def _is_no_name(heading: str, key: str) -> bool:
    summary = _SUMMARY.search(heading.replace("_", " "))
    return bool(summary or _NOT_NAMES.fullmatch(key) or (key and key in WHEN))


def _half_long(layout: Layout) -> NoTableError:
    return NoTableError(
        f"The header ({layout.where(layout.line)}) needs columns headed player and score, "
        "or a column of scores (1-6 or X) under each player's name."
    )


def _extremes(layout: Layout, scores: dict[int, list[int | None]]) -> list[int]:
    """Find Min and Max columns, which are names too: they must match the others on every day."""
    suspects = [place for place in scores if layout.keys[place] in _EXTREMES]
    others = [column for place, column in scores.items() if place not in suspects]
    days = [[score for score in day if score] for day in zip(*others, strict=True)]
    if len(others) < 2 or (len(days) < _ENOUGH_ROWS and len(suspects) < len(_EXTREMES)):
        return []

    def matches(place: int) -> bool:
        extreme = _EXTREMES[layout.keys[place]]
        # A formula passes over an X.
        return all(
            score in (extreme(day, default=None), extreme(set(day) - {7}, default=None))
            for score, day in zip(scores[place], days, strict=True)
        )

    return list(filter(matches, suspects))


def _facts(
    layout: Layout,
    rows: Iterator[Row],
    when: int,
    order: Order,
    players: dict[int, Person],
    roster: Roster,
    notes: list[Skipped],
) -> Iterator[Fact]:
    yield from notes
    count = 0
    for line, cells in rows:
        where = layout.where(line)
        played = [
            (person, cell)
            for place, cell in enumerate(cells)
            if (person := players.get(place)) and cell.strip().casefold() not in NOT_PLAYED
        ]
        if (count := count + len(played)) > MAX_RESULTS:
            raise UserError(f"The sheet is past the limit of {MAX_RESULTS:,} results. Split it.")
        if not layout.sheet and "".join(cells[len(layout.keys) :]).strip():
            yield Skipped(SLIPPED, where)
        elif (puzzle := puzzle_in(cell_at(cells, when), order)) is None:
            yield from [Skipped(BAD_PUZZLE, where)] if played else []
        else:
            for person, cell in played:
                if (score := score_in(cell)) is None:
                    yield Skipped(BAD_SCORE, f"{where}, {person.name}")
                elif roster.admits(person, puzzle, score):
                    yield Report(person, puzzle, score, True if "*" in cell else None)
                else:
                    yield Skipped(CONTRADICTS, f"{where}, {person.name}")
