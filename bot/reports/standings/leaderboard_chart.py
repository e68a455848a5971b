"""A leaderboard as a picture: a dot and its range for an estimate, a bar for a count."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.reports.charts import style


class Rank(NamedTuple):
    place: str
    name: str
    value: float
    text: str
    interval: tuple[float, float] | None


def ranks_chart(title: str, note: str, ranks: Sequence[Rank], *, percent: bool) -> bytes:
    figure = style.new_figure(title, subtitle=note, height=1.3 + 0.24 * max(len(ranks), 4))
    axes = style.add_axes(figure, left=1.65, right=0.7, top=0.7, bottom=0.6, grid="x")
    lines = range(len(ranks))
    values = [rank.value for rank in ranks]
    if intervals := [rank.interval for rank in ranks if rank.interval]:
        lows, highs = zip(*intervals, strict=True)
        axes.hlines(lines, lows, highs, color=style.SKY, linewidth=5, capstyle="round")
        axes.plot(values, lines, "o", color=style.INK, markersize=6)
        axes.set_xlabel("Bars show the 90% range")
    else:
        axes.barh(lines, values, height=0.6, color=style.BLUE)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=not intervals))
    if percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(yticks=[], ylim=(len(ranks) - 0.4, -0.6))

    across = axes.get_yaxis_transform()
    write = partial(axes.text, transform=across, va="center_baseline", size=style.SMALL)
    names = style.labels([rank.name for rank in ranks], width=13)
    for line, rank, name in zip(lines, ranks, names, strict=True):
        write(-0.45, line, rank.place, ha="right")
        write(-0.42, line, name)
        write(1.21, line, rank.text, ha="right", weight="bold")
    return style.to_png(figure)
