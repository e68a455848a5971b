"""When a group's recap and reminder are due.

A post belongs to a puzzle, not to a moment, so no change of clock, zone or hour repeats one.
"""

from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from bot.model.record import Group, Record
from bot.store.jobs.posts import Activity
from stats.wordle.puzzles import date_of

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


def recap_due(group: Group, now: datetime, *, days: list[int], activity: Activity) -> int | None:
    """Return the one of `unposted_days` to recap now, if any."""
    for day in days:
        if day not in activity.played:
            continue
        ready = _next_day_at(group, day, group.recap_hour)
        if activity.summarised == day and activity.summary_at:
            ready = max(ready, min(activity.summary_at, now))
        elif activity.summarised in range(day - APP_MEMORY_DAYS, day):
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
    played = {player.id for player in record.results_between(puzzle, puzzle)}
    out = sorted(member for member, player_id in members.items() if player_id not in played)
    text = f"{reminder_opening(puzzle)} Use /remind off to stop these."
    return Reminder(text, [] if puzzle in record.spoiled else out)


def _next_day_at(group: Group, puzzle: int, hour: int) -> datetime:
    """An hour that daylight saving skips becomes the one after; one that it repeats, the first."""
    return datetime.combine(date_of(puzzle + 1), time(hour), group.zone).astimezone(UTC)
