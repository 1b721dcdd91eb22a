"""The four cells of a two-class confusion matrix, and the ratios between them."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lib.inputs import Integers, Label, Labels, as_count, as_number
from lib.metrics._classes import listed_classes, numbered_classes, positive_masks
from lib.metrics._undefined import ratio

NO_POSITIVES = "no case is positive"
NO_NEGATIVES = "no case is negative"
NONE_POSITIVE = "no case is predicted positive"
ALL_POSITIVE = "no case is predicted negative"
NO_CASES = "there are no cases"


@dataclass(frozen=True)
class BinaryCounts:
    """True and false positives and negatives, with every ratio of them by name.

    A ratio that comes to 0/0 is ``undefined`` if that is given, and otherwise NaN with a warning.

    >>> counts = BinaryCounts(tp=3, fp=1, fn=2, tn=4)
    >>> counts.precision, counts.recall, counts.specificity
    (0.75, 0.6, 0.8)
    """

    tp: int
    fp: int
    fn: int
    tn: int
    undefined: float | None = field(default=None, repr=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        for cell in ("tp", "fp", "fn", "tn"):
            # Python's integers cannot overflow, and NumPy's can.
            object.__setattr__(self, cell, as_count(getattr(self, cell), cell, at_least=0))

    @property
    def n(self) -> int:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def recall(self) -> float:
        """TP / P: the proportion of the positives that are found."""
        return self._ratio("recall", self.tp, self.tp + self.fn, NO_POSITIVES)

    @property
    def false_negative_rate(self) -> float:
        """FN / P: the proportion of the positives that are missed."""
        return self._ratio("the false negative rate", self.fn, self.tp + self.fn, NO_POSITIVES)

    @property
    def specificity(self) -> float:
        """TN / N: the proportion of the negatives that are predicted negative."""
        return self._ratio("specificity", self.tn, self.tn + self.fp, NO_NEGATIVES)

    @property
    def false_positive_rate(self) -> float:
        """FP / N: the proportion of the negatives that are predicted positive."""
        return self._ratio("the false positive rate", self.fp, self.tn + self.fp, NO_NEGATIVES)

    @property
    def precision(self) -> float:
        """TP / P*: the proportion of the predicted positives that are right."""
        return self._ratio("precision", self.tp, self.tp + self.fp, NONE_POSITIVE)

    @property
    def false_discovery_rate(self) -> float:
        """FP / P*: the proportion of the predicted positives that are wrong."""
        return self._ratio("the false discovery rate", self.fp, self.tp + self.fp, NONE_POSITIVE)

    @property
    def negative_predictive_value(self) -> float:
        """TN / N*: the proportion of the predicted negatives that are right."""
        return self._ratio(
            "the negative predictive value", self.tn, self.tn + self.fn, ALL_POSITIVE
        )

    @property
    def false_omission_rate(self) -> float:
        """FN / N*: the proportion of the predicted negatives that are wrong."""
        return self._ratio("the false omission rate", self.fn, self.tn + self.fn, ALL_POSITIVE)

    @property
    def prevalence(self) -> float:
        """P / n: the proportion of the cases that are positive."""
        return self._ratio("prevalence", self.tp + self.fn, self.n, NO_CASES)

    @property
    def selection_rate(self) -> float:
        """P* / n: the proportion of the cases that are predicted positive."""
        return self._ratio("the selection rate", self.tp + self.fp, self.n, NO_CASES)

    @property
    def accuracy(self) -> float:
        """(TP + TN) / n: the proportion of the decisions that are right."""
        return self._ratio("accuracy", self.tp + self.tn, self.n, NO_CASES)

    @property
    def misclassification_rate(self) -> float:
        """(FP + FN) / n: the proportion of the decisions that are wrong."""
        return self._ratio("the misclassification rate", self.fp + self.fn, self.n, NO_CASES)

    @property
    def f1(self) -> float:
        """2 TP / (P + P*): the harmonic mean of precision and recall."""
        return self.f_beta(1)

    def f_beta(self, beta: float) -> float:
        """Like F1, but a false negative weighs ``beta ** 2`` times as much as a false positive."""
        weight = as_beta(beta) ** 2
        found = (1 + weight) * self.tp
        mistakes = weight * self.fn + self.fp
        why = "no case is positive or predicted positive"
        return self._ratio("the F-score", found, found + mistakes, why)

    true_positive_rate = sensitivity = recall
    true_negative_rate = specificity
    positive_predictive_value = precision

    def _ratio(self, name: str, top: float, bottom: float, why: str) -> float:
        return ratio(top, bottom, f"{name} is 0/0 because {why}", self.undefined)


def binary_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    undefined: float | None = None,
) -> BinaryCounts:
    """Count the four cells. Every class other than ``positive`` is negative.

    >>> binary_counts([1, 1, 1, 0, 0], [1, 1, 0, 1, 0])
    BinaryCounts(tp=2, fp=1, fn=1, tn=1)
    """
    is_positive, predicted = positive_masks(y_true, y_pred, positive)
    return BinaryCounts(
        tp=int(np.count_nonzero(is_positive & predicted)),
        fp=int(np.count_nonzero(~is_positive & predicted)),
        fn=int(np.count_nonzero(is_positive & ~predicted)),
        tn=int(np.count_nonzero(~is_positive & ~predicted)),
        undefined=undefined,
    )


def one_vs_rest(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    undefined: float | None = None,
) -> dict[Label, BinaryCounts]:
    """The four cells of each class in turn, taken as positive against all the others.

    ``labels`` lists the classes that are wanted, by default all that are true or predicted.

    >>> one_vs_rest(["a", "a", "b", "c"], ["a", "b", "b", "b"])["b"]
    BinaryCounts(tp=1, fp=2, fn=0, tn=1)
    """
    classes, tp, true_totals, predicted_totals = class_totals(y_true, y_pred)
    fp = predicted_totals - tp  # the rest of the class's column
    fn = true_totals - tp  # the rest of its row
    tn = true_totals.sum() - tp - fp - fn
    by_class = {
        label: BinaryCounts(tp[c], fp[c], fn[c], tn[c], undefined=undefined)
        for c, label in enumerate(classes.tolist())
    }
    if labels is None:
        return by_class
    absent = BinaryCounts(0, 0, 0, true_totals.sum(), undefined=undefined)
    return {c: by_class.get(c, absent) for c in listed_classes(labels, classes).tolist()}


def class_totals(
    y_true: ArrayLike, y_pred: ArrayLike
) -> tuple[Labels, Integers, Integers, Integers]:
    """The classes, and the diagonal, row totals and column totals of their confusion matrix."""
    classes, true, predicted = numbered_classes(y_true, y_pred)
    return (
        classes,
        np.bincount(true.compress(true == predicted), minlength=len(classes)),
        np.bincount(true, minlength=len(classes)),
        np.bincount(predicted, minlength=len(classes)),
    )


def as_beta(beta: float) -> float:
    """A weight for recall. A far larger one would overflow when it is squared."""
    return as_number(beta, "beta", "larger than 0 and at most 1e100", lambda x: 0 < x <= 1e100)
