"""The study's coefficients, with their intervals."""

from collections.abc import Mapping

from bot.reports.charts import style
from stats.wordle.difficulty.inference import Regression


def coefficient_plot(
    models: Mapping[str, Regression], labels: Mapping[str, str], outcome: str
) -> bytes:
    names = [name for name in labels if any(name in fit.coefficients for fit in models.values())]
    subtitle = f"Outcome: {style.label(outcome, width=45)}"
    figure = style.new_figure("What makes a Wordle hard?", subtitle=subtitle, height=3.8)
    axes = style.add_axes(figure, left=1.45, top=0.95, grid="x")
    axes.axvline(0, color=style.MUTED, linewidth=1)
    looks = [(style.BLUE, "o"), (style.ORANGE, "s")]
    for index, (title, fit) in enumerate(models.items()):
        colour, marker = looks[index]
        found = fit.coefficients.values()
        shift = 0.26 * (index - (len(models) - 1) / 2)
        rows = [names.index(name) + shift for name in fit.coefficients]
        axes.hlines(rows, [e.low for e in found], [e.high for e in found], colour, linewidth=2)
        label = f"{title} ({fit.rows:,})"
        axes.plot([e.value for e in found], rows, marker, color=colour, label=label)
    axes.set_yticks(range(len(names)), [labels[name] for name in names])
    axes.set_ylim(len(names) - 0.5, -0.6)
    axes.set_xlabel("Standardised effect, 95% interval; right is harder")
    style.add_legend(axes, right=True)
    return style.to_png(figure)
