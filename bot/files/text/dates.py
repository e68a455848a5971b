"""Dates and times as people, phones and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from functools import lru_cache

from bot.model.errors import UserError
from stats.wordle.puzzles import FIRST_DATE


class Order(Enum):
    """Where the year, month and day stand among a date's three numbers."""

    DAY_FIRST = (2, 1, 0)
    MONTH_FIRST = (2, 0, 1)
    YEAR_FIRST = (0, 1, 2)

    __hash__ = object.__hash__  # an Enum's own is slow, and these are keys for every message


# How each begins in the languages of western Europe.
_MONTHS = (
    *("j[aä]n|ene|gen", "feb|f[eé]v", "m[aä]r(?!r)|mrz|mrt|maar", "a[pbv]r", "ma[yijg]|mei"),
    *("jui?n|giu", "jui?l|lug", "aug|ago|ao[uû]", "sep|set", "o[cktu]t", "nov", "d[eéi]c|dez"),
)
MONTH = rf"({'|'.join(_MONTHS)})[a-zéû]{{0,7}}"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"'?(\d{4}|\d\d(?!:))"
_GAP = r"[\s,./-]{1,3}"
_JOINT = r"\u200f?[-/.年月년월]\s?"
_DATE = re.compile(
    rf"""(?<![\d:])(?:(\d{{4}}|\d\d?){_JOINT}(\d\d?){_JOINT}(\d{{4}}|\d\d?)
    |(\d{{4}}){_GAP}{MONTH}{_GAP}{_DAY}
    |{_DAY}(?:\sof|\sde)?(?:{_GAP})?{MONTH}(?:\sde)?(?:{_GAP})?{_YEAR}
    |\b{MONTH}{_GAP}{_DAY}(?:\s[\d:]{{8}}(?:\s\S{{3,5}})?)?{_GAP}{_YEAR}(?![/.-]\d\d))(?!\d)""",
    re.I | re.X,
)
YEARLESS = re.compile(
    rf"""(?:[a-z]{{2,9}}\.?,?\s)?
    (?:{MONTH}{_GAP}{_DAY}|{_DAY}{_GAP}{MONTH}\.?|\d\d?[/-]\d\d?|\d\d?\.\d\d?\.)""",
    re.I | re.X,
)
_DIGITS_ALONE = re.compile(r"((?:20)?\d\d)(\d\d)(\d\d)(?:t\d{6}z?)?", re.I)
_UNIX_TIME = re.compile(r"(1[6-9]\d{8})(?:\d{3})?(?:\.\d+)?")
_TIME = re.compile(
    r"(\D{0,12})(\d\d?)(?:[:.]|\s?h\s?)(\d\d)(?:(?:[:.]|\s?min\s?)(\d\d)(?:\.\d+)?)?(\D{0,16})"
)
_AFTERNOON = re.compile(
    r"p\.?\s?m|nachm|abends|tarde|noche|noite|ös|du\.|μ\.μ|अपराह्न|[下中]午|晚上|傍晚|午後|오후|م",
    re.I,
)
_MORNING = re.compile(
    r"a\.?\s?m|vorm|morgens|madrugada|öö|de\.|π\.μ|पूर्वाह्न|上午|凌晨|午前|오전|ص", re.I
)
_SERIAL_ZERO = date(1899, 12, 30)
_YEARS = range(2009, 2200)
_LONGEST = 60

Stamp = tuple[str, str]
"""A date and a time of day, as written."""


def month_number(name: str) -> int:
    return next(number for number, month in enumerate(_MONTHS, 1) if re.match(month, name, re.I))


def split_stamp(text: str) -> Stamp:
    """Return the date in some text, if any, and what is left without it."""
    if match := _DATE.search(text, 0, _LONGEST):
        return match[0], text.replace(match[0], " ", 1)
    return "", text


@lru_cache(maxsize=4096)
def readings(day: str) -> dict[Order, date]:
    """Return the date under each order that gives one. `2024-02-01` is the same under all."""
    if re.fullmatch(r"[4-6]\d{4}(?:[.,]\d+)?", day):  # a spreadsheet's count of days
        return dict.fromkeys(Order, _SERIAL_ZERO + timedelta(days=int(day[:5])))
    if seconds := _UNIX_TIME.fullmatch(day):
        return dict.fromkeys(Order, datetime.fromtimestamp(int(seconds[1]), UTC).date())
    match = _DIGITS_ALONE.fullmatch(day) or _DATE.search(day, 0, _LONGEST)
    if not match:
        return {}
    parts = [part for part in match.groups() if part]
    if not parts[0].isdecimal():
        parts[:2] = parts[1], parts[0]
    fixed = None
    if len(parts[0]) == 4:
        fixed = Order.YEAR_FIRST
    elif not parts[1].isdecimal():
        fixed = Order.DAY_FIRST
    found = {}
    for order in Order:
        year, month, number = (parts[place] for place in (fixed or order).value)
        with suppress(ValueError):
            full_year = _full_year(year)
            if full_year in _YEARS and len(number) <= 2:
                month_no = int(month) if month.isdecimal() else month_number(month)
                found[order] = date(full_year, month_no, int(number))
    return found


def _full_year(written: str) -> int:
    """Read 2024 or 24, or the Thai calendar's 2567 or 67."""
    year = int(written)
    if len(written) == 2:
        year += 2500 if year >= 60 else 2000
    return year - 543 if year >= 2500 else year


@lru_cache(maxsize=4096)
def clock_time(text: str) -> time | None:
    match = _TIME.fullmatch(text)
    if not match:
        return None
    hour, minute, second = (int(part or 0) for part in match.group(2, 3, 4))
    if hour > 23 or minute > 59 or second > 59:
        return None
    if _AFTERNOON.search(words := match[1] + match[5]):
        hour = hour % 12 + 12
    elif hour == 12 and _MORNING.search(words):
        hour = 0
    return time(hour, minute, second)


def believable(moment: datetime) -> datetime | None:
    return moment if moment.year in _YEARS else None


def zoned_time(text: str) -> datetime | None:
    """Read an ISO time that says which zone it is in."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.astimezone(UTC) if moment.tzinfo and believable(moment) else None


def settle_order(cells: Iterable[tuple[str, str]]) -> Order:
    """Return the one order that fits a column's dates, each given with where it stands."""
    dated = []
    orders = list(Order)
    for where, cell in cells:
        found = {order: day for order, day in readings(cell).items() if day.year >= FIRST_DATE.year}
        if found and not any(order in found for order in orders):
            raise UserError(
                f"The date {cell[:_LONGEST]} ({where}) has its day and month in another order than "
                "the dates above it. Write them all like 2024-02-01."
            )
        if found:
            orders = [order for order in orders if order in found]
            dated.append((where, cell, found))
    # 28/01/22 and 29/01/22 are a day apart, not the same day of 2028 and 2029.
    years = {order: len({found[order].year for *_, found in dated}) for order in orders}
    orders = [order for order in orders if years[order] == min(years.values())]
    # Nor are 01/02, 02/02 and 03/02 the second days of three months.
    daily = {order: _days_running({found[order] for *_, found in dated}) for order in orders}
    orders = [order for order in orders if 2 * daily[order] >= max(daily.values())]
    for where, cell, found in dated:
        if len(days := sorted({found[order] for order in orders})) > 1:
            raise UserError(
                f"The date {cell[:_LONGEST]} ({where}) could be {days[0]} or {days[1]}, and no "
                f"other row settles it. Write the dates like {days[0]}, or give puzzle numbers."
            )
    return orders[0]


def _days_running(days: set[date]) -> int:
    return sum(day + timedelta(days=1) in days for day in days)
