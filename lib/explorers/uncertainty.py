"""Explorers for the chapter on confidence intervals and hypothesis tests."""

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import binom

from lib.explorers import Choice, Slider, explorer
from lib.inference import Interval, mcnemar, wilson_interval
from lib.inference._levels import z_for
from lib.plots.style import panels, subtitle
from lib.plots.uncertainty import plot_catches, plot_intervals


def wald_interval(successes: int, n: int) -> Interval:
    """The proportion ± 1.96 standard errors. Its coverage is poor, so prefer Wilson's interval."""
    proportion = successes / n
    margin = z_for(0.95) * np.sqrt(proportion * (1 - proportion) / n)
    return Interval(proportion, proportion - margin, proportion + margin, 0.95)


@explorer(
    "Sixty confidence intervals from sixty test sets, around a line at the true accuracy. With few "
    "cases and a high accuracy, many Wald intervals have no width and do not cover the true value. "
    "Most Wilson intervals do.",
    method=Choice("Interval", ["Wald", "Wilson"]),
    n=Slider("Test cases", [30, 50, 100, 300, 1000], start=50),
    truth=Slider("True accuracy", [0.9, 0.95, 0.98, 0.99], start=0.98, text="{:.2f}"),
)
def catch_the_truth(figure: Figure, method: str, n: int, truth: float) -> str:
    interval = wald_interval if method == "Wald" else wilson_interval
    possible = [interval(successes, n) for successes in range(n + 1)]
    coverage = binom.pmf(range(n + 1), n, truth) @ [truth in each for each in possible]
    # Each test set keeps its quantile in every frame, so only the controls change the picture.
    quantiles = np.random.default_rng(0).random(60)
    counts = binom.ppf(quantiles, n, truth).astype(int)
    drawn = [possible[successes] for successes in counts]
    # Widths differ greatly between positions, so the axis follows them. Both methods share it.
    ends = [list(rule(k, n)) for rule in (wald_interval, wilson_interval) for k in set(counts)]
    ylim = np.min(ends) - 0.15 * np.ptp(ends), np.max(ends) + 0.04 * np.ptp(ends)
    title = "The true accuracy is fixed, and the interval varies"
    ax = plot_catches(drawn, truth, title=title, ax=figure.subplots(), ylim=ylim)
    ax.set_ylabel("accuracy (the scale changes)")
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter("{x:.2f}")
    return (
        f"Of these 60 {method} intervals, {sum(truth in each for each in drawn)} cover the true "
        f"accuracy. Over all test sets of {n:,} cases, the coverage is {coverage:.1%}."
    )


@explorer(
    "Two overlapping confidence intervals for accuracy, beside the interval for the difference. "
    "With more mistakes in common, the first two stay the same, and the third narrows until it "
    "excludes zero.",
    height=2.9,
    both=Slider("Cases that both get wrong", np.arange(6) * 0.03, start=0.03, text="{:.0%}"),
    n=Slider("Test cases", [100, 200, 400, 800, 1600], start=200),
)
def pair_the_models(figure: Figure, both: float, n: int) -> str:
    only_a, only_b = round((0.2 - both) * n), round((0.15 - both) * n)
    counts = [only_a, only_b, round(both * n), n - only_a - only_b - round(both * n)]
    a, b = np.repeat([1, 0, 0, 1], counts), np.repeat([0, 1, 0, 1], counts)
    paired = mcnemar(np.ones(n), a, b)
    left, right = panels(
        2,
        "Mistakes in common make the paired interval narrower",
        figure=figure,
        gridspec_kw={"wspace": 0.1},
    )
    separate = {"A": wilson_interval(a.sum(), n), "B": wilson_interval(b.sum(), n)}
    plot_intervals(separate, ax=left, xlabel="accuracy", xlim=(0.69, 0.93))
    plot_intervals(
        {"A − B": paired},
        reference=0,
        ax=right,
        xlabel="difference in accuracy",
        xlim=(-0.08, 0.18),
    )
    subtitle(left, "Each model alone")
    subtitle(right, "Paired difference")
    return f"Only A is right on {only_a} of {n:,} cases, and only B on {only_b}. {paired}."
