"""Each player's longest streaks, against the lengths that luck rarely reaches."""

from collections.abc import Collection, Mapping, Sequence

from matplotlib.axes import Axes

from bot.model.record import Player
from bot.reports.charts import style
from bot.reports.streaks.streak_list import Card
from bot.reports.streaks.thresholds import Limits
from stats.rates import Kind

_PANELS = {Kind.BIRDIE: (1.3, 3.05), Kind.EAGLE: (3.2, 4.05), Kind.ACE: (4.2, 4.85)}
"""Left and right edges, in inches."""
_TOP, _BOTTOM, _ROW = 0.95, 0.6, 0.3
_HATCH = "////"


def draw_streaks(
    cards: Sequence[Card], flagged: Collection[tuple[Player, Kind]], limits: Mapping[Kind, Limits]
) -> bytes:
    figure = style.new_figure(
        "Longest streaks",
        subtitle="Games in a row at that score or better",
        height=_TOP + _BOTTOM + _ROW * max(2, len(cards)),
    )
    for kind, (left, right) in _PANELS.items():
        axes = style.add_axes(
            figure, left=left, right=style.WIDTH - right, top=_TOP, bottom=_BOTTOM, grid=""
        )
        lengths = [card.longest[kind].length if kind in card.longest else 0 for card in cards]
        _bars(axes, lengths, [(card.player, kind) in flagged for card in cards])
        _thresholds(axes, limits[kind], longest=max(lengths))
        axes.set_xlabel(f"{kind.title()}s", size=style.NORMAL, color=style.INK)
        axes.set_yticks([])
    first, *_, last = figure.axes
    first.set_yticks(range(len(cards)), style.labels([card.player.name for card in cards]))
    if flagged:
        last.fill([], [], fc=style.ORANGE, ec=style.PAPER, hatch=_HATCH, label="Flagged")
    style.add_legend(last, right=True)
    return style.to_png(figure)


def _bars(axes: Axes, lengths: Sequence[int], flags: Sequence[bool]) -> None:
    colours = [style.ORANGE if flag else style.SKY for flag in flags]
    bars = axes.barh(range(len(lengths)), lengths, 0.66, color=colours, edgecolor=style.PAPER)
    for row, (bar, length, flag) in enumerate(zip(bars, lengths, flags, strict=True)):
        bar.set_hatch(_HATCH * flag)
        if length:
            axes.annotate(
                str(length),
                (length, row),
                xytext=(3, 0),
                textcoords="offset points",
                va="center_baseline",
                size=style.SMALL,
                color=style.INK,
                bbox={"facecolor": style.PAPER, "edgecolor": "none", "pad": 0.5},
            )
    axes.set_ylim(len(lengths) - 0.4, -0.6)


def _thresholds(axes: Axes, limits: Limits, *, longest: int) -> None:
    solo, group = limits.individual.rule, limits.group.rule
    axes.set_xlim(0, 1.3 * max(longest, group or 0, 2))
    axes.set_xticks([group] if group else [])
    # A line that is not needed is drawn out of sight, to keep its place in the key.
    dotted = solo if solo and solo != group else -1
    axes.axvline(dotted, color=style.MUTED, linestyle=":", label="Solo threshold")
    axes.axvline(group or -1, color=style.INK, linewidth=1.3, label="Group threshold")
