"""A heat map of letters by place."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from bot.reports.charts.style import BLUE, INK, PAPER, SMALL, add_axes, new_figure, to_png
from stats.wordle.letters import Letter

_SHADES = LinearSegmentedColormap.from_list("letters", [PAPER, BLUE])


def heat_map(letters: Sequence[Letter], words: int) -> bytes:
    figure = new_figure(
        "Where each letter falls", subtitle=f"Per cent of the {words:,} answers", height=6.6
    )
    axes = add_axes(figure, left=0.4, top=0.95, bottom=0.15, grid="")
    shares = np.array([[*row.by_position, row.words] for row in letters]) * 100 / words
    # The last column is on a scale of its own, or it would wash out the rest.
    depth = shares / [*[shares[:, :5].max()] * 5, shares[:, 5].max()]
    axes.pcolormesh(depth, cmap=_SHADES, vmin=0, vmax=1, edgecolors=PAPER, linewidth=1)
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if depth[row, column] > 0.75 else INK
        place = column + 0.5, row + 0.55
        axes.text(*place, f"{share:.1f}", ha="center", va="center", size=SMALL, color=colour)
    axes.axvline(5, color=PAPER, linewidth=8)
    axes.set_xticks(np.arange(6) + 0.5, ["1st", "2nd", "3rd", "4th", "5th", "Anywhere"])
    axes.set_yticks(np.arange(len(letters)) + 0.5, [row.letter.upper() for row in letters])
    axes.tick_params(labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    axes.invert_yaxis()
    return to_png(figure)
