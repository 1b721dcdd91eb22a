"""Explorers for bias and variance."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

from lib.explorers import Slider, explorer
from lib.explorers.sine_world import CANDIDATES, SIZES, WORLD
from lib.generalization import BiasVariance, bias_variance
from lib.plots.bias_variance import plot_terms
from lib.plots.fits import plot_many_fits
from lib.plots.lines import plot_bars
from lib.plots.style import BIAS, NOISE, THRESHOLD, TRUTH, VARIANCE, label_at, panels

__all__ = ["shrink_the_mean", "watch_many_fits"]

FACTORS = np.linspace(0, 1, 11)


@explorer(
    "Shrinking a mean adds bias and reduces variance. The best factor is always below 1.",
    factor=Slider("Factor c", FACTORS, start=0.8, text="{:.1f}"),
    mean=Slider("True mean", [0.5, 1, 2], start=1),
)
def shrink_the_mean(figure: Figure, factor: float, mean: float) -> str:
    """Estimates c × (a mean of four readings with variance 4), and their two terms."""
    left, right = panels(2, "A little bias can remove a lot of variance", figure=figure)
    estimates = factor * np.random.default_rng(0).normal(mean, 2, size=(80, 4)).mean(axis=1)
    left.plot(estimates, np.arange(1, 81), "o", color=VARIANCE, markersize=4)
    left.axvline(mean, ymin=0.09, ymax=0.9, color=TRUTH, linewidth=1.4)
    left.plot(factor * mean, -4, "D", color=BIAS)
    label_at(left, mean, 84, "truth", offset=(0, 2))
    label_at(left, factor * mean, -4, "expectation", BIAS, offset=(7, 0))
    left.set(xlabel="estimate", ylabel="study", xlim=(-2.5, 5), ylim=(-9, 93))

    c = np.linspace(0, 1, 51)
    terms = {"bias²": (1 - c) ** 2 * mean**2, "variance": c**2}
    # An axis that is tall enough for the largest mean would flatten the other curves.
    top = max(1.5, 1.05 * mean**2)
    plot_terms(c, terms, ax=right, xlabel="factor $c$", ylabel="mean squared error", ylim=(0, top))
    right.locator_params(axis="y", steps=[1, 2, 5, 10])
    right.yaxis.set_major_formatter("{x:.1f}")
    right.axvline(factor, ymax=0.78, gapcolor="white", **THRESHOLD)
    bias_squared = (1 - factor) ** 2 * mean**2
    return (
        f"With c = {factor:.1f}, bias² {bias_squared:.2f} and variance {factor**2:.2f} add up to "
        f"{bias_squared + factor**2:.2f}. The plain mean has 1.00."
    )


@cache
def _simulation(k: int, n: int) -> BiasVariance:
    return bias_variance(CANDIDATES[k], WORLD, n, repeats=100, rng=0)


@explorer(
    "A large k gives similar fits with high bias. A small k gives low bias and high variance.",
    k=Slider("Neighbours k", CANDIDATES, start=12),
    n=Slider("Training cases", SIZES),
)
def watch_many_fits(figure: Figure, k: int, n: int) -> str:
    """k-NN fitted to many training sets, and the three terms of its error."""
    title = "Bias is the error of the average fit, and variance is how fits differ"
    left, right = panels(2, title, figure=figure, width_ratios=[2, 1])
    result = _simulation(k, n)
    plot_many_fits(result, name="12 of 100 fits", shown=12, ax=left)
    terms = {"bias²": result.bias_squared, "variance": result.variance, "noise": result.noise}
    colors = [BIAS, VARIANCE, NOISE]
    plot_bars(terms, colors=colors, text="{:.3f}", ax=right, xlim=(0, 0.33), xlabel="MSE")
    return (
        f"With k = {k} and {n} cases, bias² {result.bias_squared:.3f}, variance "
        f"{result.variance:.3f} and noise {result.noise:.3f} add up to {result.total:.3f}."
    )
