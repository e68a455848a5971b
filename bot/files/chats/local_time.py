"""Chats whose times have no zone, and whose dates may put the day or the month first."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from bot.files.export import DAMAGED
from bot.files.text.dates import Order, Stamp, believable, clock_time, readings
from bot.games.chat import may_give_facts, read_message
from bot.model.errors import UserError
from bot.model.facts import Fact, Person, Report, Sighting, Skipped, Summary
from bot.model.message import Message
from stats.wordle.puzzles import closes_at, opens_at, puzzle_on

_BATCH = 500
_UNDATED = datetime.fromtimestamp(0, UTC)
_WEST, _EAST = timedelta(hours=12), timedelta(hours=14)
_SQUEEZE = 1000
_TICK = timedelta(milliseconds=1)


class _Held(NamedTuple):
    facts: list[Fact]
    day: str
    times: dict[Order, datetime]
    where: str


class LocalChat:
    """Holds results back a batch at a time, until their puzzles show how to read the dates."""

    def __init__(self, channel_id: int | None = None) -> None:
        self._channel_id = channel_id
        self._held: list[_Held] = []
        self._valid: Counter[Order] = Counter()
        self._on_time: Counter[Order] = Counter()
        self._day, self._stamp = "", ("", "")
        self._repeats = 0

    def add(self, author: Person, text: str, stamp: Stamp, where: str) -> list[Fact]:
        day, rest = stamp
        if day != self._day:
            self._day = day
            self._valid.update(readings(day).keys())
        if not may_give_facts(author, text):
            return []
        facts = read_message(
            Message(author, text, _UNDATED, channel_id=self._channel_id, rendered_mentions=True)
        )
        if not facts:
            return []
        # Many clocks show only minutes, and the first share must stay the first.
        self._repeats = self._repeats + 1 if stamp == self._stamp else 0
        self._stamp = stamp
        clock = clock_time(rest) if rest.strip() else time(12)
        times = {}
        if clock:
            delay = self._repeats * _TICK
            for order, date in readings(day).items():
                times[order] = moment = datetime.combine(date, clock, UTC) + delay
                for fact in facts:
                    if isinstance(fact, Report) and not fact.unnumbered:
                        self._on_time[order] += _could_be_live(moment, fact.puzzle)
        self._held.append(_Held(facts, day, times, where))
        return self.flush() if len(self._held) >= _BATCH else []

    def flush(self) -> list[Fact]:
        support = {order: (self._valid[order], self._on_time[order]) for order in Order}
        orders = [order for order in Order if support[order] == max(support.values())]
        if len(orders) > 1 and Order.YEAR_FIRST in orders:
            orders.remove(Order.YEAR_FIRST)  # 28/01/22 is of 2028 only if the puzzles say so
        found: list[Fact] = []
        for facts, day, times, where in self._held:
            moments = {times[order] for order in orders if order in times}
            if len(moments) > 1:
                raise UserError(
                    f"Nothing in the chat shows whether the day or the month comes first in {day} "
                    f"({where}). Export a longer stretch of it."
                )
            if moments and (moment := believable(moments.pop())):
                found += [_dated(fact, moment, where) for fact in facts]
            else:
                found.append(Skipped(DAMAGED, where))
        self._held.clear()
        return found


def _could_be_live(local: datetime, puzzle: int) -> bool:
    opens, closes = _live_span(puzzle)
    return opens - _WEST <= local < closes + _EAST


@lru_cache(64)
def _live_span(puzzle: int) -> tuple[datetime, datetime]:
    return opens_at(puzzle), closes_at(puzzle)


def _while_live(local: datetime, puzzle: int) -> datetime:
    """Give a share the benefit of the unknown zone, and keep shares in their order."""
    opens, closes = _live_span(puzzle)
    if opens <= local < closes or not _could_be_live(local, puzzle):
        return local
    if local < opens:
        return opens + (local - opens + _WEST) / _SQUEEZE
    return closes - _TICK - (closes + _EAST - local) / _SQUEEZE


def _dated(fact: Fact, local: datetime, where: str) -> Fact:
    match fact:
        case Report() if fact.unnumbered:
            return fact._replace(posted_at=local, puzzle=puzzle_on(local.date()))
        case Report():
            return fact._replace(posted_at=_while_live(local, fact.puzzle))
        case Summary():
            return fact._replace(posted_at=local)
        case Sighting():
            return fact._replace(at=local)
        case Skipped():
            return fact._replace(where=where)
    return fact
