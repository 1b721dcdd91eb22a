"""Chapter 12's explorers: what miscalibration does to the metrics, and to decisions."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import expit, logit, ndtr

from lib import metrics
from lib.explorers import Choice, Slider, explorer
from lib.inputs import Floats, Integers
from lib.plots.calibration import plot_costs, plot_reliability
from lib.plots.curves import plot_roc
from lib.plots.narrow import when_narrow
from lib.plots.style import panels, subtitle
from lib.worlds import TwoGaussians

WORLD = TwoGaussians(1.5, prevalence=0.3)
BENDS = {"calibrated": (1, 0), "overconfident": (3, 0), "too high": (1, 1.5)}
# Even steps of log-odds, because an overconfident model's best threshold can be very near 0.
THRESHOLDS = expit(np.linspace(-11, 6, 171))
TICKS = [0.0001, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99]


def _set_ticks(ax: Axes, ticks: list[float]) -> None:
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])


@cache
def _cases() -> tuple[Integers, Floats]:
    X, y = WORLD.sample(20_000, rng=0)
    return y, WORLD.probability(X)


def _relative_cost(thresholds: Floats, cost_fn: float, stretch: float, shift: float) -> Floats:
    """The exact cost in the world, over that of the cheaper constant prediction."""
    d, prevalence = WORLD.d, WORLD.prevalence
    true_log_odds = (logit(thresholds) - shift) / stretch
    x = (true_log_odds - logit(prevalence)) / d + d / 2
    cost = (1 - prevalence) * ndtr(-x) + cost_fn * prevalence * ndtr(x - d)
    return np.asarray(cost / min(cost_fn * prevalence, 1 - prevalence))


@explorer(
    "Stretching or shifting the log-odds changes the reliability curve, but not the ROC curve.",
    stretch=Slider("Stretch a", [0.25, 0.5, 1.0, 2.0, 4.0], start=2.0),
    shift=Slider("Shift b", [-2, -1, 0, 1, 2], start=0),
)
def bend_the_probabilities(figure: Figure, stretch: float, shift: float) -> str:
    """The true probabilities of a world, with their log-odds stretched and shifted."""
    y, truth = _cases()
    p = expit(stretch * logit(truth) + shift)
    left, right = panels(2, "Calibration changes, and the order does not", figure=figure)
    plot_reliability(metrics.reliability_curve(y, p, strategy="quantile"), ax=left)
    plot_roc(metrics.roc_curve(y, p), ax=right)
    subtitle(left, "Reliability diagram")
    subtitle(right, "ROC curve")
    return (
        f"The ECE is {metrics.calibration_error(y, p):.3f}, the Brier score "
        f"{metrics.brier(y, p):.3f} and the log loss {metrics.log_loss(y, p):.3f}. "
        f"AUC is {metrics.roc_auc(y, p):.3f}."
    )


@explorer(
    "For calibrated probabilities, the cost is lowest at the threshold τ* from the formula.",
    height=3.9,
    cost_fn=Slider("Cost of a false negative", [0.25, 0.5, 1.0, 2.0, 4.0, 9.0, 19.0], start=4.0),
    model=Choice("Probabilities", BENDS),
)
def price_the_mistakes(figure: Figure, cost_fn: float, model: str) -> str:
    """Cost at every threshold, relative to the cost of the cheaper constant prediction."""
    implied = metrics.cost_threshold(cost_fp=1, cost_fn=cost_fn)
    stretch, shift = BENDS[model]
    # The cost is lowest at the output of a case whose true probability is τ*.
    best = expit(stretch * logit(implied) + shift)
    thresholds = np.unique([*THRESHOLDS, implied, best])
    costs = _relative_cost(thresholds, cost_fn, stretch, shift)
    ax = plot_costs(
        thresholds,
        {model: costs},
        implied=implied,
        no_model=1,
        title="The formula for τ* needs calibrated probabilities",
        ax=figure.subplots(),
        xscale="logit",
        xlim=(THRESHOLDS[0], THRESHOLDS[-1]),
        ylim=(0, 2),
        ylabel="cost, relative to no model",
    )
    _set_ticks(ax, TICKS)
    when_narrow(ax, lambda ax: _set_ticks(ax, [tick for tick in TICKS if tick != 0.001]))
    ax.set_xticks([], minor=True)
    ax.set_xlabel("threshold τ (log-odds scale)")
    return (
        f"At τ* = {implied:.2g} the cost is {costs[thresholds == implied].item():.2f} times that "
        f"of no model. The lowest relative cost is {costs.min():.2f}, at τ = {best:.2g}."
    )
