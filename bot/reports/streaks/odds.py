"""The streak calculator, for any group that one cares to imagine."""

from collections.abc import Mapping

from bot.model.errors import UserError
from bot.model.options import parse_rate
from bot.reports.reply import Reply, Section
from bot.reports.streaks.thresholds import (
    WHAT_COUNTS,
    Limits,
    limits_data,
    limits_notes,
    limits_table,
    tally,
)
from bot.reports.wording import count, odds
from stats.memorised import LIST_SIZE, aces_over_list
from stats.rates import REFERENCE_RATES, Kind, streak_probability
from stats.runs import run_probability, thresholds

MOST_PLAYERS = 10_000
MOST_DAYS = 10_000
LONGEST_LIST = 1_000_000


def odds_report(
    *,
    players: int,
    days: int,
    alpha: float,
    birdie: str | None = None,
    eagle: str | None = None,
    ace: str | None = None,
    list_size: int = LIST_SIZE,
) -> Reply:
    """Give the thresholds for these rates of the exact scores, as typed, or the reference rates."""
    _within("Players", players, 1, MOST_PLAYERS)
    _within("Days", days, 0, MOST_DAYS)
    _within("The list size", list_size, 1, LONGEST_LIST)
    rates = _filled_in({Kind.BIRDIE: birdie, Kind.EAGLE: eagle, Kind.ACE: ace})
    games = [days] * players
    limits = {}
    for kind in Kind:
        chance = streak_probability(kind, rates)
        group, solo = (thresholds(chance, games=whose, alpha=alpha) for whose in (games, games[:1]))
        limits[kind] = Limits(chance, group, solo)
    by_luck = [
        f"{tally(kind, rule)}: {odds(run_probability(chance, rule, games=games))}."
        for kind, (chance, (rule, _), _) in limits.items()
        if chance and rule and rule <= days
    ]
    aces = aces_over_list(list_size)
    memory = (
        f"Someone who remembers every past answer can expect {aces:.2f} holes-in-one "
        f"over a whole list of {count(list_size, 'word')}, if none repeats."
    )
    notes = limits_notes(limits, days=days)
    if rates == REFERENCE_RATES:
        notes.append("These rates are a very good player's. Give your own to compare.")
    return Reply(
        f"Streak odds for {count(players, 'player')} over {count(days, 'day')}",
        [
            limits_table(limits, alpha),
            Section(None, notes),
            *([Section("Odds of someone making that streak by luck", by_luck)] if by_luck else []),
            Section("From memory alone", [memory]),
        ],
        footer=WHAT_COUNTS,
        data={
            "players": players,
            "days": days,
            "alpha": alpha,
            "streaks": limits_data(limits),
            "list_size": list_size,
            "memorized_aces": aces,
        },
    )


def _within(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise UserError(f"{name} must be from {least} to {most:,}.")


def _filled_in(typed: Mapping[Kind, str | None]) -> dict[Kind, float]:
    """Read the rates given. The others are the reference rates, as far as there is room."""
    rates = {kind: parse_rate(text) for kind, text in typed.items() if text is not None}
    if round(sum(rates.values()), 12) > 1:
        raise UserError(
            "Those rates add up to more than 100%. Each is for one exact score: "
            "birdie for 3, eagle for 2 and ace for 1."
        )
    for kind in reversed(Kind):
        rates.setdefault(kind, min(REFERENCE_RATES[kind], max(0, 1 - sum(rates.values()))))
    return rates
