"""Published and hand-worked values."""

import numpy as np
import pytest
from pytest import approx

from lib import metrics as m

GRANDINI = np.array([[6, 0, 1, 2], [3, 9, 1, 1], [1, 0, 10, 2], [1, 2, 1, 12]])
FAWCETT = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
AUCS = [m.roc_auc, m.auc_by_pairs, m.auc_by_ranks, m.auc_by_area]


def cases(counts):
    return [np.repeat(index, np.ravel(counts)) for index in np.indices(np.shape(counts))]


def six_digits(value):
    return approx(value, abs=5e-7)


def test_grandini_matrix():
    true, predicted = cases(GRANDINI)
    assert m.confusion_matrix(true, predicted).counts.tolist() == GRANDINI.tolist()
    assert m.accuracy(true, predicted) == six_digits(0.711538)
    assert m.balanced_accuracy(true, predicted) == six_digits(0.707189)
    assert m.precision(true, predicted, average="macro") == six_digits(0.709687)
    assert m.f1(true, predicted, average="macro") == six_digits(0.704126)
    assert m.f1(true, predicted, average="weighted") == six_digits(0.713776)
    assert m.mcc(true, predicted) == six_digits(0.614079)
    assert m.cohen_kappa(true, predicted) == six_digits(0.611940)


def test_every_ratio_by_name():
    counts = m.BinaryCounts(tp=2, fp=3, fn=5, tn=11)
    expected = {
        "recall": 2 / 7,
        "sensitivity": 2 / 7,
        "true_positive_rate": 2 / 7,
        "false_negative_rate": 5 / 7,
        "specificity": 11 / 14,
        "true_negative_rate": 11 / 14,
        "false_positive_rate": 3 / 14,
        "precision": 2 / 5,
        "positive_predictive_value": 2 / 5,
        "false_discovery_rate": 3 / 5,
        "negative_predictive_value": 11 / 16,
        "false_omission_rate": 5 / 16,
        "prevalence": 7 / 21,
        "selection_rate": 5 / 21,
        "accuracy": 13 / 21,
        "misclassification_rate": 8 / 21,
        "f1": 4 / 12,
    }
    assert {name: getattr(counts, name) for name in expected} == approx(expected)
    assert counts.f_beta(2) == approx(10 / 33)


@pytest.mark.parametrize("auc", AUCS)
@pytest.mark.parametrize(
    ("y", "scores", "expected"),
    [
        (FAWCETT, -np.arange(20), 0.68),
        ([0, 0, 1, 1], np.array([0.1, 0.4, 0.35, 0.8]) * 1e-12, 0.75),
        ([1, 1, 0, 0], [0.9, 0.4, 0.4, 0.1], 0.875),
        ([1, 0, 0, 0, 0], [3] * 5, 0.5),
    ],
)
def test_auc(auc, y, scores, expected):
    assert auc(y, scores) == approx(expected)


def test_average_precision():
    assert m.average_precision(FAWCETT, -np.arange(20)) == six_digits(0.735748)
    assert m.average_precision([1, 0, 0, 0, 0], [3] * 5) == approx(0.2)


def test_no_curve_point_splits_a_tie():
    curve = m.roc_curve([1, 1, 0, 0], [0.9, 0.4, 0.4, 0.1])
    assert list(zip(curve.fpr, curve.tpr, strict=True)) == [(0, 0), (0, 0.5), (0.5, 1), (1, 1)]


def test_dcg_and_ndcg():
    assert m.dcg([3, 2, 3, 0, 0, 1, 2, 2, 3, 0], k=10) == six_digits(8.318753)
    retrieved = [3, 2, 3, 0, 1, 2]
    assert m.dcg(retrieved, k=6) == six_digits(6.861127)
    assert m.ndcg(retrieved, k=6) == six_digits(0.960808)
    assert m.ndcg(retrieved, k=6, unretrieved=[3, 2]) == six_digits(0.785002)


def test_exponential_gain_applies_to_unretrieved_items_too():
    assert m.dcg([3, 0, 2], gain="exponential") == 7 + 3 / 2
    assert m.ndcg([1], k=1, gain="exponential", unretrieved=[2]) == approx(1 / 3)


@pytest.mark.parametrize("relevance", [[2, 0, 0], [0, 2, 0], [0, 0, 2]])
def test_tied_ranking(relevance):
    assert m.ndcg(relevance, [1, 1, 1]) == six_digits(0.710310)


def test_precision_at_k_of_a_short_or_graded_list():
    assert m.precision_at_k([1, 0, 1], k=5) == 0.4
    assert m.precision_at_k([4, 0, 0.5], k=3) == approx(2 / 3)


def test_a_table_of_lists_gives_a_value_for_each():
    assert m.precision_at_k([[1, 1, 0], [0, 1, 1]], k=2).tolist() == [1, 0.5]
    assert m.ndcg([[0, 0, 2], [0, 0, 0]], undefined=7).tolist() == [0.5, 7]


def test_interleaved_queries_keep_their_items_in_rank_order():
    # Each item's grade is its rank in its own query.
    result = m.mean_over_queries(m.dcg, np.arange(200) // 2 + 1, queries=np.arange(200) % 2)
    assert result.scores == approx(sum(rank / np.log2(rank + 1) for rank in range(1, 101)))


def test_a_measure_of_ones_own_gets_one_query_at_a_time():
    def reciprocal_rank(relevance, scores):
        return 1 / np.sum(scores >= scores[relevance > 0].max())

    result = m.mean_over_queries(reciprocal_rank, [1, 0, 0, 1], queries=list("aabb"))
    assert result.scores.tolist() == [1, 0.5]


def test_queries_of_one_item_are_not_taken_for_one_list():
    result = m.mean_over_queries(m.dcg, [3, 0.5, 0], queries=list("abc"), undefined=0)
    assert result.scores.tolist() == [3, 0.5, 0]
    assert (result.left_out, type(result.left_out)) == (0, int)


def test_f_beta_is_f1_by_default():
    assert m.f_beta([1, 1, 1, 1], [1, 0, 0, 0]) == approx(0.4)


def test_large_counts_do_not_overflow():
    assert m.mcc(*cases([[90_000, 10_000], [10_000, 90_000]])) == approx(0.8)
    assert m.BinaryCounts(*np.array([200, 100, 100, 200], dtype=np.uint8)).n == 600


def test_narrow_types_are_widened():
    true, predicted = np.array([[10, 200], [30, 100]], dtype=np.uint8)
    assert (m.mse(true, predicted), m.mae(true, predicted)) == (5200, 60)
    assert m.dcg(np.array([9], dtype=np.uint8), gain="exponential") == 511
    assert m.dcg([0, 1], np.array([0, 1], dtype=np.uint8), k=1) == 1
    digits = np.arange(20, dtype=np.uint8).repeat(2)
    assert (m.confusion_matrix(digits, digits).counts == 2 * np.eye(20)).all()


def test_no_true_positive_is_zero_and_not_undefined():
    assert m.f1([1, 0], [0, 1]) == 0


def test_an_absent_class_still_has_its_cells():
    assert m.binary_counts([1, 1], [1, 1]) == m.BinaryCounts(tp=2, fp=0, fn=0, tn=0)
    assert m.binary_counts(["well"], ["well"], positive="ill").tn == 1
