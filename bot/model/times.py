"""Times as the record keeps them: milliseconds since 1970, with 0 for unknown."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_millis(moment: datetime | None) -> int:
    return (moment - _EPOCH) // _MILLISECOND if moment else 0


def from_millis(millis: int) -> datetime:
    return _EPOCH + millis * _MILLISECOND
