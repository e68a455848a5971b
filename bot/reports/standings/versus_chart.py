"""A match as a picture: days won, and the running lead against what luck would give."""

import numpy as np
from numpy.typing import NDArray

from bot.reports.charts import style
from stats.standings.versus import HeadToHead, luck_range


def versus_chart(
    names: tuple[str, str], match: HeadToHead, days: NDArray[np.int64], margins: NDArray[np.int8]
) -> bytes:
    one, other = style.labels(names, width=14)
    figure = style.new_figure(f"{one} v {other}", height=4.2)

    bar = style.add_axes(figure, left=0.15, top=0.72, bottom=3.22, grid="")
    short = style.labels(names, width=9)
    start = 0
    for name, number, colour in (
        (short[0], match.wins, style.BLUE),
        ("Tied", match.ties, style.GREY),
        (short[1], match.losses, style.ORANGE),
    ):
        bar.barh(0, number, left=start, color=colour, label=f"{name}: {number:,}")
        start += number
    bar.set_xlim(0, match.games)
    bar.set_axis_off()
    style.add_legend(bar)

    style.write(figure, "Lead in strokes", top=1.38, size=style.SMALL, bold=True)
    axes = style.add_axes(figure, top=1.5, bottom=0.4)
    x, lead = np.r_[days[0] - 1, days], np.r_[0, np.cumsum(margins)]
    luck = np.r_[0, luck_range(margins)]
    axes.fill_between(x, -luck, luck, color=style.GREY, alpha=0.3, lw=0, label="Range of luck")
    axes.axhline(0, color=style.MUTED, linewidth=0.8)
    axes.plot(x, lead, color=style.INK, linewidth=1.8)
    axes.plot(x[-1], lead[-1], "o", color=style.INK)
    reach = 1.25 * max(luck[-1], np.abs(lead).max())
    axes.set_ylim(-reach, reach)
    axes.locator_params(axis="y", integer=True)
    axes.yaxis.set_major_formatter(lambda value, _: f"{abs(value):,.0f}")
    for y, text, colour in ((0.94, f"▲ {one}", style.BLUE), (0.03, f"▼ {other}", style.RED)):
        axes.text(0.02, y, f"{text} ahead", transform=axes.transAxes, color=colour, weight="bold")
    style.mark_dates(axes, days.tolist())
    style.add_legend(axes, right=True)
    return style.to_png(figure)
