"""Candidates' validation scores and true accuracies, and the loops of nested cross-validation."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lib.inputs import Integers
from lib.plots.narrow import when_narrow
from lib.plots.splits import plot_splits
from lib.plots.style import INK, TEST, TRUTH, VALIDATION, axes, label_at, panels, subtitle
from lib.splits._sequence import Split
from lib.validation import Estimate


def plot_candidates(
    scores: ArrayLike,
    truths: ArrayLike,
    *,
    ylim: tuple[float, float],
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each candidate's validation score and true accuracy, with the selected one marked."""
    ax = axes(ax, title)
    measured, true = np.broadcast_arrays(scores, truths)
    x, best = np.arange(1, len(measured) + 1), int(np.argmax(measured))
    ax.plot(x, measured, "o", color=VALIDATION, markersize=4.5, label="validation score")
    ax.plot(x, true, color=TRUTH, linewidth=1.4, label="true accuracy")
    ax.vlines(x[best], true[best], measured[best], color=INK, linestyle="--", linewidth=1.2)
    ax.plot(x[best], measured[best], "*", color=VALIDATION, markeredgecolor=INK, markersize=14)
    side = "right" if best >= 0.95 * len(x) else "center"
    label_at(ax, x[best], measured[best], "selected", offset=(0, 8), ha=side)
    ax.set(xlabel="candidate", ylabel="accuracy", ylim=ylim)
    ax.legend(loc="lower right", ncols=2)
    return ax


def plot_double_loop(
    outer: Sequence[Split],
    inner: Callable[[Integers], Sequence[Split]],
    result: Estimate,
    *,
    title: str,
) -> list[Axes]:
    """The inner splits of the first outer split, then all outer splits with what each returned."""
    rows, test = outer[0]
    inside = [(rows[train], rows[validation], rows[:0]) for train, validation in inner(rows)]
    heights = [len(inside), len(outer)]
    top, bottom = panels(1, title, rows=2, height=4.9, height_ratios=heights, sharex=True)

    plot_splits(inside, names=[f"inner {i + 1}" for i in range(len(inside))], xlabel="", ax=top)
    subtitle(top, f"The inner loop of outer split 1 returns a setting: {result.chosen[0]}")
    middle = (float(test.mean()), (len(inside) - 1) / 2)
    label_at(top, *middle, "test rows,\nunseen", TEST, offset=(0, 0), backgroundcolor="white")

    plot_splits(outer, names=[f"outer {i + 1}" for i in range(len(outer))], legend=False, ax=bottom)
    subtitle(bottom, f"The outer loop returns an estimate: the mean score, {result.mean:.3f}")
    right = bottom.get_xlim()[1]
    for y, (setting, score) in enumerate(zip(result.chosen, result.scores, strict=True)):
        text = f"setting {setting} scores {score:.3f}"
        label_at(bottom, right, y, text, offset=(8, 0), annotation_clip=False)
    when_narrow(top, _turn_note)
    when_narrow(bottom, _break_scores)
    return [top, bottom]


def _turn_note(ax: Axes) -> None:
    ax.texts[0].set(text=ax.texts[0].get_text().replace("\n", " "), rotation=90)


def _break_scores(ax: Axes) -> None:
    for text in ax.texts:
        text.set(text=text.get_text().replace(" scores", "\nscores"), linespacing=1)
