"""A round of golf, hole by hole."""

from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection

from bot.reports.charts import style
from bot.reports.daily.rounds import Round, to_par_text
from bot.reports.wording import score_text

_ROW, _TOP, _BOTTOM = 0.27, 0.65, 0.35  # inches
_NAMES, _TOTALS = 1.15, 0.6
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.45
_DARK_SCORES = (1, 2, 6, 7)


def draw_scorecard(shown: Round, *, most: int) -> bytes:
    standings, holes = shown.gross[:most], len(shown.puzzles)
    subtitle = "Blue is under par, orange is over, and – is a missed day"
    figure = style.new_figure(
        f"Scorecard, {shown.dates}",
        subtitle=subtitle,
        height=_TOP + _ROW * (len(standings) + 1) + _BOTTOM,
    )
    axes = style.add_axes(figure, left=_NAMES, right=_TOTALS, top=_TOP, bottom=_BOTTOM, grid="")
    axes.set(xlim=(0.5, holes + 0.5), ylim=(len(standings) + 0.5, -0.5))
    axes.set_axis_off()
    inch = holes / (style.WIDTH - _NAMES - _TOTALS)

    def write(x: float, y: float, text: str, **look: Any) -> None:
        usual = axes.text(x, y, text, ha="center", size=style.SMALL, color=style.INK)
        usual.set(va="center_baseline", **look)

    totals = holes + 0.5 + (_TOTALS - 0.12) * inch
    write(totals, 0, "Par", ha="right", color=style.MUTED)
    for hole in range(1, holes + 1):
        write(hole, 0, str(hole), color=style.MUTED, size=style.SMALL - 2)

    numbers = (shown.scores.puzzles - shown.puzzles.start + 1).tolist()
    fills = {}
    names = style.labels([shown.name(each) for each in standings], width=11)
    for line, (standing, name) in enumerate(zip(standings, names, strict=True), 1):
        weight = "bold" if standing.place == 1 else "normal"
        write(0.5 - (_NAMES - 0.15) * inch, line, name, ha="left")
        write(totals, line, to_par_text(standing.to_par), ha="right", weight=weight)
        scores, strokes = shown.scores.table[standing.row], shown.cards.strokes[standing.row]
        for hole, score, cost in zip(numbers, scores.tolist(), strokes, strict=True):
            if score:
                fills[hole, line] = style.SCORE_COLOURS[score]
                ink = "white" if score in _DARK_SCORES else style.INK
                write(hole, line, score_text(score), color=ink)
            elif not np.isnan(cost):
                write(hole, line, "–")

    cells = [(hole, line) for hole in range(1, holes + 1) for line in range(1, len(names) + 1)]
    axes.add_collection(
        PolyCollection(
            [_SQUARE + cell for cell in cells],
            facecolors=[fills.get(cell, style.PAPER) for cell in cells],
            edgecolors=[fills.get(cell, style.FAINT) for cell in cells],
            linewidths=0.6,
        )
    )
    if len(shown.gross) > most:
        note = f"The first {most} of {len(shown.gross):,} players"
        style.write(
            figure, note, top=figure.get_figheight() - 0.12, size=style.SMALL, colour=style.MUTED
        )
    return style.to_png(figure)
