"""When a group's recap and reminder are due.

A post belongs to a puzzle, not to a moment, so no change of clock, zone or hour repeats one.
"""

from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from bot.model.facts import Source
from bot.model.record import Group, Record
from bot.store.jobs.posts import Activity
from stats.wordle.puzzles import date_of, opens_at

REMINDER_HOURS = range(19, 22)
SUMMARY_DEADLINE_HOUR = 20
"""A recap waits until this hour for the official app's summary, then makes do without it."""
APP_MEMORY_DAYS = 3
"""A summary is expected where there was one for any of so many days before."""
GRACE = timedelta(hours=6)
"""How late a recap may be once midnight has passed and there is a newer day to cover."""


class Reminder(NamedTuple):
    text: str
    members: list[int]


def unposted_days(group: Group, now: datetime, *, settled: int) -> list[int]:
    """Return the days after `settled` whose recap hour has come, latest first."""
    today = group.today(now)
    return [
        day
        for day in (today - 1, today - 2)
        if day > settled and _next_day_at(group, day, group.recap_hour) <= now
    ]


def may_have_results(activity: Activity, day: int) -> bool:
    """A summary's day is known only from the whole record, so any recent one might be it."""
    summary_at = activity.summary_at
    return day in activity.reported or (summary_at is not None and summary_at > opens_at(day + 1))


def recap_due(record: Record, now: datetime, *, days: list[int], activity: Activity) -> int | None:
    """Return the one of `unposted_days` to recap now, if any."""
    group, summarised = record.group, _last_summarised(record)
    for day in days:
        if not record.scores(day, day).table.any():
            continue
        ready = _next_day_at(group, day, group.recap_hour)
        if summarised == day and activity.summary_at:
            ready = max(ready, min(activity.summary_at, now))
        elif day - APP_MEMORY_DAYS <= summarised < day:
            ready = max(ready, _next_day_at(group, day, SUMMARY_DEADLINE_HOUR))
        if ready <= now and (day == group.today(now) - 1 or now < ready + GRACE):
            return day
    return None


def reminder_due(group: Group, now: datetime, *, settled: int) -> bool:
    return now.astimezone(group.zone).hour in REMINDER_HOURS and group.today(now) > settled


def reminder_opening(puzzle: int) -> str:
    """The bot also knows its own reminders by this."""
    return f"⏰ Wordle {puzzle:,} is waiting."


def reminder(record: Record, *, puzzle: int, members: Mapping[int, int]) -> Reminder:
    """Pick out those yet to play from `members`, which gives each Discord id's player."""
    played = set(record.rows["player"][record.rows["puzzle"] == puzzle].tolist())
    out = sorted(member for member, player_id in members.items() if player_id not in played)
    text = reminder_opening(puzzle)
    if _last_summarised(record) >= puzzle - 1 - APP_MEMORY_DAYS:
        text += " If you played in the Wordle app, I'll see it tomorrow."
    return Reminder(
        f"{text} Use /remind off to stop these.", [] if puzzle in record.spoiled else out
    )


def _last_summarised(record: Record) -> int:
    """Return the last day known from a summary, whose results alone have no time of posting."""
    rows = record.rows
    from_summary = (rows["source"] != Source.MEMBER) & (rows["posted_at"] == 0)
    return int(rows["puzzle"][from_summary].max(initial=-1))


def _next_day_at(group: Group, puzzle: int, hour: int) -> datetime:
    """An hour that daylight saving skips becomes the one after; one that it repeats, the first."""
    return datetime.combine(date_of(puzzle + 1), time(hour), group.zone).astimezone(UTC)
