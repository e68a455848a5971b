"""Times as the record keeps them: milliseconds since 1970, with 0 for unknown."""

from datetime import UTC, datetime, timedelta

from stats.wordle.puzzles import closes_at, opens_at

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
FOR_EVER = 2**62
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
FIRST_OPENING = (opens_at(0) - _EPOCH) // _MILLISECOND
FIRST_CLOSING = (closes_at(0) - _EPOCH) // _MILLISECOND


def to_millis(moment: datetime | None) -> int:
    return (moment - _EPOCH) // _MILLISECOND if moment else 0


def from_millis(millis: int) -> datetime:
    return _EPOCH + millis * _MILLISECOND


def opening_of(puzzle: int) -> int:
    return FIRST_OPENING + puzzle * DAY


def closing_of(puzzle: int) -> int:
    return FIRST_CLOSING + puzzle * DAY


def middle_of(puzzle: int) -> int:
    """Return the time that stands for a game whose own time is not known."""
    return (FIRST_OPENING + FIRST_CLOSING) // 2 + puzzle * DAY
