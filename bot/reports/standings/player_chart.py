"""A player's card: scores against the group's, form over time, and a calendar."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import NDArray

from bot.reports.charts import style
from bot.reports.wording import count, day_text, score_text
from stats.wordle.puzzles import date_of

_HEIGHT = 6.0
_WEEKS = 26
_BREAK = 30  # days away that leave a gap in the line


def player_chart(
    name: str,
    puzzles: NDArray[np.int64],
    table: NDArray[np.int8],
    index: int,
    shares: NDArray[np.float64],
    group_shares: NDArray[np.float64],
) -> bytes:
    figure = style.new_figure(style.label(name, width=34), height=_HEIGHT)

    def panel(heading: str, top: float, height: float, grid: str = "") -> Axes:
        style.write(figure, heading, top=top - 0.12, size=style.SMALL, bold=True)
        return style.add_axes(figure, top=top, bottom=_HEIGHT - top - height, left=0.55, grid=grid)

    played = table[index] > 0
    days, theirs = puzzles[played], table[:, played]
    window = min(30, len(days) // 4 + 1) if len(days) < 500 else 90
    form = "Form" if window == 1 else f"Form over {count(window, 'game')}"
    _distribution(panel("Scores", 0.72, 1.05), shares, group_shares)
    _form(panel(f"{form}, best at top", 2.45, 1.25, "y"), days, theirs, index, window)
    _calendar(panel(f"Six months to {day_text(int(days[-1]))}", 4.45, 1.15), days, theirs[index])
    return style.to_png(figure)


def _distribution(axes: Axes, shares: NDArray[np.float64], group: NDArray[np.float64]) -> None:
    """The bars' colours double as the key to the calendar."""
    scores = np.array(list(style.SCORE_COLOURS))
    axes.bar(scores, shares, width=0.7, color=list(style.SCORE_COLOURS.values()))
    axes.hlines(group, scores - 0.42, scores + 0.42, color=style.INK, linewidth=1.5, label="Group")
    tops = np.maximum(shares, group)
    for score, share, top in zip(scores, shares, tops + 0.04 * tops.max(), strict=True):
        text = "<1%" if 0 < share <= 0.005 else f"{share:.0%}"
        axes.text(score, top, text, ha="center", size=style.SMALL, color=style.MUTED)
    axes.set_xticks(scores, [score_text(score) for score in scores])
    axes.set(yticks=[], ylim=(0, 1.22 * tops.max()))
    style.add_legend(axes, right=True)


def _form(
    axes: Axes, days: NDArray[np.int64], table: NDArray[np.int8], index: int, window: int
) -> None:
    """Draw a moving average, beside that of the others on the same days."""

    def moving(values: NDArray[np.integer]) -> NDArray[np.float64]:
        return np.convolve(values, np.ones(window), "valid")

    mine = table[index]
    ends = days[window - 1 :]
    breaks = np.flatnonzero(np.diff(ends) > _BREAK) + 1
    other_games = moving(np.count_nonzero(table, axis=0) - 1)
    others = moving(table.sum(axis=0) - mine) / np.where(other_games, other_games, np.nan)
    for values, colour, name in (
        (others, style.GREY, "Others"),
        (moving(mine) / window, style.BLUE, "Player"),
    ):
        if not np.isnan(values).all():
            x, y = (np.insert(line.astype(float), breaks, np.nan) for line in (ends, values))
            dot = 5 if len(ends) < 20 else 1  # a game alone between gaps must still show
            axes.plot(x, y, "o-", color=colour, linewidth=1.8, markersize=dot, label=name)
    low, high = axes.get_ylim()
    axes.set_ylim(high + 0.1, low - 0.1)
    axes.set_xlim(ends[0] - 1 - np.ptp(ends) / 50, ends[-1] + 1 + np.ptp(ends) / 50)
    axes.locator_params(axis="y", nbins=4)
    style.mark_dates(axes, ends.tolist())
    style.add_legend(axes, right=True)


def _calendar(axes: Axes, days: NDArray[np.int64], scores: NDArray[np.int8]) -> None:
    last = int(days[-1])
    start = last - date_of(last).weekday() - 7 * (_WEEKS - 1)
    cells = np.zeros(7 * _WEEKS)
    cells[days[days >= start] - start] = scores[days >= start]
    weeks = cells.reshape(_WEEKS, 7).T
    colours = ListedColormap([style.PAPER, *style.SCORE_COLOURS.values()])
    axes.pcolormesh(weeks, cmap=colours, vmin=-0.5, vmax=7.5, edgecolor=style.PAPER, linewidth=1)
    week, weekday = np.divmod(np.flatnonzero(cells[: last - start] == 0), 7)
    axes.plot(week + 0.5, weekday + 0.5, ".", color=style.GREY, markersize=1.5)

    mondays = [date_of(start + 7 * week) for week in range(_WEEKS)]
    months = {week + 0.5: f"{day:%b}" for week, day in enumerate(mondays) if day.day <= 7}
    axes.set_xticks(list(months), list(months.values()))
    axes.set_yticks([0.5, 3.5, 6.5], ["Mon", "Thu", "Sun"])
    axes.set(xlim=(0, _WEEKS), ylim=(7, 0))
    axes.spines["bottom"].set_visible(False)
