"""The look that every chart shares.

    figure = new_figure("Ann's form", subtitle="Lower is better")
    axes = add_axes(figure)
    axes.plot(days, scores, color=BLUE, label=label(name))
    add_legend(axes)
    return to_png(figure)

A figure is five inches wide, which a phone shows at nearly full size, so type of `SMALL` points
or more is legible. Margins are given in inches: automatic layout would double the drawing time.
Nothing global is changed, so several threads may draw at once.
"""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from bot.reports.charts.colours import (
    BLUE,
    FAINT,
    GREY,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    RED,
    SCORE_COLOURS,
    SKY,
)
from bot.reports.charts.names import label, labels
from stats.wordle.puzzles import date_of

__all__ = [
    "BLUE",
    "FAINT",
    "GREY",
    "INK",
    "MUTED",
    "ORANGE",
    "PAPER",
    "RED",
    "SCORE_COLOURS",
    "SKY",
    "label",
    "labels",
]

WIDTH = 5.0
SMALL, NORMAL, LARGE = 9.5, 11, 13
_DPI = 180
_EDGE = 0.15


def new_figure(title: str, *, subtitle: str = "", height: float = 3.4) -> Figure:
    """Start a chart. About 38 characters of title fit, and 60 of subtitle."""
    figure = Figure(figsize=(WIDTH, height), dpi=_DPI, facecolor=PAPER)
    write(figure, title, top=0.3, size=LARGE, bold=True)
    write(figure, subtitle, top=0.52, size=SMALL, colour=MUTED)
    return figure


def write(
    figure: Figure,
    text: str,
    *,
    top: float,
    size: float = NORMAL,
    bold: bool = False,
    colour: str = INK,
) -> None:
    """Write a heading at the left edge, its baseline `top` inches down the page."""
    place = _EDGE / WIDTH, 1 - top / figure.get_figheight()
    figure.text(*place, text, size=size, color=colour, weight="bold" if bold else "normal")


def add_axes(
    figure: Figure,
    *,
    left: float = 0.6,
    right: float = 0.25,
    top: float = 0.9,
    bottom: float = 0.55,
    grid: str = "y",
) -> Axes:
    """Add a panel, so many inches from each edge, with grid lines on "x", "y" or neither."""
    height = figure.get_figheight()
    box = left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (top + bottom) / height
    axes = figure.add_axes(box, facecolor=PAPER, axisbelow=True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)
    axes.tick_params(which="both", length=0, labelsize=SMALL, labelcolor=INK, pad=4)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        axis.label.set(color=MUTED, size=SMALL)
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if name == grid:
            axis.grid(color=FAINT, linewidth=1)
    return axes


def add_legend(axes: Axes, *, right: bool = False) -> None:
    """Put the key in one row just above the panel, where it hides no data."""
    axes.legend(
        loc="lower right" if right else "lower left",
        bbox_to_anchor=(int(right), 1),
        ncols=4,
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        borderaxespad=0.2,
        borderpad=0,
        handlelength=1.2,
        handletextpad=0.5,
        columnspacing=1.2,
    )


def mark_dates(axes: Axes, puzzles: Sequence[int]) -> None:
    """Label an x axis of puzzle numbers with up to four dates, from the first to the last."""
    first, last = int(puzzles[0]), int(puzzles[-1])
    ticks = sorted({first + round((last - first) * share) for share in (0.05, 0.35, 0.65, 0.95)})
    days = [date_of(tick) for tick in ticks]
    long = last - first > 180
    axes.set_xticks(ticks, [f"{day:%b %Y}" if long else f"{day.day} {day:%b}" for day in days])
    axes.tick_params(axis="x", length=3, color=GREY)


def to_png(figure: Figure) -> bytes:
    canvas = FigureCanvasAgg(figure)
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    png = BytesIO()
    Image.frombuffer("RGBA", size, pixels).convert("RGB").save(png, "PNG", compress_level=3)
    # A figure is full of cycles, so its pixels would otherwise wait for the garbage collector.
    vars(canvas.renderer).clear()
    return png.getvalue()
