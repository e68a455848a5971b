"""Puzzle numbers, their dates, and the scores that a game can have."""

from datetime import UTC, date, datetime, timedelta

FIRST_DATE = date(2021, 6, 19)
PAR = 4
MISS = 7
"""An X. In a table of scores, 0 means not played."""

_DAY = timedelta(days=1)
_FIRST_OPENING = datetime(2021, 6, 19, tzinfo=UTC) - timedelta(hours=14)
LIVE_FOR = timedelta(hours=50)
"""A date is today somewhere from midnight in UTC+14 until the day ends in UTC-12."""
WINNING_ROW = "GGGGG"
MOST_ROWS = 6
_ALL_GREEN = bytes.maketrans(b"BY", b"GG")
_ROWS_OF_SHAPE = {b"/".join([b"GGGGG"] * rows): rows for rows in range(1, MOST_ROWS + 1)}


def date_of(puzzle: int) -> date:
    return FIRST_DATE + puzzle * _DAY


def puzzle_on(day: date) -> int:
    return (day - FIRST_DATE).days


def opens_at(puzzle: int) -> datetime:
    return _FIRST_OPENING + puzzle * _DAY


def closes_at(puzzle: int) -> datetime:
    return opens_at(puzzle) + LIVE_FOR


def live_puzzles(moment: datetime) -> range:
    """Return the two or three puzzles that are today's somewhere on Earth."""
    elapsed = moment - _FIRST_OPENING
    return range((elapsed - LIVE_FOR) // _DAY + 1, elapsed // _DAY + 1)


def last_closed(moment: datetime) -> int:
    return live_puzzles(moment).start - 1


def score_of(grid: str) -> int:
    """Return the score of a finished game, written as rows such as `BYBBB/GGGGG`."""
    return grid.count("/") + 1 if grid.endswith("GGGGG") else MISS


def grid_score(grid: str) -> int | None:
    """Return the score of a finished game's whole grid, and None for anything else."""
    rows = _ROWS_OF_SHAPE.get(grid.encode("ascii", "replace").translate(_ALL_GREEN))
    _, won, after = grid.partition(WINNING_ROW)
    if won:
        return None if after else rows
    return MISS if rows == MOST_ROWS else None
