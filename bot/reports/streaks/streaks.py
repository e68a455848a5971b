"""Whose streaks are the longest, and whether any is too rare for luck."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from bot.model.errors import UserError
from bot.model.record import CheckAccess, Player, Record
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.streaks.streak_list import Card, PlayerStreak, StreakList
from bot.reports.streaks.thresholds import (
    PLURAL,
    WHAT_COUNTS,
    Limits,
    limits_data,
    limits_notes,
    limits_table,
    tally,
)
from bot.reports.wording import capped, count, day_text, listed, odds
from stats.memorised import FEWEST_LEFT, FIRST_REPEAT, LIST_SIZE, aces_over_list
from stats.rates import Kind
from stats.streaks import SHORTEST_STREAK, StreakTest

MOST_LISTED = 4
MOST_CHARTED = 10
_POINTERS: Mapping[str, str] = {
    CheckAccess.EVERYONE: "For a closer look, /check reads the grids too.",
    CheckAccess.ADMINS: "For a closer look, an admin can use /check.",
}


def streaks_report(
    record: Record, now: datetime, *, player: Player | None = None, alpha: float | None = None
) -> Reply:
    """Report on the group, or on one player against the group's thresholds."""
    if player and player.anonymous:
        raise UserError(f"{player.name} may be several people, so I don't test those streaks.")
    alpha = alpha or record.group.alpha
    found = StreakList(record, now, alpha=alpha)
    test = found.test
    rows = [row for row, each in enumerate(found.players) if player in (None, each)]
    # With nobody named, the solo thresholds are those of the keenest player, which are the longest.
    solo = max(rows, key=lambda row: test.games[row], default=None)
    limits = {
        kind: Limits(test.probability(kind), test.thresholds(kind), test.thresholds(kind, solo))
        for kind in Kind
    }
    cards = [found.card(row) for row in rows if test.games[row]]
    flagged = [each for each in found.flagged() if player in (None, each.player)]
    title = f"Streaks: {player.name if player else record.group.name}"
    data = {
        "alpha": alpha,
        "games": sum(test.games),
        "streaks": limits_data(limits),
        "reference_rates": [kind.value for kind in Kind if test.uses_reference(kind)],
        "memorized_aces": aces_over_list(),
        "flagged": [each.data() for each in flagged],
        "players": [card.data() for card in cards],
    }
    if not cards:
        nothing = "No streaks yet. They count results shared while the puzzle is live."
        return Reply(title, [Section(None, [nothing])], data=data)

    longest = [each for card in cards for each in card.longest.values()]
    repeats = bool(test.table[rows][:, found.puzzles >= FIRST_REPEAT].any())
    blocks: list[Section | Table | None] = [
        _verdict(flagged),
        _longest(longest, solo=player is not None),
        _current([each for card in cards for each in card.current.values()]),
        _within_reach(longest, limits),
        limits_table(limits, alpha),
        Section(None, [*limits_notes(limits, days=max(test.games)), *_basis(test)]),
        _memory(cards, repeats=repeats),
    ]
    return Reply(
        title,
        [block for block in blocks if block],
        footer=f"{WHAT_COUNTS} {_POINTERS.get(record.group.check_access, '')}".strip(),
        chart=_chart(cards, flagged, limits),
        data=data,
    )


def _verdict(flagged: Sequence[PlayerStreak]) -> Section:
    if not flagged:
        return Section(None, ["Nothing flagged: luck and skill can explain all of these streaks."])
    # A run of aces is a run of eagles too, and once is enough to say it.
    distinct: dict[tuple[Player, int, int], PlayerStreak] = {}
    for each in flagged:
        distinct.setdefault((each.player, each.first_puzzle, each.length), each)
    lines = [f"{_dated(each)}: {odds(each.odds.group_chance)}." for each in distinct.values()]
    caveat = (
        "Those are the odds of someone here doing it by luck. A flag is not an accusation: "
        "a spoiler, a team effort or a great stroke of luck can all raise one."
    )
    return Section("Flagged as very rare", [*capped(lines, MOST_LISTED + 1), caveat])


def _longest(streaks: Sequence[PlayerStreak], *, solo: bool) -> Section:
    lines = []
    for kind in Kind:
        real = [each for each in _real(streaks) if each.kind == kind]
        if not real:
            continue
        # Among equals, quote the likeliest, so that nobody looks luckier than they were.
        best = max(real, key=lambda each: (each.length, each.odds.group_chance))
        holders = [each.player.name for each in real if each.length == best.length]
        what = _dated(best) if len(holders) == 1 else f"{listed(holders, most=3)}, {_run(best)}"
        anyone, own = odds(best.odds.group_chance), odds(best.odds.own_chance)
        lines.append(f"{what}: {anyone}{f' (solo, {own})' if solo and own != anyone else ''}.")
    if not lines:
        return Section("Longest", ["No two birdies in a row yet."])
    return Section("Longest (odds of someone here doing it by luck)", lines)


def _current(streaks: Sequence[PlayerStreak]) -> Section | None:
    rarest = sorted(_real(streaks), key=lambda each: each.odds.outright_chance)
    lines = [
        f"{each.player.name}, {_run(each)}: {odds(each.odds.outright_chance)}." for each in rarest
    ]
    return (
        Section("Going now (odds from a standing start)", capped(lines, MOST_LISTED + 1))
        if lines
        else None
    )


def _within_reach(longest: Sequence[PlayerStreak], limits: Mapping[Kind, Limits]) -> Section | None:
    lines = []
    for each in sorted(_real(longest), key=lambda each: each.odds.group_chance):
        _, group, solo = limits[each.kind]
        for level, length in (("group", group.exact), ("solo", solo.exact)):
            if length and each.length >= length and not each.odds.flagged:
                lines.append(f"{each.player.name}, {_run(each)}: past the {level} threshold.")
                break
    why = (
        "Not flagged, once I allow for the player's own form, any easy days, "
        "and everyone's chances at three kinds of streak."
    )
    return (
        Section("Past a threshold, but within reach", [*capped(lines, MOST_LISTED + 1), why])
        if lines
        else None
    )


def _basis(test: StreakTest) -> list[str]:
    lines = [f"Rates are for that score or better, in {count(sum(test.games), 'game')} here."]
    if scarce := [PLURAL[kind] for kind in Kind if test.uses_reference(kind)]:
        lines.append(f"Too few {listed(scarce)} to go by, so I use a reference rate.")
    if inflated := [PLURAL[kind] for kind in Kind if test.beyond_reach(kind)]:
        lines.append(
            f"The rate of {listed(inflated)} is unusually high, so a shorter streak can be flagged."
        )
    return lines


def _memory(cards: Sequence[Card], *, repeats: bool) -> Section:
    def compare(name: str, aces: int, expected: float) -> str:
        from_memory = f"{expected:,.2f}" if expected >= 0.005 else "under 0.01"
        return f"{name}: {aces:,} made, {from_memory} expected."

    holders = sorted((card for card in cards if card.aces), key=lambda card: -card.aces)
    shown = cards if len(cards) == 1 else holders
    lines = capped(
        [compare(card.player.name, card.aces, card.memorised_aces) for card in shown],
        MOST_LISTED + 1,
    )
    if len(cards) > 1:
        aces = sum(card.aces for card in cards)
        lines.append(compare("Everyone", aces, sum(card.memorised_aces for card in cards)))
    lines.append(
        "Expected is for someone who remembers every past answer and plays the same puzzles. "
        f"Over all {LIST_SIZE:,} words it is {aces_over_list():.1f}."
    )
    if repeats:
        lines.append(
            f"Answers began to repeat on {day_text(FIRST_REPEAT)}, "
            f"so from then the daily chance stays at 1 in {FEWEST_LEFT}."
        )
    return Section("Holes-in-one", lines)


def _chart(
    cards: Sequence[Card], flagged: Sequence[PlayerStreak], limits: Mapping[Kind, Limits]
) -> Chart | None:
    marked = {(each.player, each.kind) for each in flagged}

    def birdies(card: Card) -> int:
        return card.longest[Kind.BIRDIE].length

    def notable(card: Card) -> tuple[bool, int]:
        return any((card.player, kind) in marked for kind in Kind), birdies(card)

    shown = sorted((card for card in cards if card.longest), key=notable, reverse=True)
    shown = sorted(shown[:MOST_CHARTED], key=birdies, reverse=True)
    if not shown:
        return None

    def draw() -> bytes:
        from bot.reports.streaks.streaks_chart import draw_streaks

        return draw_streaks(shown, marked, limits)

    alt = (
        "Bar chart of the longest birdie, eagle and hole-in-one streaks against their thresholds. "
        f"The longest is {_dated(shown[0].longest[Kind.BIRDIE])}."
    )
    return Chart(alt, draw)


def _real(streaks: Iterable[PlayerStreak]) -> list[PlayerStreak]:
    return [each for each in streaks if each.length >= SHORTEST_STREAK]


def _run(streak: PlayerStreak) -> str:
    return tally(streak.kind, streak.length)


def _dated(streak: PlayerStreak) -> str:
    return f"{streak.player.name}, {_run(streak)} from {day_text(streak.first_puzzle)}"
