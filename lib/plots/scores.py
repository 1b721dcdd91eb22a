"""The scores of positives and negatives, and a threshold that cuts through them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from lib.metrics import binary_counts, decide
from lib.metrics._classes import scored_cases
from lib.plots.cells import CELL, PLATE, count_of
from lib.plots.style import (
    MUTED,
    NEGATIVE,
    NEGATIVE_MARKER,
    POSITIVE,
    POSITIVE_MARKER,
    THRESHOLD,
    axes,
    label_at,
)


def plot_scores(
    y_true: ArrayLike,
    scores: ArrayLike,
    threshold: float | None = None,
    *,
    bins: ArrayLike | int = 20,
    names: Sequence[str] = ("negative", "positive"),
    reach: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Histograms of the positives' scores, upwards, and of the negatives', downwards.

    A threshold cuts them into the four cells. ``reach`` fixes the top of the count axis.
    """
    ax = axes(ax, title)
    is_positive, scores = scored_cases(y_true, scores, None)
    edges = np.histogram_bin_edges(scores, bins)
    predicted = is_positive if threshold is None else scores > threshold
    tallest = 0
    for members, sign, cells in ((is_positive, 1, ("FN", "TP")), (~is_positive, -1, ("TN", "FP"))):
        below = np.histogram(scores[members & ~predicted], edges)[0]
        total = np.histogram(scores[members], edges)[0]
        ax.stairs(sign * below, edges, fill=True, linewidth=0, **CELL[cells[0]])
        ax.stairs(sign * total, edges, baseline=sign * below, fill=True, lw=0, **CELL[cells[1]])
        ax.stairs(sign * total, edges, color=CELL[cells[0]]["edgecolor"], linewidth=1.2)
        tallest = max(tallest, total.max())
    reach = reach or 1.35 * tallest
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.set(xlim=edges[[0, -1]], ylim=(-reach, reach), xlabel="score")
    ax.set_ylabel(f"cases\n← {names[0]}   {names[1]} →")
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, symmetric=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda count, _: f"{abs(count):,.0f}"))
    if threshold is not None:
        _mark_cells(ax, is_positive, scores, threshold)
    return ax


def plot_cases(
    y_true: ArrayLike,
    scores: ArrayLike,
    threshold: float,
    *,
    names: Sequence[str] = ("negative", "positive"),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A few cases as marks along the score axis, one row for each true class."""
    ax = axes(ax, title, height=2.6)
    is_positive, scores = scored_cases(y_true, scores, None)
    for row, color, marker in ((0, NEGATIVE, NEGATIVE_MARKER), (1, POSITIVE, POSITIVE_MARKER)):
        own = scores[is_positive == row]
        ax.scatter(own, np.full(len(own), row), s=110, color=color, marker=marker, zorder=3)
    ax.axhline(0.5, color=MUTED, linewidth=0.8)
    ax.set(xlim=(0, 1), ylim=(-0.9, 1.9), xlabel="score", ylabel="true class")
    ax.set_yticks([0, 1], names)
    _mark_cells(ax, is_positive, scores, threshold)
    return ax


def _mark_cells(ax: Axes, is_positive: ArrayLike, scores: ArrayLike, threshold: float) -> None:
    """Draw the threshold, and write each cell's count in its corner."""
    counts = binary_counts(is_positive, decide(scores, threshold))
    # The line stops some points short of each end, where the counts stand.
    ends: dict[str, Any] = {"arrowstyle": "-", "shrinkA": 18, "shrinkB": 17, "zorder": 2}
    line = FancyArrowPatch((threshold, 0), (threshold, 1), **ends, **THRESHOLD)
    low, high = ax.get_xlim()
    line.set(transform=ax.get_xaxis_transform(), clip_on=False, visible=low <= threshold <= high)
    ax.add_artist(line)
    label_at(ax, threshold, ax.get_ylim()[1] * 0.55, "τ", offset=(4, 0), fontsize=12)
    for cell, (right, up) in {"FN": (0, 1), "TP": (1, 1), "TN": (0, 0), "FP": (1, 0)}.items():
        text, color = f"{cell} {count_of(cell, counts):,}", CELL[cell]["edgecolor"]
        inwards = (-6 if right else 6, -3 if up else 5)
        look = {"xycoords": "axes fraction", "fontweight": "bold", "bbox": PLATE}
        label_at(ax, right, up, text, color, offset=inwards, **look)
