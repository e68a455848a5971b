"""How `/streaks` and `/odds` both speak of streaks and show their thresholds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.reports.reply import Table
from bot.reports.wording import count, percent
from stats.rates import Kind
from stats.runs import Thresholds

_SINGULAR = {Kind.BIRDIE: "birdie", Kind.EAGLE: "eagle", Kind.ACE: "hole-in-one"}
PLURAL = {Kind.BIRDIE: "birdies", Kind.EAGLE: "eagles", Kind.ACE: "holes-in-one"}
WHAT_COUNTS = (
    "Birdie 3, eagle 2, ace (hole-in-one) 1. A better score keeps a streak going; "
    "a missed day ends it."
)
_LONGEST_SHOWN = 99_999


class Limits(NamedTuple):
    """One kind's chance in a game, and the streak lengths that luck rarely reaches."""

    probability: float
    group: Thresholds
    individual: Thresholds


def tally(kind: Kind, number: int) -> str:
    return count(number, _SINGULAR[kind], PLURAL[kind])


def limits_table(limits: Mapping[Kind, Limits], alpha: float) -> Table:
    rows = [
        (kind.title(), _rate(each.probability), _lengths(each.group), _lengths(each.individual))
        for kind, each in limits.items()
    ]
    heading = f"How many in a row is rare (alpha {percent(alpha)})"
    return Table(heading, ("Kind", "Rate", "Group", "Solo"), rows, align="<")


def limits_notes(limits: Mapping[Kind, Limits], *, days: int) -> list[str]:
    """Explain the table, for a record or a plan of at most `days` games each."""
    lines = ["Group is for anyone in the group. Solo is for one player, picked beforehand."]
    if any(rule != exact for _, *levels in limits.values() for rule, exact in levels):
        lines.append("These are by rule of thumb. The exact figure, if shorter, is in brackets.")
    rules = [each.group.rule for each in limits.values()]
    if None in rules:
        why = "every game is that good" if days else "there are no games"
        lines.append(f"A dash means that no length stands out, as {why}.")
    if any(rule and rule > days for rule in rules):
        lines.append(f"Some of these are too long to fit in {count(days, 'game')}.")
    return lines


def limits_data(limits: Mapping[Kind, Limits]) -> dict[str, dict[str, Any]]:
    return {
        kind.value: {
            "probability": each.probability,
            "group": each.group._asdict(),
            "individual": each.individual._asdict(),
        }
        for kind, each in limits.items()
    }


def _rate(probability: float) -> str:
    if 0.9995 <= probability < 1:
        return ">99.9%"
    return "<0.001%" if 0 < probability < 1e-5 else f"{probability * 100:.3g}%"


def _lengths(lengths: Thresholds) -> str:
    if lengths.rule is None:
        return "-"
    rule = "huge" if lengths.rule > _LONGEST_SHOWN else lengths.rule
    return f"{rule}" if rule == lengths.exact else f"{rule} ({lengths.exact})"
