"""One player's own figures, beside the group's."""

from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Player, Record
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.wording import count, day_text, score_text
from stats.rates import Kind, Rate, rate_of
from stats.runs import current_run, longest_run
from stats.standings.strokes import strokes_gained
from stats.wordle.puzzles import MISS, live_puzzles

_RATE_NAMES = {Kind.BIRDIE: "Birdies", Kind.EAGLE: "Eagles", Kind.ACE: "Holes-in-one"}
_SCORES = range(1, MISS + 1)


def player_stats(record: Record, *, now: datetime, player: Player) -> Reply:
    """Late results count in the totals here, but not in the streaks or the handicap."""
    index = record.players.index(player)
    puzzles, everyone = record.scores(late=True)
    mine = everyone[index]
    counts, group_counts = (np.bincount(s[s > 0], minlength=MISS + 1)[1:] for s in (mine, everyone))
    games = int(counts.sum())
    shares, group_shares = counts / games, group_counts / group_counts.sum()
    average, group_average = float(shares @ _SCORES), float(group_shares @ _SCORES)
    rates = {kind: rate_of(mine, kind) for kind in Kind}
    group_rates = {kind: rate_of(everyone, kind) for kind in Kind}

    live = live_puzzles(now)
    days, in_time = record.scores(int(puzzles[0]), max(live[-1], int(puzzles[-1])))
    late = games - int(np.count_nonzero(in_time[index]))
    streaks = _streaks(in_time[index], live=int((days >= live[0]).sum()))
    skill_lines, skill = _skill(in_time, index)

    since = day_text(int(puzzles[mine > 0][0]))
    summary = [
        f"{count(games, 'game')} since {since}" + (f" ({late:,} late)" if late else ""),
        f"Average {average:.2f} (group {group_average:.2f})",
        *skill_lines,
    ]
    distribution = [
        (score_text(score), f"{number:,}", f"{share:.0%}", f"{theirs:.0%}")
        for score, number, share, theirs in zip(_SCORES, counts, shares, group_shares, strict=True)
    ]
    blocks: list[Section | Table] = [
        Section(None, summary),
        Section("Rates", [_rate_line(kind, rates[kind], group_rates[kind]) for kind in Kind]),
        Table("Scores", ("Score", "Games", "Share", "Group"), distribution),
        Table("Streaks", ("Days in a row", "Now", "Best"), _streak_rows(streaks), "<"),
    ]

    def draw() -> bytes:
        from bot.reports.standings.player_chart import player_chart

        return player_chart(player.name, puzzles, everyone, index, shares, group_shares)

    alt = (
        f"{player.name}'s scores against the group's, form over time, and a calendar of games. "
        f"The average is {average:.2f} against {group_average:.2f}, "
        f"and the commonest score is {score_text(int(counts.argmax()) + 1)}."
    )
    data = {
        "player": player.name,
        "games": games,
        "late": late,
        "average": average,
        "distribution": dict(zip(map(score_text, _SCORES), counts.tolist(), strict=True)),
        "rates": {kind.value: rate.share for kind, rate in rates.items()},
        "counts": {kind.value: rate.hits for kind, rate in rates.items()},
        "intervals": {kind.value: list(rate.interval()) for kind, rate in rates.items()},
        "group": {
            "average": group_average,
            "rates": {kind.value: rate.share for kind, rate in group_rates.items()},
        },
        "streaks": streaks,
        **skill,
    }
    footer = (
        "A birdie is a 3, an eagle a 2; X counts as 7. Rates have 95% ranges, strokes gained 90%."
    )
    return Reply(f"Stats: {player.name}", blocks, footer, Chart(alt, draw), data)


def _rate_line(kind: Kind, rate: Rate, group: Rate) -> str:
    low, high = map(_per_cent, rate.interval())
    return (
        f"{_RATE_NAMES[kind]}: {rate.hits:,}, or {_per_cent(rate.share)}% "
        f"(range {low}–{high}%; group {_per_cent(group.share)}%)"
    )


def _per_cent(share: float) -> str:
    """Give two figures that matter: 28, 5.3, 0.032."""
    return np.format_float_positional(100 * share, precision=2, fractional=False, trim="-")


def _streaks(row: NDArray[np.int8], *, live: int) -> dict[str, dict[str, int]]:
    # With every solve marked as a birdie, runs of birdies are runs of solved days.
    solved = np.where((row > 0) & (row < MISS), Kind.BIRDIE.score, row)
    runs = {"solved": (solved, Kind.BIRDIE)} | {kind.value: (row, kind) for kind in Kind}
    return {
        name: {"current": current_run(*of, live=live).length, "best": longest_run(*of).length}
        for name, of in runs.items()
    }


def _streak_rows(streaks: dict[str, dict[str, int]]) -> list[tuple[str, str, str]]:
    names = "Solved", "Birdie or better", "Eagle or better", "Hole-in-one"
    return [
        (name, f"{runs['current']:,}", f"{runs['best']:,}")
        for name, runs in zip(names, streaks.values(), strict=True)
    ]


def _skill(table: NDArray[np.int8], index: int) -> tuple[list[str], dict[str, Any]]:
    strokes = strokes_gained(table)
    gained, margin, handicap = (
        float(column[index]) for column in (strokes.gained, strokes.margin, strokes.handicap)
    )
    lines = [f"Handicap {handicap:+z.2f} to par on an ordinary day"]
    data = {"handicap": handicap, "strokes_gained": None, "strokes_interval": None}
    if not strokes.compared[index]:
        return lines, data
    lines.insert(0, f"Strokes gained {gained:+z.2f} ± {margin:.2f} a game")
    interval = [gained - margin, gained + margin]
    return lines, data | {"strokes_gained": gained, "strokes_interval": interval}
