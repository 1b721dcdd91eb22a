"""Explorers for the chapter on hold-out."""

from copy import deepcopy
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from sklearn.neural_network import MLPClassifier

from lib.explorers import Slider, explorer
from lib.explorers.sine_world import WORLD
from lib.inputs import Floats
from lib.metrics import misclassification_rate, mse
from lib.models import KnnRegressor
from lib.plots.style import MUTED, REFERENCE, TEST, THRESHOLD, label_at, panels
from lib.plots.training import plot_decisions, plot_epochs
from lib.worlds import CurvedBoundary

EPOCHS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 65, 80, 100, 125, 150, 200, 250, 300]
WAVE = CurvedBoundary(noise=0.15)
ROWS = 60


@cache
def _training_run() -> tuple[dict[int, MLPClassifier], dict[str, list[float]]]:
    """One network as it stood after each of the EPOCHS, and its errors there."""
    (X, y), (X_valid, y_valid) = WAVE.sample(120, rng=0), WAVE.sample(120, rng=1)
    network = MLPClassifier((32, 32), "tanh", alpha=0, learning_rate_init=0.02, random_state=0)
    saved = {}
    for epoch in range(1, EPOCHS[-1] + 1):
        network.partial_fit(X, y, classes=[0, 1])
        if epoch in EPOCHS:
            saved[epoch] = deepcopy(network)
    return saved, {
        "training": [misclassification_rate(y, m.predict(X)) for m in saved.values()],
        "validation": [misclassification_rate(y_valid, m.predict(X_valid)) for m in saved.values()],
        "generalization": [WAVE.error(m) for m in saved.values()],
    }


@explorer(
    "A network's decisions beside its errors. With more epochs the boundary first bends towards "
    "the true one, then encloses flipped labels while the generalization error rises.",
    height=3.5,
    epoch=Slider("Stop after epoch", EPOCHS, start=80),
)
def stop_the_training(figure: Figure, epoch: int) -> str:
    saved, errors = _training_run()
    left, right = panels(2, "With too many epochs, the network overfits", figure=figure)
    plot_decisions(saved[epoch], WAVE, *WAVE.sample(120, rng=0), name="training cases", ax=left)
    plot_epochs(EPOCHS, errors, WAVE.bayes_error, ax=right)
    right.axvline(epoch, ymin=0.34 if epoch <= 30 else 0, **THRESHOLD)  # above the legend
    training, validation, true = (line[EPOCHS.index(epoch)] for line in errors.values())
    return (
        f"After epoch {epoch} the training error is {training:.2f}, the validation error "
        f"{validation:.2f} and the generalization error {true:.2f}. The Bayes error is 0.15."
    )


@cache
def _studies(test_rows: int) -> Floats:
    """The generalization and test errors in 300 studies. Every size uses the same data sets."""
    results = []
    for study in range(300):
        X, y = WORLD.sample(ROWS, rng=study)
        model = KnnRegressor(3).fit(X[test_rows:], y[test_rows:])
        results.append((WORLD.error(model), mse(y[:test_rows], model.predict(X[:test_rows]))))
    return np.array(results).T


@explorer(
    "Test error against generalization error in 300 studies. A small test set gives noisy "
    "estimates, and a large one makes the models themselves worse.",
    share=Slider("Test set size", [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8], start=0.2, text="{:.0%}"),
)
def share_out_the_rows(figure: Figure, share: float) -> str:
    test_rows = round(share * ROWS)
    true, estimated = _studies(test_rows)
    ax = figure.subplots()
    ax.plot(true, estimated, "o", color=TEST, markersize=3.5, markeredgewidth=0, alpha=0.6)
    ax.axline((0, 0), slope=1, **REFERENCE)
    label_at(ax, 0.44, 0.44, "a perfect estimate", MUTED, offset=(-8, 4))
    ax.set(xlim=(0, 0.5), ylim=(0, 0.5), title="More test rows leave fewer to train a good model")
    ax.set(xlabel="generalization error (MSE)", ylabel="test error (MSE)")
    difference = np.sqrt(mse(true, estimated))
    return (
        f"With {ROWS - test_rows} rows to train and {test_rows} to test, the generalization "
        f"error averages {true.mean():.3f}. The test error differs from it by {difference:.3f} "
        "(root mean square)."
    )
