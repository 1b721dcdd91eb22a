"""The distributions of several estimates, beside the true value that they estimate."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.stats import gaussian_kde

from lib.inputs import Floats, as_numbers
from lib.plots.narrow import when_narrow
from lib.plots.style import INK, MUTED, SERIES, TRUTH, axes

KEY = "dot: mean\nbar: middle 90%"


def plot_estimates(
    estimates: Mapping[str, ArrayLike],
    truth: float | Sequence[float],
    *,
    xlabel: str = "estimated error",
    truth_label: str = "truth",
    colors: Sequence[str] | None = None,
    xlim: tuple[float, float] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A row for each named estimate: its distribution, its mean (a dot) and its middle 90% (a bar).

    ``truth`` is one value for all the rows, or one for each.
    """
    estimates = dict(estimates)  # a data frame's own length is that of a column
    ax = axes(ax, title, height=1.45 + 0.62 * len(estimates))
    rows = -np.arange(len(estimates))
    colors = colors or [SERIES[0]["color"]] * len(estimates)
    for y, color, (name, given) in zip(rows, colors, estimates.items(), strict=True):
        values = as_numbers(given, name)
        x, height = _outline(values)
        ax.fill_between(x, y, y + 0.68 * height, color=color, alpha=0.3, linewidth=0)
        ax.plot(np.quantile(values, [0.05, 0.95]), [y, y], color=color, solid_capstyle="butt")
        ax.plot(values.mean(), y, "o", color=color, markeredgecolor="white", ms=8, zorder=4)
    truths = np.broadcast_to(truth, rows.shape)
    ax.vlines(truths, rows - 0.2, rows + 0.8, color=TRUTH, linewidth=1.4, zorder=3)
    ax.text(truths[0], 0.83, truth_label, color=INK, fontsize=10, ha="center", va="bottom")
    ax.set_yticks(rows + 0.2, list(estimates))
    ax.set(xlabel=xlabel, xlim=xlim, ylim=(rows[-1] - 0.3, 1.2))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    left, right = ax.get_xlim()
    edge, side = (0.01, "left") if truths[0] > left + 0.62 * (right - left) else (1, "right")
    ax.text(edge, 1, KEY, color=MUTED, fontsize=9, ha=side, va="top", transform=ax.transAxes)
    when_narrow(ax, _lift_key)
    return ax


def _lift_key(ax: Axes) -> None:
    """Beside the truth's label there is no room, so the key takes a line above it."""
    for text in ax.texts:
        if text.get_text() == KEY:
            text.set(text=KEY.replace("\n", ", "), x=1, ha="right", va="bottom")


def _outline(values: Floats) -> tuple[Floats, Floats]:
    """A smoothed density with its peak at 1, kept within the values that occurred."""
    if np.ptp(values) == 0:
        return values[:1], np.zeros(1)
    low, high = np.quantile(values, [0.001, 0.999])
    x = np.linspace(low, high, 80)
    density = gaussian_kde(values)(x)
    return x, density / density.max()
