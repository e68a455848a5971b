"""Days as people type them."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date
from time import strptime

from bot.model.errors import UserError
from bot.model.numbers import typed_number
from bot.model.periods import Period
from stats.wordle.puzzles import FIRST_DATE, date_of, puzzle_on

DAY_HELP = "such as 2025-03-01, 1 Mar, yesterday, Monday, 3 days ago or a puzzle number"

_DAYS_BACK = {"tomorrow": -1, "today": 0, "now": 0, "yesterday": 1, "day before yesterday": 2}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNTS = {"a": 1} | {word: number for number, word in enumerate(_NUMBERS, 1)}
_AGO = re.compile(rf"(\d{{1,4}}|{'|'.join(_AMOUNTS)}) ?(day|week|fortnight|month|year)s? ago")
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_NAMED_DAYS = ("%d %b", "%d %B", "%b %d", "%B %d")
_NUMBERED_DAYS = ("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y")


def parse_day(text: str, today: int) -> int:
    """Return the puzzle of one typed day, given `Group.today`."""
    days = parse_days(text, today)
    if len(days) > 1:
        raise UserError(f"Give one day, {DAY_HELP}.")
    return days[0]


def parse_days(text: str, today: int) -> range:
    """Return the puzzles of a typed day, month or period.

    A weekday, or a date with no year, is the latest that has begun.
    """
    words = " ".join(word for word in text.lower().split() if word not in ("the", "of"))
    if (day := _counted_back(words, today)) is not None:
        days = range(day, day + 1)
    else:
        days = _period(words, today) or _on_calendar(words, today)
    if days[-1] < 0:
        raise UserError(f"Wordle began on {FIRST_DATE}.")
    return range(max(days[0], 0), days.stop)


def _counted_back(words: str, today: int) -> int | None:
    if (puzzle := typed_number(words)) is not None:
        return puzzle
    if words in _DAYS_BACK:
        return today - _DAYS_BACK[words]
    if ago := _AGO.fullmatch(words):
        amount, unit = _AMOUNTS.get(ago[1]) or int(ago[1]), ago[2]
        if unit in _DAYS_IN:
            return today - amount * _DAYS_IN[unit]
        return _months_before(today, amount * (12 if unit == "year" else 1))
    name = words.removeprefix("last ").removeprefix("this ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            latest = today - words.startswith("last ")
            return latest - (date_of(latest).weekday() - number) % 7
    return None


def _months_before(today: int, months: int) -> int:
    day = date_of(today)
    year, month = divmod(max(12, 12 * day.year + day.month - 1 - months), 12)
    return puzzle_on(date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])))


def _period(words: str, today: int) -> range | None:
    return next((each.puzzles(today) for each in Period if each.label == words), None)


def _on_calendar(words: str, today: int) -> range:
    plain = " ".join(re.sub(r"[-/.,]|(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b", " ", words).split())
    months = _readings(plain, "%Y %m", "%b %Y", "%B %Y") or _latest(plain, today, "%b", "%B")
    if months:
        return Period.MONTH.puzzles(months.pop())
    days = _readings(plain, *_NUMBERED_DAYS, *(f"{form} %Y" for form in _NAMED_DAYS))
    days = days or _latest(plain, today, *_NAMED_DAYS)
    if not days:
        raise UserError(f"I can't read that day. Give one {DAY_HELP}.")
    if len(days) > 1:
        either = " or ".join(str(date_of(day)) for day in sorted(days))
        raise UserError(f"That could be {either}. Give one of those.")
    return range(min(days), min(days) + 1)


def _latest(text: str, today: int, *forms: str) -> set[int]:
    """Return the latest reading, if any, of a date that has no year."""
    this_year = date_of(today).year
    for year in range(this_year, this_year - 5, -1):  # far enough to find 29 February
        days = _readings(f"{text} {year}", *(f"{form} %Y" for form in forms))
        if days and min(days) <= today:
            return days
    return set()


def _readings(text: str, *forms: str) -> set[int]:
    days = set()
    for form in forms:
        with suppress(ValueError):
            day = date(*strptime(text, form)[:3])
            if day.year < date.max.year:  # its month must have an end
                days.add(puzzle_on(day))
    return days
