import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from bs4 import BeautifulSoup
from scipy.special import ndtr
from scipy.stats import binomtest
from sklearn import metrics as oracle
from statsmodels.stats.proportion import proportion_confint

from lib.inference import delong_interval, wilson_interval
from lib.report import report as full_report
from lib.worlds import TwoGaussians

report = partial(full_report, resamples=39, rng=0)
WORLD = TwoGaussians(1.5, prevalence=0.4)
X, Y = WORLD.sample(600, 0)
P, ROW = WORLD.probability(X), np.arange(600)
SITE = np.array(["north", "east", "west"])[ROW % 3]


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    """They are slow to draw, and slices do not change them."""
    monkeypatch.setattr("lib.report.page.pictures", lambda cases: [])


def page(result):
    return BeautifulSoup(result._repr_html_(), "html.parser")


def warning(result, lead):
    (text,) = (text for text in result.warnings if text.startswith(lead))
    return text


def test_each_slice_agrees_with_scikit_learn_and_statsmodels():
    slices = report(Y, P, threshold=0.3, slices=SITE).slices
    assert [one.label for one in slices] == ["east", "north", "west"]
    for one in slices:
        y, p = Y[one.label == SITE], P[one.label == SITE]
        tn, fp, fn, tp = oracle.confusion_matrix(y, p > 0.3).ravel()
        assert (one.cases, one.positives, one.groups) == (200, y.sum(), None)
        assert one.measures["AUC"].estimate == pytest.approx(oracle.roc_auc_score(y, p))
        for name, right, wrong in [
            ("accuracy", tp + tn, fp + fn),
            ("precision", tp, fp),
            ("recall", tp, fn),
            ("specificity", tn, fp),
        ]:
            ends = proportion_confint(right, right + wrong, method="wilson")
            ours = one.measures[name]
            assert (ours.estimate, *ours) == pytest.approx((right / (right + wrong), *ends))


@pytest.mark.parametrize(
    ("y", "scores", "options"),
    [
        (np.where(Y, "ill", "well"), P, {"positive": "ill"}),
        (Y, np.column_stack([1 - P, P]), {}),
        (Y, np.column_stack([P, 1 - P]), {"labels": [1, 0]}),
        (Y, np.log(P / (1 - P)), {"threshold": 0}),
        (Y, np.where(P.max() == P, np.inf, P), {}),
        (np.where(Y, 2, ROW % 2), np.column_stack([(1 - P) / 2] * 2 + [P]), {"positive": 2}),
    ],
)
def test_every_form_of_labels_and_scores_gives_the_same_slices(y, scores, options):
    assert report(y, scores, slices=SITE, **options).slices == report(Y, P, slices=SITE).slices


DAYS = pd.to_datetime(["2024-01-01", "2024-01-02"])


@pytest.mark.parametrize(
    ("slices", "names"),
    [
        (["b", "a"] * 300, ["a", "b"]),
        ([10, 9] * 300, ["9", "10"]),
        ([0.5, -1] * 300, ["-1.0", "0.5"]),
        (ROW % 2 == 0, ["False", "True"]),
        (pd.array([True, False] * 300), ["False", "True"]),
        (pd.array([2, 1] * 300, dtype="Int64"), ["1", "2"]),
        (pd.Series(["b", "a"] * 300, index=ROW[::-1], name="site"), ["site = a", "site = b"]),
        (pd.Categorical(["high", "low"] * 300, ["low", "unused", "high"]), ["low", "high"]),
        (pd.cut([50, 7] * 300, [5, 10, 20, np.inf]), ["(5.0, 10.0]", "(20.0, inf]"]),
        (pd.Series(DAYS[1 - ROW % 2]).dt.date, ["2024-01-01", "2024-01-02"]),
        (DAYS[1 - ROW % 2], ["2024-01-01 00:00:00", "2024-01-02 00:00:00"]),
        (pd.Series([("a", 2), ("a", 1)] * 300), ["('a', 1)", "('a', 2)"]),
        (["a ", ""] * 300, ["''", "'a '"]),
        (["a\nb", "a b"][::-1] * 300, ["'a\\nb'", "a b"]),
    ],
)
def test_labels_of_every_kind_are_matched_by_position_and_keep_their_order(slices, names):
    found = report(Y, P, slices=slices).slices
    assert [one.name for one in found] == names
    assert [one.positives for one in found] == [Y[1::2].sum(), Y[::2].sum()]


@pytest.mark.parametrize("table", [pd.DataFrame, dict])
def test_each_column_is_a_way_of_slicing(table):
    columns = {"site": SITE, "age": pd.cut(ROW, [-1, 99, 599], labels=["young", "old"])}
    result = report(Y, P, slices=table(columns))
    alone = [report(Y, P, slices=pd.Series(v, name=k)).slices for k, v in columns.items()]
    assert result.slices == alone[0] + alone[1]
    old = result.slices[-1].measures["recall"]
    for text in (repr(result), page(result).text):
        assert "3 slices by site" in text
        after = text.split("2 slices by age")[1].split("age = old")[1]
        assert f"500 cases, {Y[100:].sum()} positive" in after
        assert f"{old.low:.3f} to {old.high:.3f}" in after


@pytest.mark.parametrize("groups", [None, ROW // 4])
def test_slices_change_no_other_number_and_draw_nothing(groups):
    first, second = np.random.default_rng(0), np.random.default_rng(0)
    plain = report(Y, P, groups=groups, rng=first)
    assert report(Y, P, groups=groups, slices=SITE, rng=second).measures == plain.measures
    assert first.random() == second.random()
    assert plain.slices == []
    assert "slice" not in repr(plain) + plain._repr_html_()


def test_a_slice_with_one_class_keeps_the_metrics_that_it_can():
    result = report(Y, P, slices=np.where(Y, "ill", "well"))
    undefined = [
        [name for name, interval in one.measures.items() if math.isnan(interval.estimate)]
        for one in result.slices
    ]
    assert undefined == [["specificity", "AUC"], ["recall", "AUC"]]
    assert "ill; well" in warning(result, "Slices with one class")
    for text in (repr(result), page(result).text):
        assert "undefined" in text
        assert "nan" not in text


@pytest.mark.parametrize("copies", [1, 7])
def test_a_perfect_slice_is_not_certain(copies):
    y = np.repeat([0, 0, 0, 0, 0, 1, 1, 1], copies)
    groups = np.arange(8).repeat(copies) if copies > 1 else None
    (one,) = report(y, y, groups=groups, slices=["all"] * len(y)).slices
    for name, n in {"accuracy": 8, "recall": 3, "specificity": 5, "AUC": 3}.items():
        assert tuple(one.measures[name]) == pytest.approx(tuple(wilson_interval(n, n)))


def test_copies_in_a_group_do_not_narrow_a_proportion():
    once = report(Y, P, slices=SITE).slices
    copied = report(Y.repeat(5), P.repeat(5), groups=ROW.repeat(5), slices=SITE.repeat(5)).slices
    for a, b in zip(once, copied, strict=True):
        assert (b.cases, b.groups) == (1000, 200)
        for name in ("accuracy", "precision", "recall", "specificity"):
            assert tuple(b.measures[name]) == pytest.approx(tuple(a.measures[name]))


def test_a_slice_of_one_group_counts_as_one_case():
    result = report(Y, P, groups=SITE, slices=SITE)
    assert all(i.width > 0.79 for one in result.slices for i in one.measures.values())
    assert "east; north; west" in warning(result, "Slices with one group")
    assert "200 cases in 1 group," in repr(result)


def grouped_sample(groups, rng):
    """TwoGaussians(1.5), in which half of the noise makes a whole group easy or hard."""
    y = rng.random(len(groups)) < 0.4
    noise = rng.normal(size=groups.max() + 1)[groups] + rng.normal(size=len(groups))
    return y, np.where(y, 1, -1) * (0.75 + noise / math.sqrt(2))


def test_a_large_slice_gets_the_usual_standard_errors():
    groups = np.arange(20_000) // 10
    y, x = grouped_sample(groups, np.random.default_rng(0))
    (grouped,) = report(y, x, threshold=0, groups=groups, slices=0 * groups).slices
    fit = sm.OLS((y == (x > 0)) * 1.0, np.ones(len(y))).fit("pinv", "cluster", {"groups": groups})
    assert grouped.measures["accuracy"].width == pytest.approx(np.ptp(fit.conf_int()), rel=0.01)
    (plain,) = report(y, x, threshold=0, slices=0 * groups).slices
    assert plain.measures["AUC"].width == pytest.approx(delong_interval(y, x).width, rel=0.01)


def test_a_grouped_auc_gets_the_width_of_the_jackknife():
    groups = np.arange(4000) // 10
    y, x = grouped_sample(groups, np.random.default_rng(0))
    (grouped,) = report(y, x, threshold=0, groups=groups, slices=0 * groups).slices
    without = [oracle.roc_auc_score(y[groups != g], x[groups != g]) for g in range(400)]
    error = math.sqrt(399 * np.var(without))
    assert grouped.measures["AUC"].width == pytest.approx(2 * 1.96 * error, rel=0.02)


@pytest.mark.parametrize(("per_slice", "size"), [(15, 1), (8, 12)])
def test_small_slices_cover_the_truth(per_slice, size):
    groups = np.arange(500 * per_slice).repeat(size)
    y, x = grouped_sample(groups, np.random.default_rng(0))
    slices = report(y, x, threshold=0, groups=groups, slices=groups // per_slice).slices
    for name, truth in {"accuracy": ndtr(0.75), "recall": ndtr(0.75), "AUC": WORLD.auc}.items():
        # Three standard errors below 95%.
        assert np.mean([truth in one.measures[name] for one in slices]) > 0.92, name


def test_the_worst_slice_is_named():
    right = pd.Series((P > 0.5) == Y).groupby(ROW // 20).mean()
    text = warning(report(Y, P, slices={"ward": ROW // 20}), "The worst of 30 slices")
    assert f"{right.min():.3f}, in ward = {right.idxmin()} (20 cases)." in text


def beyond_luck(wrong, slices, **options):
    warnings = report(Y, wrong != Y, slices=slices, **options).warnings
    return [text for text in warnings if text.startswith("Lower accuracy than luck explains")]


def test_a_large_bad_slice_is_named_although_a_tiny_one_is_lower():
    slices = np.select([ROW < 1, ROW < 100, ROW < 200], ["tiny", "bad", "worse"], "good")
    wrong = (ROW < 40) | ((ROW >= 100) & (ROW < 160))
    [text] = beyond_luck(wrong, slices)
    assert "explains: worse; bad. " in text
    assert "overall 0.833, at a level of 5% with the Bonferroni correction for 4 slices" in text
    assert beyond_luck(wrong, slices, groups=ROW // 2) == []


@pytest.mark.parametrize(("others", "named"), [(8, False), (9, True)])
def test_the_limit_is_that_of_the_corrected_binomial_test(others, named):
    """Both p-values are within a factor of 2 of the limit, so half or twice the level fails."""
    wrong = np.where(ROW < 20, ROW < 8, ROW % others == 0)
    p_value = binomtest(12, 20, 1 - wrong.mean(), alternative="less").pvalue
    assert 0.025 / 30 < p_value < 0.1 / 30
    assert bool(beyond_luck(wrong, ROW // 20)) == (p_value < 0.05 / 30) == named


def test_hundreds_of_tiny_slices_make_a_short_text_and_a_whole_page():
    result = report(Y, P, slices=np.minimum(ROW, 299))
    assert [one.cases for one in result.slices] == [1] * 299 + [301]
    assert "0; 1; 2; and 296 more" in warning(result, "Small slices")
    assert len(repr(result).splitlines()) < 100
    assert "and 280 more" in repr(result)
    html = page(result)
    assert (len(html.select("bdi")), len(html.select("details bdi"))) == (300, 280)
    wrong = np.flatnonzero((P > 0.5) != Y)[0]
    first = html.select_one(".slices tbody").text
    assert " ".join(first.split()).startswith(
        f"{wrong} 1 case, {Y[wrong]} positive 0.000 0.000 to 0.793"
    )


def test_unlucky_tiny_slices_do_not_hide_a_large_bad_one():
    wrong = (ROW < 30) | (ROW >= 400)
    result = report(Y, wrong != Y, slices=np.minimum(ROW, 200))
    assert page(result).select_one("bdi").text == "200"


def test_names_stay_text(tmp_path):
    column, label = '"><img src=x>: {{ 1 }}', "<script>é $x$</script>: &amp;"
    report(Y, P, slices={column: np.where(ROW < 5, label, "b")}).save(tmp_path / "r.html")
    saved = BeautifulSoup((tmp_path / "r.html").read_bytes(), "html.parser")
    assert not saved.select("script, img")
    assert saved.select_one("bdi").text == f"{column} = {label}"
    assert f"{column} = {label}" in saved.select_one(".cautions").text


@pytest.mark.parametrize(
    ("slices", "message"),
    [
        (SITE[:5], "y_true has 600, slices has 5"),
        ({"site": SITE[:5]}, r"slices\['site'\] has 5"),
        ("site", "slices must be a list or an array, not str"),
        (["a", None] * 300, "must not be missing.*position 1"),
        (["a", np.nan] * 300, "missing.*position 1"),
        ([1, np.nan] * 300, "must not be missing.*position 1"),
        (pd.array([True, None] * 300), "must not be missing.*position 1"),
        (pd.DataFrame({"age": pd.cut(ROW, [0, 600])}), r"slices\['age'\].*pd.cut.*position 0"),
        ([1, "1"] * 300, "all text or all numbers"),
        (np.column_stack([SITE, SITE]), "pass a pandas data frame"),
        (pd.DataFrame(index=ROW), "must have columns"),
        (pd.DataFrame({"a": SITE})[["a", "a"]], "each with its own name"),
    ],
)
def test_bad_slices(slices, message):
    with pytest.raises(ValueError, match=message):
        report(Y, P, slices=slices)


def test_a_column_of_measurements_is_refused():
    with pytest.raises(ValueError, match=r"1,200 different labels.*pd\.cut"):
        report(Y.repeat(2), P.repeat(2), slices=np.linspace(0, 1, 1200))
