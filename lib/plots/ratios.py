"""Pictures of the ratios of a confusion matrix, and of the means of precision and recall."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from lib.inputs import Floats, Label
from lib.metrics import BinaryCounts
from lib.plots.cells import CELL, PLATE
from lib.plots.narrow import when_narrow
from lib.plots.style import FAINT, INK, MUTED, SERIES, axes, label_at, panels, subtitle
from lib.plots.wrapping import wrap

PLACES = {"TP": (0, 0), "FN": (1, 0), "FP": (0, 1), "TN": (1, 1)}
ALL = "TP FN FP TN"
# Each row of the picture: its heading, then (name, numerator cells, denominator cells).
RATIOS = {
    "divided by a row: given the true class": [
        ("recall", "TP", "TP FN"),
        ("false negative rate", "FN", "TP FN"),
        ("false positive rate", "FP", "FP TN"),
        ("specificity", "TN", "FP TN"),
    ],
    "divided by a column: given the prediction": [
        ("precision", "TP", "TP FP"),
        ("false discovery rate", "FP", "TP FP"),
        ("false omission rate", "FN", "FN TN"),
        ("negative\npredictive value", "TN", "FN TN"),
    ],
    "divided by all cases": [
        ("prevalence", "TP FN", ALL),
        ("accuracy", "TP TN", ALL),
        ("misclassification\nrate", "FN FP", ALL),
    ],
    "divided by three cells, with weights": [("F1", "TP", "TP FN FP"), ("Fβ", "TP", "TP FN FP")],
}
WEIGHTED = {"F1": {"TP": "2\nTP"}, "Fβ": {"TP": "1+β²\nTP", "FN": "β²\nFN"}}


def plot_ratios(*, title: str | None = None, ax: Axes | None = None) -> Axes:
    """All 13 ratios as small matrices: the dark cells, divided by all the shaded ones."""
    ax = axes(ax, title, height=7.4)
    _draw_ratios(ax, pitch=3.8, margin=0.7)
    when_narrow(ax, _draw_ratios_closer)
    return ax


def _draw_ratios_closer(ax: Axes) -> float:
    for artist in [*ax.patches, *ax.texts]:
        artist.set_visible(False)
    for name in _draw_ratios(ax, pitch=2.45, margin=0.1):
        wrap(name, 62)
    return 480


def _draw_ratios(ax: Axes, pitch: float, margin: float) -> list[Text]:
    """Draw the matrices ``pitch`` cells apart, and return their names."""
    names = []
    for row, (heading, ratios) in enumerate(RATIOS.items()):
        top = row * 4.1
        ax.text(-margin, top - 0.3, heading, color=MUTED, style="italic")
        for column, (name, above, below) in enumerate(ratios):
            left = column * pitch
            for cell, (x, y) in PLACES.items():
                fill = SERIES[0]["color"] if cell in above else "#C9C4E6" if cell in below else "w"
                ink = "white" if cell in above else INK if cell in below else MUTED
                ax.add_patch(Rectangle((left + x, top + y), 1, 1, fc=fill, ec=MUTED, lw=0.6))
                text = WEIGHTED.get(name, {}).get(cell, cell)
                ax.text(
                    left + x + 0.5, top + y + 0.5, text, ha="center", va="center", c=ink, size=9
                )
            label_at(ax, left + 1, top + 2, name, offset=(0, -4), linespacing=1)
            names.append(ax.texts[-1])
    ax.set(xlim=(-margin, 3 * pitch + 2.2 + margin), ylim=(15, -0.9), aspect="equal")
    ax.set_axis_off()
    return names


def plot_mean(
    mean: Callable[[Floats, Floats], Floats],
    name: str,
    point: tuple[float, float],
    *,
    ax: Axes | None = None,
) -> Axes:
    """Contours of a mean of precision and recall. ``point`` is that pair for "always positive"."""
    ax = axes(ax)
    precision, recall = np.meshgrid(*[np.linspace(0.002, 1, 150)] * 2)
    levels = np.arange(0.1, 1, 0.2)
    lines = ax.contour(
        recall, precision, mean(precision, recall), levels, colors=SERIES[0]["color"]
    )
    ax.clabel(lines, fontsize=9, manual=[(level, level) for level in levels])
    ax.plot(point[1], point[0], "D", color=INK, clip_on=False, zorder=5)
    text = f"always positive: {mean(*map(np.array, point)):.2f}"
    label_at(ax, point[1], point[0], text, offset=(-5, 7), bbox=PLATE, fontweight="bold")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="recall", ylabel="precision", aspect="equal")
    subtitle(ax, name)
    return ax


def plot_flagged(
    tests: Mapping[str, BinaryCounts], *, title: str, figure: Figure | None = None
) -> list[Axes]:
    """One small square for each case, coloured where the case is predicted positive."""
    grid = panels(len(tests), title, height=3.7, figure=figure)
    for ax, (name, counts) in zip(grid, tests.items(), strict=True):
        row, column = np.divmod(np.arange(counts.n), 25)
        edges = np.cumsum([counts.tp, counts.fp])
        looks = {
            "true positive (ill)": {"marker": "s", "color": CELL["TP"]["edgecolor"], "lw": 0},
            "false positive (healthy)": {"marker": "x", "color": CELL["FP"]["edgecolor"], "lw": 1},
            "predicted negative": {"marker": "s", "color": FAINT, "lw": 0},
        }
        parts = zip(np.split(column, edges), np.split(row, edges), looks.items(), strict=True)
        for x, y, (label, look) in parts:
            ax.scatter(x, y, s=11, label=label, rasterized=True, **look)
        ax.set(aspect="equal", xlim=(-1, 25), ylim=(row.max() + 1, -1))
        ax.set_axis_off()
        subtitle(ax, f"{name}\nprecision {counts.precision:.2f}")
    legend = grid[0].get_legend_handles_labels()
    grid[0].figure.legend(*legend, loc="outside lower center", ncols=3, markerscale=2)
    return grid


def plot_by_class(
    by_class: Mapping[Label, BinaryCounts], *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """The precision and the recall of each class."""
    ax = axes(ax, title, height=3.2)
    names = [str(label) for label in by_class]
    precision, recall = zip(*[(c.precision, c.recall) for c in by_class.values()], strict=True)
    ax.vlines(names, precision, recall, color=FAINT, linewidth=4)
    ax.plot(names, precision, "s", color=SERIES[0]["color"], label="precision", markersize=7)
    ax.plot(names, recall, "D", color=SERIES[1]["color"], label="recall")
    ax.set(ylim=(0, 1.05), xlabel="class taken as positive", ylabel="value on the test set")
    ax.legend(loc="lower left", ncols=2)
    return ax
