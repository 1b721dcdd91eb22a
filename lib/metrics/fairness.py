"""A confusion matrix for each group of people, and the gaps between the groups' rates."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.inputs import Booleans, Integers, Label, as_keys, same_length
from lib.metrics._classes import distinct, paired_labels, positive_class
from lib.metrics._undefined import no_value
from lib.metrics.counts import BinaryCounts


def counts_by_group(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    attribute: ArrayLike,
    *,
    positive: Label | None = None,
    undefined: float | None = None,
) -> dict[Any, BinaryCounts]:
    """The four cells for each value of ``attribute``, in sorted order.

    If ``attribute`` has several columns, each combination that occurs is a group.

    >>> counts_by_group([1, 0, 1, 0], [1, 1, 0, 0], ["a", "a", "b", "b"])
    {'a': BinaryCounts(tp=1, fp=1, fn=0, tn=0), 'b': BinaryCounts(tp=0, fp=0, fn=1, tn=1)}
    """
    names, group, is_positive, predicted = _grouped_cases(y_true, y_pred, attribute, positive)
    cell = 4 * group + 2 * is_positive + predicted
    table = np.bincount(cell, minlength=4 * len(names)).reshape(-1, 4)
    return {
        name: BinaryCounts(tp, fp, fn, tn, undefined=undefined)
        for name, (tn, fp, fn, tp) in zip(names, table, strict=True)
    }


def demographic_parity_difference(
    y_true: ArrayLike, y_pred: ArrayLike, attribute: ArrayLike, *, positive: Label | None = None
) -> float:
    """The highest selection rate of any group, minus the lowest.

    >>> demographic_parity_difference([1, 0, 1, 0], [1, 1, 1, 0], ["a", "a", "b", "b"])
    0.5
    """
    groups = counts_by_group(y_true, y_pred, attribute, positive=positive).values()
    return float(np.ptp([counts.selection_rate for counts in groups]))


def equal_opportunity_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    attribute: ArrayLike,
    *,
    positive: Label | None = None,
    undefined: float | None = None,
) -> float:
    """The highest true positive rate of any group, minus the lowest.

    >>> equal_opportunity_difference([1, 0, 1, 0], [1, 1, 1, 0], ["a", "a", "b", "b"])
    0.0
    """
    groups = counts_by_group(y_true, y_pred, attribute, positive=positive, undefined=np.nan)
    return _largest_gap(groups, ["true_positive_rate"], undefined)


def equalized_odds_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    attribute: ArrayLike,
    *,
    positive: Label | None = None,
    undefined: float | None = None,
) -> float:
    """The largest gap between two groups in the true positive rate or the false positive rate.

    >>> equalized_odds_difference([1, 0, 1, 0], [1, 1, 1, 0], ["a", "a", "b", "b"])
    1.0
    """
    groups = counts_by_group(y_true, y_pred, attribute, positive=positive, undefined=np.nan)
    return _largest_gap(groups, ["true_positive_rate", "false_positive_rate"], undefined)


def _largest_gap(
    groups: dict[Any, BinaryCounts], rates: list[str], undefined: float | None
) -> float:
    """A group whose rate is 0/0 could have any rate, so the gap then has no value either."""
    table = np.array([[getattr(counts, rate) for rate in rates] for counts in groups.values()])
    if np.isnan(table).any():
        group, rate = np.argwhere(np.isnan(table))[0]
        name, which = list(groups)[group], rates[rate].replace("_", " ")
        return no_value(f"the {which} of {name!r} is 0/0 because it has only one class", undefined)
    return float(np.ptp(table, axis=0).max())


def _grouped_cases(
    y_true: ArrayLike, y_pred: ArrayLike, attribute: ArrayLike, positive: Label | None
) -> tuple[list[Any], Integers, Booleans, Booleans]:
    """The groups' names, and for each row its group's position, its class and its prediction."""
    true, predicted = paired_labels(y_true, y_pred)
    positive = positive_class(positive, y_true=true, y_pred=predicted)
    keys = as_keys(attribute, "attribute")
    same_length(y_true=true, attribute=keys)
    found, group = distinct(keys)
    # tolist() would turn a time in nanoseconds into a bare number.
    names = list(found) if found.dtype.kind in "mM" else found.tolist()
    return names, group, true == positive, predicted == positive
