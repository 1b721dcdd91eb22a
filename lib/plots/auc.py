"""Pictures that explain AUC on a few cases, and in a world where it is known exactly."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike
from scipy.stats import norm

from lib.inputs import Label, as_numbers
from lib.metrics import roc_curve
from lib.metrics._classes import sorted_scores_by_class
from lib.plots.style import NEGATIVE, POSITIVE, SERIES, THRESHOLD, TRUTH, axes, label_at
from lib.worlds import TwoGaussians

MOST_CASES = 50


def label_thresholds(
    ax: Axes, x: ArrayLike, y: ArrayLike, thresholds: ArrayLike, *, side: int
) -> None:
    """Mark each point of a short curve, with its threshold to the left (−1) or the right (1)."""
    across, up = as_numbers(x, "x"), as_numbers(y, "y")
    ax.plot(across, up, "o", color=SERIES[0]["color"], markersize=5)
    for at_x, at_y, threshold in zip(across, up, np.ravel(thresholds), strict=True):
        text = "−∞" if threshold == -np.inf else f"{threshold:g}"
        label_at(ax, at_x, at_y, text, offset=(4 * side, 2), fontsize=9)
    ax.set(xlim=(-0.08 + 0.05 * side, 1.08 + 0.05 * side), ylim=(-0.04, 1.1))


def plot_pairs(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Label | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Every positive against every negative, for up to 50 cases, under the ROC curve.

    A cell holds 1 if its positive has the higher score, ½ for a tie and 0 otherwise.
    """
    positives, negatives = (s[::-1] for s in sorted_scores_by_class(y_true, scores, positive))
    if len(positives) + len(negatives) > MOST_CASES:
        raise ValueError(
            f"plot_pairs can show at most {MOST_CASES} cases; plot_roc shows any number"
        )
    wins = (np.sign(positives[:, None] - negatives) + 1) / 2
    ax = axes(ax, title, height=3.8)
    shades = LinearSegmentedColormap.from_list("wins", ["#F7F7F9", "#C9C4E3"])
    ax.pcolormesh(wins, cmap=shades, vmin=0, vmax=1, edgecolors="white", linewidth=2)
    for (row, column), win in np.ndenumerate(wins):
        text, offset = ("½", (8, -4)) if win == 0.5 else (f"{win:.0f}", (0, 0))
        label_at(ax, column + 0.5, row + 0.5, text, offset=offset, fontsize=12)
    curve = roc_curve(y_true, scores, positive=positive)
    across, up = curve.fpr * len(negatives), curve.tpr * len(positives)
    ax.plot(across, up, linewidth=3, clip_on=False, zorder=3, **SERIES[0])
    ax.set_xticks(np.arange(len(negatives)) + 0.5, [f"{score:g}" for score in negatives])
    ax.set_yticks(np.arange(len(positives)) + 0.5, [f"{score:g}" for score in positives])
    ax.set_xlabel("score of the negative", color=NEGATIVE)
    ax.set_ylabel("score of the positive", color=POSITIVE)
    return ax


def plot_auc_by_separation(
    separations: ArrayLike,
    measured: ArrayLike,
    exact: ArrayLike,
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The exact AUC at each separation, and a row of ``measured`` values around each."""
    d, samples = (
        as_numbers(separations, "separations"),
        as_numbers(measured, "measured", table=True),
    )
    ax = axes(ax, title, height=3.3)
    dots = {"color": SERIES[1]["color"], "markersize": 3.5, "alpha": 0.45, "markeredgewidth": 0}
    ax.plot(np.repeat(d, samples.size // len(d)), samples.ravel(), "o", label="one sample", **dots)
    ax.plot(d, as_numbers(exact, "exact"), color=TRUTH, label="exact: Φ(d/√2)")
    ax.set(xlabel="separation d (standard deviations)", ylabel="AUC")
    ax.legend(loc="lower right", markerscale=1.6)
    return ax


def plot_two_gaussians(
    world: TwoGaussians, threshold: float, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Each class's scores, with its proportion as the area. Predicted positives are shaded."""
    ax = axes(ax, title, height=2.4)
    scores = np.linspace(-3, 6, 181)
    above = np.linspace(threshold, 6, 60)
    for name, mean, weight, color, line in (
        ("negatives", 0, 1 - world.prevalence, NEGATIVE, "--"),
        ("positives", world.d, world.prevalence, POSITIVE, "-"),
    ):
        ax.plot(scores, weight * norm.pdf(scores, mean), line, color=color, label=name)
        ax.fill_between(above, weight * norm.pdf(above, mean), color=color, alpha=0.25, lw=0)
    ax.axvline(threshold, **THRESHOLD)
    label_at(ax, threshold, 0.45, "τ", offset=(4, 0), fontsize=12)
    ax.set(xlabel="score", ylabel="density", xlim=(-3, 6), ylim=(0, 0.5))
    ax.legend(loc="upper right", borderaxespad=0, handlelength=1.5)
    return ax
