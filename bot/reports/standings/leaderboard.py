"""Who leads the group, over a period and by one measure."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.model.periods import Period
from bot.model.record import Player, Record
from bot.reports.questions.standings import Measure
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.wording import count, day_text, listed
from stats.rates import Kind, Rate, or_better
from stats.standings.ranking import average_margins, daily_winners, minimum_games, places
from stats.standings.strokes import Strokes, strokes_gained

PAGE_SIZE = 15
_NAME_ROOM = 18  # beside the figures, on a phone


class _Style(NamedTuple):
    key: str
    """In the JSON."""
    heading: str
    pattern: str
    note: str


_STYLES = {
    Measure.AVERAGE: _Style("average", "Avg", "{:.2f}", "Lower is better; X counts as 7."),
    Measure.STROKES: _Style(
        "strokes_gained", "Gain", "{:+z.2f}", "Strokes a game better than others on the same days."
    ),
    Measure.BIRDIES: _Style("birdie_or_better", "Rate", "{:.1%}", "Games solved in 3 or fewer."),
    Measure.EAGLES: _Style("eagles", "Eagles", "{:,}", "Games solved in 2."),
    Measure.ACES: _Style("aces", "Aces", "{:,}", "Games solved in 1."),
    Measure.WINS: _Style("wins", "Wins", "{:,}", "Best score of the day, alone or tied."),
    Measure.GAMES: _Style("games", "Games", "{:,}", "Puzzles played."),
}


@dataclass
class _Row:
    player: Player
    index: int
    figures: dict[str, Any]
    value: float
    interval: tuple[float, float] | None = None
    place: int | None = None
    tied: bool = False
    too_close: bool = False
    """To tell from the row above."""


def leaderboard(
    record: Record,
    *,
    now: datetime,
    period: Period | None = None,
    by: Measure = Measure.AVERAGE,
    page: int | None = None,
) -> Reply:
    """Rank the group. With no period: this month, or all time if nobody has played this month.

    With no page, every row is shown. A page past the end gives the last.
    """
    today = record.group.today(now)
    if period is None:
        month = Period.MONTH.puzzles(today)
        period = Period.MONTH if record.scores(month[0], month[-1]).table.any() else Period.ALL
    span = period.puzzles(today)
    puzzles, table = record.scores() if period is Period.ALL else record.scores(span[0], span[-1])
    title = f"Leaderboard: {by.label}, {period.label}"
    data: dict[str, Any] = {"period": period.value, "by": by.value, "rows": []}
    if not table.any():
        return Reply(title, [Section(None, [_nothing_yet(record, period)])], data=data)

    players = [player for player, row in zip(record.players, table, strict=True) if row.any()]
    table = table[table.any(axis=1)]
    rows, waiting = _standings(players, table, by)
    data["rows"] = [_json(row) for row in rows]
    if not any(row.place or row.value for row in rows):
        alone = by in (Measure.STROKES, Measure.WINS) and table.astype(bool).sum(axis=0).max() < 2
        text = f"No {by.label} so far" + (": that takes two players on one day." if alone else ".")
        return Reply(title, [Section(None, [text])], data=data)

    pages = math.ceil(len(rows) / PAGE_SIZE) if page else 1
    number = min(max(page or 1, 1), pages)
    shown = rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE] if page else rows
    ranked = [row for row in shown if row.place]
    unranked = [row for row in shown if not row.place]

    blocks: list[Section | Table] = [Section(None, [_headline(rows)])]
    for heading, part in ((None, ranked), (waiting, unranked)):
        if part:
            blocks.append(_table(heading, part, by, narrow=bool(page)))

    first, last = puzzles[table.any(axis=0)][[0, -1]].tolist()
    dates = " to ".join(dict.fromkeys([day_text(first), day_text(last)]))
    data |= {"first_puzzle": first, "last_puzzle": last}
    chart = _chart(ranked[:PAGE_SIZE], by, period) if ranked else None
    return Reply(title, blocks, f"{dates}. {_notes(shown, by)}", chart, data, number, pages)


def _nothing_yet(record: Record, period: Period) -> str:
    if not record.players:
        return "No results yet. Share a Wordle in the chat and you will top the board."
    if record.rows["late"].all():
        return "Every result so far came after its puzzle closed, so none counts in a contest."
    return f"No results {period.label}. Try all time."


def _standings(
    players: Sequence[Player], table: NDArray[np.int8], by: Measure
) -> tuple[list[_Row], str]:
    """Return the rows in order, and a heading for those without a place."""
    games = np.count_nonzero(table, axis=1)
    birdies = or_better(table, Kind.BIRDIE).sum(axis=1)
    figures = {
        "games": games,
        "average": table.sum(axis=1) / games,
        "birdie_or_better": birdies / games,
        "eagles": (table == Kind.EAGLE.score).sum(axis=1),
        "aces": (table == Kind.ACE.score).sum(axis=1),
        "wins": daily_winners(table).sum(axis=1),
    }
    strokes = strokes_gained(table) if by is Measure.STROKES else None
    if strokes:
        figures["strokes_gained"] = strokes.gained
    values = figures[_STYLES[by].key]

    intervals: list[Any] = [None] * len(players)
    if by is Measure.BIRDIES:
        intervals = [Rate(*pair).interval(0.9) for pair in np.c_[birdies, games].tolist()]
    elif by in (Measure.AVERAGE, Measure.STROKES):
        margins = strokes.margin if strokes else average_margins(table)
        intervals = np.c_[values - margins, values + margins].tolist()

    if intervals[0]:
        counted = strokes.compared if strokes else games
        least = minimum_games(counted)
        qualified = counted >= least
        waiting = f"Not ranked: needs {count(least, 'game')}" + (" in company" if strokes else "")
    else:  # a short record cannot flatter a count
        qualified, waiting = values > 0, "Not on the board"

    rows = [
        _Row(player, i, {key: column[i].item() for key, column in figures.items()}, *rest)
        for i, (player, *rest) in enumerate(zip(players, values.tolist(), intervals, strict=True))
    ]
    sign = 1 if by is Measure.AVERAGE else -1
    rows.sort(key=lambda row: (round(sign * row.value, 9), -games[row.index]))
    ranked = [row for row in rows if qualified[row.index] and not row.player.anonymous]
    _give_places(ranked, sign, strokes)
    # Those nearest to a place come first: ordering them by a lucky game or two would mislead.
    rest = sorted((row for row in rows if not row.place), key=lambda row: -games[row.index])
    return ranked + rest, waiting


def _give_places(ranked: Sequence[_Row], sign: int, strokes: Strokes | None) -> None:
    order = places([sign * row.value for row in ranked])
    sharing = Counter(order)
    for row, place in zip(ranked, order, strict=True):
        row.place, row.tied = place, sharing[place] > 1
    if strokes:
        for above, row in pairwise(ranked):
            row.too_close = abs(above.value - row.value) <= strokes.gap_margin(
                above.index, row.index
            )


def _headline(rows: Sequence[_Row]) -> str:
    leaders = [row.player.name for row in rows if row.place == 1]
    if not leaders:
        return "Nobody has a place yet."
    if len(leaders) > 1:
        return f"🏆 {listed(leaders, most=4)} share the lead."
    if len(rows) > 1 and rows[1].too_close:
        return f"🏆 {leaders[0]} leads {rows[1].player.name}, but it is too close to call."
    return f"🏆 {leaders[0]} leads."


def _notes(shown: Sequence[_Row], by: Measure) -> str:
    notes = [_STYLES[by].note]
    if by is Measure.STROKES:
        notes.append("± is a 90% range.")
    if any(row.too_close for row in shown):
        notes.append("≈ is too close to call against the place above.")
    if any(row.player.anonymous for row in shown):
        notes.append("Unknown may be several people, so has no place.")
    if by is Measure.AVERAGE and len(shown) > 1:
        notes.append("Rank by strokes gained to allow for hard days.")
    return " ".join(notes)


def _table(heading: str | None, rows: Sequence[_Row], by: Measure, *, narrow: bool) -> Table:
    style = _STYLES[by]
    columns = {style.heading: [style.pattern.format(row.value) for row in rows]}
    if rows[0].place:
        columns = {"#": [_place(row) for row in rows]} | columns
    if by is Measure.STROKES:
        columns["±"] = [f"{row.interval[1] - row.value:.2f}" for row in rows if row.interval]
    elif by is Measure.GAMES:
        columns["Avg"] = [f"{row.figures['average']:.2f}" for row in rows]
    if by is not Measure.STROKES or not rows[0].place:  # a phone has no room for both
        columns["Games"] = [f"{row.figures['games']:,}" for row in rows]
    columns["Player"] = [_short(row.player.name) if narrow else row.player.name for row in rows]
    align = ">" * (len(columns) - 1) + "<"
    return Table(heading, list(columns), list(zip(*columns.values(), strict=True)), align)


def _short(name: str) -> str:
    return name if len(name) <= _NAME_ROOM else f"{name[: _NAME_ROOM - 5]}…{name[-4:]}"


def _place(row: _Row) -> str:
    return f"{'=' if row.tied else '≈' if row.too_close else ''}{row.place}"


def _json(row: _Row) -> dict[str, Any]:
    entry = {"player": row.player.name, "place": row.place, **row.figures}
    if row.interval:
        entry["interval"] = list(row.interval)
    if "strokes_gained" in row.figures:
        entry["too_close_to_above"] = row.too_close
    return entry


def _chart(rows: Sequence[_Row], by: Measure, period: Period) -> Chart:
    style = _STYLES[by]
    title = f"{by.label.capitalize()}, {period.label}"
    texts = [style.pattern.format(row.value) for row in rows]

    def draw() -> bytes:
        from bot.reports.standings.leaderboard_chart import Rank, ranks_chart

        ranks = [
            Rank(_place(row), row.player.name, row.value, text, row.interval)
            for row, text in zip(rows, texts, strict=True)
        ]
        return ranks_chart(
            title, style.note, ranks, mark="{:.0%}".format if by is Measure.BIRDIES else None
        )

    entries = [f"{row.player.name} {text}" for row, text in zip(rows, texts, strict=True)]
    ranges = ", with 90% ranges" if rows[0].interval else ""
    return Chart(f"{title}{ranges}: {listed(entries)}.", draw)
