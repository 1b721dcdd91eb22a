"""Explorers for the chapter on precision and recall."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

from lib.explorers import Slider, explorer
from lib.explorers.confusion import population
from lib.metrics import BinaryCounts, binary_counts, decide, pr_curve
from lib.plots.lines import plot_bars, plot_lines
from lib.plots.style import INK, NEGATIVE, POSITIVE, SERIES, THRESHOLD, panels

THRESHOLDS = np.arange(2, 97, 2) / 100


@cache
def _counts_at(threshold: float) -> BinaryCounts:
    y, scores = population(0.2, n=10_000)
    return binary_counts(y, decide(scores, threshold))


@cache
def _best_f_score(beta: float) -> tuple[float, float]:
    """The best threshold and its F-score, among all thresholds and not only those drawn."""
    curve = pr_curve(*population(0.2, n=10_000))
    weight = beta**2
    f = (1 + weight) * curve.precision * curve.recall / (weight * curve.precision + curve.recall)
    return float(curve.thresholds[f.argmax()]), float(f.max())


@explorer(
    "Precision rises and recall falls with the threshold. The F-score lies between them, "
    "and its peak moves to lower thresholds as beta grows.",
    threshold=Slider("Threshold τ", np.arange(1, 10) / 10, start=0.5),
    beta=Slider("β", [0.25, 0.5, 1, 2, 4], start=1),
)
def weigh_the_mistakes(figure: Figure, threshold: float, beta: float) -> str:
    sweep, now = [_counts_at(t) for t in THRESHOLDS], _counts_at(threshold)
    f_scores = [counts.f_beta(beta) for counts in sweep]
    lines = {"precision": [c.precision for c in sweep], "recall": [c.recall for c in sweep]}
    ax = plot_lines(
        THRESHOLDS,
        lines | {"Fβ": f_scores},
        looks=[*SERIES[:2], {"color": SERIES[2]["color"], "linewidth": 3.5}],
        title="The larger β is, the lower the best threshold",
        ax=figure.subplots(),
        xlim=(0, 1),
        ylim=(0, 1.17),
        xlabel="threshold τ",
        ylabel="value",
    )
    ax.axvline(threshold, **THRESHOLD)
    best, best_f = _best_f_score(beta)
    ax.plot(best, best_f, "*", color=INK, markersize=13, label="best Fβ")
    ax.legend(loc="upper center", ncols=4, frameon=True, edgecolor="none", framealpha=1)
    return (
        f"At τ = {threshold:g}, precision is {now.precision:.2f}, recall {now.recall:.2f} and "
        f"Fβ {now.f_beta(beta):.2f}. For β = {beta:g} the best is {best_f:.2f}, "
        f"at τ = {best:.2f}."
    )


def _screening(prevalence: float, specificity: float) -> BinaryCounts:
    """What a test with recall 0.9 does to 100,000 people."""
    ill = round(100_000 * prevalence)
    tp, tn = round(0.9 * ill), round(specificity * (100_000 - ill))
    return BinaryCounts(tp=tp, fp=100_000 - ill - tn, fn=ill - tp, tn=tn)


@explorer(
    "Precision falls towards zero as a disease becomes rare, while recall stays at 0.9. "
    "With a higher specificity, it falls at a lower prevalence.",
    height=3.4,
    prevalence=Slider(
        "Prevalence", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5], start=0.1, text="{:.1%}"
    ),
    specificity=Slider("Specificity", [0.8, 0.9, 0.99, 0.999], start=0.9),
)
def screen_for_a_disease(figure: Figure, prevalence: float, specificity: float) -> str:
    grid = np.geomspace(0.001, 0.5, 60)
    sweep, now = [_screening(p, specificity) for p in grid], _screening(prevalence, specificity)
    title = "Precision depends on the prevalence, and recall does not"
    left, right = panels(2, title, figure=figure, width_ratios=[3, 2])
    lines = {"precision": [c.precision for c in sweep], "recall": [0.9] * len(grid)}
    xlabel = "prevalence (log scale)"
    plot_lines(grid, lines, ax=left, xscale="log", ylim=(0, 1.05), xlabel=xlabel, ylabel="value")
    left.legend(loc="lower right")
    left.plot(prevalence, now.precision, "o", color=INK, markersize=8, clip_on=False)
    bars = {"ill (TP)": now.precision, "healthy (FP)": now.false_discovery_rate}
    xlabel = "proportion of positive results"
    plot_bars(bars, colors=[POSITIVE, NEGATIVE], xlim=(0, 1), xlabel=xlabel, ax=right)
    return (
        f"Of 100,000 people, {now.tp:,} are true positives and {now.fp:,} are false positives. "
        f"Precision is {now.precision:.3f} and recall is {now.recall:.2f}."
    )
