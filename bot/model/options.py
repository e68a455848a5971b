"""Values that people type as options of a command."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.model.errors import UserError

_NUMBER = r"(\d{1,9}(?:[.,]\d{0,12})?(?:e-\d{1,2})?|[.,]\d{1,12})"
_CHANCE = re.compile(rf"{_NUMBER}\s*(?:(%)|(?:/|in)\s*(\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?))?")
SMALLEST_ALPHA = 1e-6
LARGEST_ALPHA = 0.5
ALPHA_HELP = "The chance of a false alarm, such as 1% or 0.05"
NAME_HELP = "Or a player by name, such as one from an imported file"


def _chance(text: str) -> float | None:
    match = _CHANCE.fullmatch(text.strip().lower())
    if not match:
        return None
    number, per_cent, out_of = match.groups()
    whole = 100 if per_cent else float(out_of.replace(",", "")) if out_of else 1
    return float(number.replace(",", ".")) / whole if whole else None


def parse_rate(text: str) -> float:
    rate = _chance(text)
    if rate is None or rate > 1:
        raise UserError("A rate is between 0 and 1. Write it like 0.025, 2.5% or 1/40.")
    return rate


def parse_alpha(text: str) -> float:
    alpha = _chance(text)
    if alpha is None or not SMALLEST_ALPHA <= alpha <= LARGEST_ALPHA:
        raise UserError(
            "Alpha is the chance of a false alarm that you will accept, from 0.0001% to 50%. "
            "Try 1% or 0.05."
        )
    return alpha


def zones_like(text: str) -> list[str]:
    wanted = text.strip().replace(" ", "_").casefold()
    return [zone for zone in _zones() if wanted in zone.casefold()]


def parse_zone(text: str) -> str:
    """Read a time zone given as Europe/London, or by its city alone."""
    wanted = text.strip().replace(" ", "_").casefold()
    found = [zone for zone in _zones() if zone.casefold() == wanted]
    # In the names under Etc/, GMT+2 means two hours behind, which nobody expects.
    cities = [z for z in _zones() if z.casefold().endswith(f"/{wanted}") and z[:4] != "Etc/"]
    if not found and len(cities) != 1:
        raise UserError("I don't know that time zone. Pick one from the list, like Europe/London.")
    return (found or cities)[0]


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
