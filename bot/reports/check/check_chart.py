"""The check's evidence over time, against the line that it would have to pass."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.reports.charts import style

_STROKES = ((style.BLUE, 2.6), (style.ORANGE, 1.8), (style.INK, 1.0))


def draw_evidence(
    player: str | None,
    curves: Sequence[tuple[str, NDArray[np.int64], NDArray[np.float64]]],
    line: float,
) -> bytes:
    """Draw up to three named curves of log evidence: one player's, or one for each of several."""
    figure = style.new_figure(
        f"{style.label(player)}: the evidence" if player else "The evidence against unaided play",
        subtitle="Each explanation stands until its curve passes the line"
        if player
        else "Under the line, luck explains the record",
    )
    axes = style.add_axes(figure, left=1.0)
    # Far past the line more evidence changes nothing, and would squash the part that matters.
    limit = line / math.log(10)
    top = min(max(limit + 1, *(path.max() / math.log(10) for *_, path in curves)), 2 * limit + 2)
    names = style.labels([name for name, *_ in curves], width=12)
    for name, (_, puzzles, path), (colour, width) in zip(names, curves, _STROKES, strict=False):
        powers = np.maximum(path / math.log(10), 0)
        axes.plot(puzzles, powers, color=colour, linewidth=width, label=name)
    axes.axhline(limit, color=style.RED, linestyle="--", linewidth=1.5)
    place = axes.get_yaxis_transform()
    axes.text(
        0.01, limit + top / 40, "The line", transform=place, color=style.RED, size=style.SMALL
    )
    ticks = range(0, int(top) + 1, math.ceil(top / 6))
    axes.set_yticks(ticks, [_one_in(power) for power in ticks])
    axes.set_ylim(-top / 25, top * 1.04)
    days = np.concatenate([puzzles for _, puzzles, _ in curves])
    style.mark_dates(axes, [days.min(), days.max()])
    style.add_legend(axes)
    return style.to_png(figure)


def _one_in(power: int) -> str:
    if power < 5:
        return f"1 in {10**power:,}" if power else "Ordinary"
    return f"1 in 10{str(power).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
