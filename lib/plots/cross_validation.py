"""What cross-validation estimates: a point on the learning curve, and not one model's error."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lib.plots.narrow import when_narrow
from lib.plots.style import MUTED, REFERENCE, TEST, TRUTH, axes, label_at


def plot_fold_targets(
    true_errors: Mapping[int, float],
    estimates: Mapping[str, tuple[int, ArrayLike]],
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The expected generalization error by size, and the mean of each ``(size, estimates)``."""
    ax = axes(ax, title)
    label = "expected generalization error"
    ax.plot(list(true_errors), list(true_errors.values()), color=TRUTH, label=label)
    sizes = [size for size, _ in estimates.values()]
    values = np.array([values for _, values in estimates.values()])
    means, margins = values.mean(axis=1), 2 * values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])
    label = "mean estimate ± 2 standard errors"
    ax.errorbar(sizes, means, margins, fmt="o", color=TEST, capsize=3, linewidth=1.4, label=label)
    for name, size, top in zip(estimates, sizes, means + margins, strict=True):
        label_at(ax, size, top, name, TEST, offset=(0, 4))
    ax.set(xlabel="cases used for training", ylabel="mean squared error")
    ax.margins(x=0.08, y=0.15)
    ax.locator_params(axis="x", integer=True)
    ax.legend()
    when_narrow(ax, partial(_last_name_below, x=sizes[-1], y=means[-1] - margins[-1]))
    return ax


def _last_name_below(ax: Axes, x: float, y: float) -> None:
    name = ax.texts[-1]
    name.set_visible(False)
    label_at(ax, x, y, name.get_text(), TEST, offset=(8, -4), ha="right")


def plot_estimate_against_truth(
    truths: ArrayLike, estimates: ArrayLike, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """One dot for each data set: its final model's generalization error, and the estimate."""
    ax = axes(ax, title)
    x, y = np.asarray(truths), np.asarray(estimates)
    ax.scatter(x, y, s=14, color=TEST, alpha=0.5, linewidth=0)
    ends = [x.min(), x.max()]
    ax.plot(ends, ends, color=TRUTH, linewidth=1.4)
    label_at(ax, ends[1], ends[1], "estimate = truth")
    ax.plot(ends, [x.mean()] * 2, **REFERENCE)
    label_at(ax, ends[1], x.mean(), r"$\bar{E}_\mathrm{new}$", MUTED)
    ax.set(
        xlabel=r"generalization error of the final model, $E_\mathrm{new}(\mathcal{T})$",
        ylabel=r"estimate, $E_\mathrm{CV}$",
        xlim=(ends[0] - 0.04 * np.ptp(x), ends[1] + 0.3 * np.ptp(x)),
    )
    return ax
