"""Explorers for the chapter on regression metrics."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.explorers import Slider, explorer
from lib.metrics import mae, rmse
from lib.plots.lines import plot_lines
from lib.plots.style import INK, MUTED, SERIES, THRESHOLD, TRUTH, label_at, panels

SKEWED = np.array([12, 14, 16, 28, 50])  # median 16, mean 24
STRENGTHS = np.array([14, 19, 25, 29, 34, 40, 44, 51, 55, 61])
MISSES = {
    "model A": np.array([1, -2, 1, 2, -2, -1, 2, -1, 1, -2]),
    "model B": np.array([-4, 4, -5, -4, 6, 5, -4, 4, -5, 4]),
}
OUTLIER = 4
SHIFTS = np.arange(0, 41, 2)


@explorer(
    "The MAE of a constant prediction is lowest at the median, and the RMSE at the mean.",
    height=3.4,
    constant=Slider("Prediction for every case (MPa)", range(8, 41, 2), start=32),
)
def best_constant(figure: Figure, constant: int) -> str:
    """Five strengths, all predicted by one number."""
    cases, errors = panels(2, "RMSE and MAE are lowest at different constants", figure=figure)
    numbers, predicted = np.arange(1, 6), np.full(5, constant)
    cases.vlines(numbers, SKEWED, constant, color=MUTED)
    cases.axhline(constant, **THRESHOLD)
    cases.plot(numbers, SKEWED, "o", color=TRUTH)
    cases.set(xlabel="case", ylabel="strength (MPa)", xticks=numbers, ylim=(0, 55))

    grid = np.arange(8, 40.5, 0.5)
    metrics = {"RMSE": rmse, "MAE": mae}
    curves = {name: [f(SKEWED, np.full(5, c)) for c in grid] for name, f in metrics.items()}
    plot_lines(grid, curves, xlabel="prediction (MPa)", ylabel="error (MPa)", ax=errors)
    _mark(errors, constant, [rmse(SKEWED, predicted), mae(SKEWED, predicted)])
    errors.legend(loc="lower right")
    errors.set_ylim(5, 23)
    return (
        f"Predicting {constant} gives RMSE {rmse(SKEWED, predicted):.2f} "
        f"and MAE {mae(SKEWED, predicted):.2f}. "
        f"Cases above the line: {np.sum(constant < SKEWED)}. Below it: {np.sum(constant > SKEWED)}."
    )


@explorer(
    "As one true value moves away, the order of two models reverses by RMSE, but not by MAE.",
    height=5.2,
    shift=Slider("Shift (MPa)", SHIFTS, start=26),
)
def drag_outlier(figure: Figure, shift: int) -> str:
    """Ten strengths and two fixed models. One recorded strength moves."""
    figure.suptitle("One outlier reverses the order by RMSE, but not by MAE", x=0.01, ha="left")
    ax = figure.subplot_mosaic([["cases", "cases"], ["RMSE", "MAE"]])
    numbers = np.arange(1, len(STRENGTHS) + 1)
    moved = STRENGTHS + SHIFTS[:, None] * (numbers == OUTLIER + 1)
    true = moved[shift == SHIFTS][0]
    models = {name: STRENGTHS + misses for name, misses in MISSES.items()}

    ax["cases"].vlines(OUTLIER + 1, STRENGTHS[OUTLIER], true[OUTLIER], color=MUTED, linestyle=":")
    ax["cases"].plot(numbers, true, "o", color=TRUTH, label="true value")
    for (name, predicted), style, side, marker in zip(
        models.items(), SERIES, (-1, 1), "sD", strict=False
    ):
        ax["cases"].plot(numbers + 0.16 * side, predicted, marker, color=style["color"], label=name)
    label_at(ax["cases"], OUTLIER + 1, true[OUTLIER], "outlier", INK, offset=(-2, 6))
    ax["cases"].set(xlabel="case", ylabel="strength (MPa)", xticks=numbers, ylim=(0, 90))
    ax["cases"].legend(loc="upper left", borderaxespad=0)

    readings = []
    for label, metric in {"RMSE": rmse, "MAE": mae}.items():
        curves = {name: [metric(y, guess) for y in moved] for name, guess in models.items()}
        plot_lines(SHIFTS, curves, xlabel="shift (MPa)", ylabel=f"{label} (MPa)", ax=ax[label])
        a, b = (metric(true, predicted) for predicted in models.values())
        _mark(ax[label], shift, [a, b])
        readings.append(
            f"{label} is {a:.1f} for A and {b:.1f} for B, so {'A' if a < b else 'B'} is better."
        )
    return " ".join(readings)


def _mark(ax: Axes, x: float, heights: list[float]) -> None:
    for height, style in zip(heights, SERIES, strict=False):
        ax.plot(x, height, "o", color=style["color"], markersize=8, markeredgecolor="white")
