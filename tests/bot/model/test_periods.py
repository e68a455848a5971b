from datetime import date

import pytest

from bot.model.periods import Period
from stats.wordle.puzzles import date_of, puzzle_on


@pytest.mark.parametrize(
    ("period", "today", "first", "last"),
    [
        ("week", "2024-03-31", "2024-03-25", "2024-03-31"),
        ("week", "2024-04-01", "2024-04-01", "2024-04-07"),
        ("last-week", "2025-01-01", "2024-12-23", "2024-12-29"),
        ("month", "2024-12-31", "2024-12-01", "2024-12-31"),
        ("month", "2023-02-01", "2023-02-01", "2023-02-28"),
        ("last-month", "2024-03-31", "2024-02-01", "2024-02-29"),
        ("last-month", "2025-01-01", "2024-12-01", "2024-12-31"),
        ("year", "2024-06-15", "2024-01-01", "2024-12-31"),
        ("all", "2024-06-15", "2021-06-19", "2024-06-17"),
    ],
)
def test_periods_follow_the_calendar(period, today, first, last):
    puzzles = Period(period).puzzles(puzzle_on(date.fromisoformat(today)))
    assert (str(date_of(puzzles[0])), str(date_of(puzzles[-1]))) == (first, last)
