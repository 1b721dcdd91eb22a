"""Ranked lists: what each place adds to DCG, and how a metric varies over queries and ties."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lib.inputs import Floats, as_numbers, same_length
from lib.metrics._ties import tie_starts
from lib.plots.style import FAINT, INK, MUTED, POSITIVE, SERIES, THRESHOLD, axes, label_at


def plot_gains(
    relevance: ArrayLike, *, k: int, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """A list in rank order. Each outline is a grade, and its filled part counts towards DCG@k."""
    grades = as_numbers(relevance, "relevance")
    ranks = np.arange(1, len(grades) + 1)
    earned = np.where(ranks <= k, grades / np.log2(ranks + 1), 0)
    ax = axes(ax, title, height=3)
    ax.bar(ranks, grades, 0.75, color="none", edgecolor=MUTED)
    ax.bar(ranks, earned, 0.75, color=POSITIVE)
    for rank, height in zip(ranks[earned > 0], earned[earned > 0], strict=True):
        label_at(ax, rank, height, f"{height:.2f}", offset=(0, 1), fontsize=9)
    _rank_axes(ax, grades, k, "gain")
    return ax


def plot_ties(
    relevance: ArrayLike,
    scores: ArrayLike,
    *,
    k: int,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The grades of a list by falling score, with a box behind each group of equal scores."""
    grades, numbers = as_numbers(relevance, "relevance"), as_numbers(scores, "scores")
    same_length(relevance=grades, scores=numbers)
    order = np.argsort(-numbers, kind="stable")
    starts = tie_starts(numbers[order])
    widths = np.diff(starts, append=len(order)) - 0.16
    ax = axes(ax, title, height=3)
    ax.bar(starts + 0.58, 1.05 * grades.max(), widths, align="edge", color=FAINT)
    ax.bar(np.arange(1, len(order) + 1), grades[order], 0.55, color=POSITIVE)
    _rank_axes(ax, grades, k, "grade")
    return ax


def plot_queries(
    model: ArrayLike,
    baseline: ArrayLike,
    *,
    measure: str,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A model's value for each query, from lowest to highest, joined to that of a random order."""
    values, chance = as_numbers(model, "model"), as_numbers(baseline, "baseline")
    same_length(model=values, baseline=chance)
    order = np.argsort(values, kind="stable")
    places = np.arange(1, len(order) + 1)
    ax = axes(ax, title)
    ax.vlines(places, chance[order], values[order], color=FAINT, linewidth=2, zorder=1)
    ax.plot(places, values[order], "o", color=SERIES[0]["color"], markersize=5, label="model")
    ax.plot(places, chance[order], "x", color=MUTED, markersize=5, label="random order")
    ax.set(xlabel=f"queries, sorted by the model's {measure}", ylabel=measure, ylim=(0, 1.05))
    ax.legend(loc="upper left", ncols=2, handletextpad=0, columnspacing=1, borderaxespad=0)
    return ax


def plot_tie_ranges(
    ranges: Mapping[str, tuple[float, float, float]],
    *,
    measure: str,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """For each named score, a metric's worst, average and best value over the orders of ties."""
    ax = axes(ax, title, height=1.2 + 0.42 * len(ranges))
    color = SERIES[0]["color"]
    for row, (worst, average, best) in enumerate(ranges.values()):
        ax.barh(row, best - worst, 0.4, left=worst, color=color, alpha=0.25)
        ax.plot(average, row, "o", color=color)
        label_at(ax, worst, row, f"{worst:.2f}", INK, offset=(-6, 0))
        label_at(ax, best, row, f"{best:.2f}", INK, offset=(6, 0))
    ax.set_yticks(range(len(ranges)), list(ranges))
    ax.set(xlim=(0, 1.1), ylim=(len(ranges) - 0.5, -0.5))
    ax.set_xlabel(f"{measure}, from the worst tie order to the best (dot: average)")
    return ax


def _rank_axes(ax: Axes, grades: Floats, k: int, height: str) -> None:
    ceiling = 1.22 * max(grades.max(), 1)
    ax.set(xlabel="rank", xticks=range(1, len(grades) + 1), xlim=(0.4, len(grades) + 0.7))
    ax.set(ylabel=height, ylim=(0, ceiling))
    ax.locator_params(axis="y", integer=True)
    if k <= len(grades):
        ax.axvline(k + 0.5, **THRESHOLD)
        label_at(ax, k + 0.5, ceiling, f"k = {k}", offset=(4 if k == 1 else -4, -1))
