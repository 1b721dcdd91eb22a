"""Explorers for the chapter on cross-validation."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

from lib.explorers import Slider, explorer
from lib.inputs import Floats
from lib.metrics import mse
from lib.models import KnnRegressor
from lib.plots.estimates import plot_estimates
from lib.plots.style import MUTED, TEST
from lib.splits import k_fold
from lib.validation import cross_validate
from lib.worlds import NoisyCurve

WORLD = NoisyCurve(lambda x: np.sin(2 * np.pi * x), noise=0.4, low=0, high=1)
NEIGHBOURS = 4
COLORS = [MUTED, TEST]


@cache
def data_sets(n: int, repeats: int = 400) -> tuple[Floats, Floats, float]:
    """Inputs and targets with one data set in each row, and k-NN's mean generalization error."""
    rng = np.random.default_rng(0)
    samples = [WORLD.sample(n, rng) for _ in range(repeats)]
    errors = [WORLD.error(KnnRegressor(NEIGHBOURS).fit(X, y)) for X, y in samples]
    x, y = np.array([(X[:, 0], y) for X, y in samples]).swapaxes(0, 1)
    return x, y, float(np.mean(errors))


def fold_errors(x: Floats, y: Floats, k: int) -> Floats:
    """k-NN's MSE on each fold of every data set at once, which keeps a slider responsive."""
    errors = []
    for train, test in k_fold(x.shape[1], k, shuffle=False):
        distances = np.abs(x[:, test, None] - x[:, None, train])
        nearest = np.argpartition(distances, NEIGHBOURS - 1)[..., :NEIGHBOURS]
        predicted = np.take_along_axis(y[:, None, train], nearest, axis=2).mean(axis=2)
        errors.append(np.mean((predicted - y[:, test]) ** 2, axis=1))
    return np.column_stack(errors)


@explorer(
    "The distributions of one fold's error and of the mean of K folds, beside the expected "
    "generalization error. With two folds both are too high. With more, one fold grows noisier "
    "and the mean does not.",
    height=3.0,
    k=Slider("Folds K", [2, 3, 5, 10, 15, 30]),
    n=Slider("Cases n", [30, 60, 120]),
)
def choose_k(figure: Figure, k: int, n: int) -> str:
    x, y, truth = data_sets(n)
    errors = fold_errors(x, y, k)
    one, mean = errors[:, 0], errors.mean(axis=1)
    plot_estimates(
        {"one fold": one, "mean of\nK folds": mean},
        truth,
        xlabel="estimated mean squared error",
        truth_label=r"$\bar{E}_\mathrm{new}$",
        colors=COLORS,
        xlim=(0, 0.9),
        title="More folds reduce the bias; more cases reduce the variance",
        ax=figure.subplots(),
    )
    return (
        f"Each of the {k} models trains on {n - n // k} of {n} cases. The estimate averages "
        f"{mean.mean():.3f} against a true value of {truth:.3f}, with standard deviation "
        f"{mean.std():.3f}. One fold alone has {one.std():.3f}."
    )


def grouped_cases(
    groups: int, size: int, likeness: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Five features, and a target that is the first plus noise. Each group's rows are adjacent.

    ``likeness`` is the correlation within a group, of every feature and of the noise.
    """
    common = np.repeat(rng.normal(size=(groups, 6)), size, axis=0)
    values = np.sqrt(likeness) * common + np.sqrt(1 - likeness) * rng.normal(size=common.shape)
    return values[:, :5], values[:, 0] + values[:, 5]


@cache
def grouped_estimates(size: int, likeness: float) -> Floats:
    """For each of 80 data sets of 30 groups: the estimates by row and by group, and the truth."""
    rng, model = np.random.default_rng(0), KnnRegressor(3)
    groups = np.repeat(np.arange(30), size)
    splits = [k_fold(len(groups), 5, rng=rng, groups=unit) for unit in (None, groups)]
    results = []
    for _ in range(80):
        X, y = grouped_cases(30, size, likeness, rng)
        X_new, y_new = grouped_cases(500, 1, likeness, rng)
        estimates = [cross_validate(model, X, y, folds, mse).mean for folds in splits]
        results.append([*estimates, mse(y_new, model.fit(X, y).predict(X_new))])
    return np.array(results)


@explorer(
    "Estimates from splitting by row and by group, beside the generalization error on new "
    "groups. As the correlation within a group grows, the estimate by row falls far below it.",
    height=3.0,
    likeness=Slider("Correlation within a group", [0, 0.25, 0.5, 0.75, 0.95], start=0.75),
    size=Slider("Rows per group", [2, 4, 8], start=4),
)
def leak_through_groups(figure: Figure, likeness: float, size: int) -> str:
    by_row, by_group, truth = grouped_estimates(size, likeness).T
    plot_estimates(
        {"split by row": by_row, "split by group": by_group},
        truth.mean(),
        xlabel="estimated mean squared error",
        truth_label="truth on new groups",
        colors=COLORS,
        xlim=(0, 4),
        title="Correlation within groups makes a split by row optimistic",
        ax=figure.subplots(),
    )
    return (
        f"The generalization error on new groups is {truth.mean():.2f}. Splitting by row "
        f"estimates {by_row.mean():.2f} on average, and splitting by group {by_group.mean():.2f}."
    )
