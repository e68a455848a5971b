"""Which stored summaries are copies of one message, and which copy gives its scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.model.times import DAY, HOUR, MINUTE

_ANY_ZONE = 15 * HOUR  # old exports give local times


class Copy(NamedTuple):
    """One version of a summary, as one reading of it was stored."""

    id: int
    fingerprint: str
    message_id: int
    channel_id: int | None
    posted_at: int
    edited_at: int
    streak: int | None
    title: int | None
    puzzle: int | None
    certain: bool | None
    best_copy: int | None


class Line(NamedTuple):
    player: int
    score: int
    grid: str


Lines = Callable[[Copy], Sequence[Line]]


def by_message(
    copies: Iterable[Copy], lines: Lines, has_id: Callable[[int], bool]
) -> list[list[Copy]]:
    """Gather each message's copies, the best first. One with no id is known by time and scores."""
    messages: dict[object, list[Copy]] = defaultdict(list)
    by_day: dict[int, list[tuple[object, Copy]]] = defaultdict(list)
    for copy in sorted(copies, key=lambda c: (not c.message_id, c.posted_at, c.fingerprint)):
        day = copy.posted_at // DAY
        key: object = copy.message_id
        if not key:
            nearby = (pair for near in (day - 1, day, day + 1) for pair in by_day[near])
            key = next(
                (key for key, other in nearby if _same(copy, other, lines)), copy.fingerprint
            )
        messages[key].append(copy)
        by_day[day].append((key, copy))

    def quality(copy: Copy) -> tuple[object, ...]:
        with_ids = sum(has_id(line.player) for line in lines(copy))
        return copy.edited_at, len(lines(copy)), with_ids, copy.message_id, copy.fingerprint

    return [
        sorted(found, key=quality, reverse=True) if len(found) > 1 else found
        for found in messages.values()
    ]


def _same(one: Copy, other: Copy, lines: Lines) -> bool:
    apart = abs(one.posted_at - other.posted_at)
    if one.streak != other.streak or apart > (_ANY_ZONE if one.streak else MINUTE):
        return False
    scores, other_scores = (Counter(line.score for line in lines(each)) for each in (one, other))
    return scores <= other_scores or scores >= other_scores
