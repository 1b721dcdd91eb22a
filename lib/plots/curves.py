"""ROC and precision-recall curves."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lib.inputs import Floats
from lib.metrics import PrCurve, RocCurve
from lib.plots.style import INK, MUTED, REFERENCE, SERIES, axes, label_at

__all__ = ["plot_pr", "plot_roc"]


def plot_roc(
    curves: RocCurve | Mapping[str, RocCurve],
    *,
    threshold: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One ROC curve with its area shaded, or several by name, above the diagonal of chance.

    A dot marks the decision ``scores > threshold``.
    """
    ax = _unit_square(ax, title, "false positive rate", "true positive rate")
    ax.plot([0, 1], [0, 1], **REFERENCE)
    label_at(ax, 0.62, 0.62, "chance", MUTED, offset=(4, -2))
    named = {"": curves} if isinstance(curves, RocCurve) else curves
    for (name, curve), style in zip(named.items(), cycle(SERIES)):
        ax.plot(curve.fpr, curve.tpr, label=name, **style)
        if curve is curves:
            _shade(ax, curve.fpr, curve.tpr, color=style["color"])
        if threshold is not None:
            _mark(ax, curve.fpr, curve.tpr, curve.thresholds, threshold)
    if any(named):
        ax.legend(loc="lower right", borderaxespad=0.2)
    return ax


def plot_pr(
    curves: PrCurve | Mapping[str, PrCurve],
    *,
    threshold: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One precision-recall curve with its area shaded, or several by name.

    The curve is drawn in steps, so that its area is the average precision. A dotted line shows
    chance, which is the prevalence, if all the curves have the same one. A dot marks the decision
    ``scores > threshold``. Above the curve's highest threshold there is no dot, since such a
    decision may predict no positives, and then it has no precision.
    """
    ax = _unit_square(ax, title, "recall", "precision")
    named = {"": curves} if isinstance(curves, PrCurve) else curves
    for (name, curve), style in zip(named.items(), cycle(SERIES)):
        recall, precision = (
            np.append(0, curve.recall),
            np.append(curve.precision[0], curve.precision),
        )
        ax.step(recall, precision, where="pre", label=name, **style)
        if curve is curves:
            _shade(ax, recall, precision, color=style["color"], step="pre")
        if threshold is not None and threshold <= curve.thresholds[0]:
            _mark(ax, curve.recall, curve.precision, curve.thresholds, threshold)
    # The last point predicts every case positive, so its precision is the prevalence.
    prevalence, *others = {float(curve.precision[-1]) for curve in named.values()}
    if not others:
        ax.plot([0, 1], [prevalence, prevalence], **REFERENCE)
        label_at(ax, 0.04, prevalence, "chance", MUTED, offset=(1, 1 if prevalence < 0.8 else -3))
    if any(named):
        ax.legend(loc="best", borderaxespad=0.2)
    return ax


def _unit_square(ax: Axes | None, title: str | None, across: str, up: str) -> Axes:
    ax = axes(ax, title, height=4.2)
    ax.set(xlabel=across, ylabel=up, xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
    return ax


def _shade(ax: Axes, x: Floats, y: Floats, **look: Any) -> None:
    """matplotlib drops a line's invisible detail but not an area's, so keep a corner a pixel."""
    _, corners = np.unique(np.round(np.column_stack([x, y]) * 400), axis=0, return_index=True)
    kept = np.union1d(corners, [len(x) - 1])
    ax.fill_between(x[kept], y[kept], alpha=0.08, linewidth=0, **look)


def _mark(ax: Axes, x: Floats, y: Floats, thresholds: Floats, threshold: float) -> None:
    """Mark the point that makes the same predictions as ``threshold``."""
    point = np.argmax(thresholds <= threshold)
    ax.plot(x[point], y[point], "o", color=INK, markersize=9, markeredgecolor="white", zorder=4)
