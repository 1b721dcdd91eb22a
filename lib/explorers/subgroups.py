"""Chapter 14's explorers: the mix of groups in a test set, and a threshold for each group."""

from functools import cache

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib import datasets, metrics, splits
from lib.explorers import Slider, explorer
from lib.inputs import Floats, Labels
from lib.plots.curves import plot_roc
from lib.plots.groups import DOTS, plot_group_rates, plot_mixes
from lib.plots.style import SERIES, axes, panels

DAY_AND_NIGHT = {"A": (0.95, 0.70), "B": (0.90, 0.60)}
MIXES = [0.0, 0.2, 0.5, 0.8]


@explorer(
    "Model A's line is above model B's at every mix of day and night photos. "
    "A's measured accuracy is still the lower one if its test set has far more night photos.",
    night_a=Slider("Night photos in A's test set", MIXES, start=0.8, text="{:.0%}"),
    night_b=Slider("Night photos in B's test set", MIXES, start=0.2, text="{:.0%}"),
)
def mix_the_groups(figure: Figure, night_a: float, night_b: float) -> str:
    """Exact accuracies, with no sampling variation."""
    tested_at = {"A": night_a, "B": night_b}
    ax = axes(figure.subplots(), "Overall accuracy depends on the model and on the mix")
    plot_mixes(DAY_AND_NIGHT, tested_at, ax=ax)
    ax.set(xlabel="night photos in the test set", ylim=(0.55, 1))
    a, b = (day + tested_at[name] * (night - day) for name, (day, night) in DAY_AND_NIGHT.items())
    return f"A's overall accuracy is {a:.3f} and B's is {b:.3f}, so A − B = {a - b:z.3f}."


@cache
def _census() -> dict[str, tuple[Labels, Floats]]:
    """The labels and the out-of-fold probabilities of the chapter's model, for each group."""
    adult = datasets.adult()
    folds = list(splits.k_fold(len(adult.y), 5, stratify=adult.y, rng=0))
    model = make_pipeline(StandardScaler(), LogisticRegression())
    X = adult.X.to_numpy(float)
    p = cross_val_predict(model, X, adult.y, cv=folds, method="predict_proba")[:, 1]
    female = adult.table["sex"].to_numpy() == "Female"
    return {"women": (adult.y[female], p[female]), "men": (adult.y[~female], p[~female])}


def _rates(y: Labels, p: Floats, threshold: float) -> dict[str, float]:
    counts = metrics.binary_counts(y, p > threshold)
    return {
        "selection rate": counts.selection_rate,
        "TPR": counts.true_positive_rate,
        "FPR": counts.false_positive_rate,
        "precision": counts.precision,
    }


@explorer(
    "The ROC curves of women and of men, with a threshold on each, and four rates for each group. "
    "Thresholds that close the gap in one rate leave gaps in others.",
    women=Slider("Threshold for women", [0.11, 0.17, 0.32, 0.5, 0.7], start=0.5),
    men=Slider("Threshold for men", [0.3, 0.5, 0.7], start=0.5),
)
def set_two_thresholds(figure: Figure, women: float, men: float) -> str:
    """The census model's rates among women and among men, each at its own threshold."""
    groups, thresholds = _census(), {"women": women, "men": men}
    rates = {name: _rates(*cases, thresholds[name]) for name, cases in groups.items()}
    left, right = panels(2, "One model, and a threshold for each group", figure=figure)
    plot_roc({name: metrics.roc_curve(*cases) for name, cases in groups.items()}, ax=left)
    for rate, dot in zip(rates.values(), DOTS, strict=True):
        left.plot(rate["FPR"], rate["TPR"], **dot)
    # One legend for both panels: each group's line with its marker.
    keys = [Line2D([], [], **dot | line) for dot, line in zip(DOTS, SERIES, strict=False)]
    left.legend(keys, list(rates), loc="lower right", borderaxespad=0.2)
    plot_group_rates(rates, ax=right)
    pairs = (
        f"{name} {rates['women'][name]:.2f} and {rates['men'][name]:.2f}" for name in rates["men"]
    )
    return f"For women and for men: {', '.join(pairs)}."
