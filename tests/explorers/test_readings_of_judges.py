import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.special import expit
from statsmodels.stats.proportion import proportion_confint

from lib.explorers.judges import (
    JUDGES,
    UNLABELLED,
    _standard_error,
    _standard_errors,
    choose_the_opponents,
    label_a_few,
    trust_the_judge,
)


def decimals(reading):
    return [float(number) for number in re.findall(r"\d+\.\d+", reading)]


def test_the_interval_surrounds_the_judged_accuracy_and_not_the_true_one():
    reading = trust_the_judge.frames.draw(Figure(), fpr=0.5, n=2000)
    low, high = proportion_confint(1140 + 400, 2000, method="wilson")  # 95% of 1,200; half of 800
    assert f"B 0.770 (95% interval {low:.3f} to {high:.3f})" in reading
    assert "right about 77%" in reading


@pytest.mark.parametrize("judge", JUDGES)
def test_the_standard_errors_are_those_of_simulated_test_sets(judge):
    world, rng, n = JUDGES[judge], np.random.default_rng(0), 300
    labels, verdicts = np.reshape(world.sample(4000 * n, rng), (2, 4000, n)).mean(axis=-1)
    shift = rng.binomial(UNLABELLED, world.judged_accuracy, 4000) / UNLABELLED - verdicts
    spreads = [np.std(labels + weight * shift) for weight in np.linspace(0, 1, 21)]

    alone, plain, tuned = decimals(label_a_few.frames.draw(Figure(), judge=judge, n=n))[2:5]
    # The reading's rounding, and three standard errors of the largest simulated spread.
    assert [alone, plain, tuned] == pytest.approx(
        [spreads[0], spreads[-1], min(spreads)], abs=0.002
    )


@pytest.mark.parametrize("judge", JUDGES)
def test_no_weight_has_a_smaller_standard_error_than_the_tuned_one(judge):
    world, n = JUDGES[judge], np.array([1000])
    least = _standard_error(world, n, np.linspace(0, 1, 1001)).min()
    assert _standard_errors(world, n)["power-tuned"] == pytest.approx(least, rel=1e-4)


@pytest.mark.parametrize("judge", JUDGES)
def test_the_widest_intervals_stay_inside_their_axes(judge):
    figure = Figure()
    label_a_few.frames.draw(figure, judge=judge, n=30)
    drawn, (low, high) = figure.axes[0].dataLim, figure.axes[0].get_xlim()
    assert low < drawn.x0 < drawn.x1 < high


@pytest.mark.parametrize("across", [0.02, 0.6])
def test_win_rates_follow_the_opponents_and_the_fitted_gap_does_not(across):
    reading = choose_the_opponents.frames.draw(Figure(), across=across)
    # Neighbours are 0.4 apart. C has two stronger players in its league, and three weaker outside.
    inside, outside = expit([-0.8, -0.4]).mean(), expit([0.4, 0.8, 1.2]).mean()
    assert f"C wins {(1 - across) * inside + across * outside:.0%}" in reading
    assert "C 0.4 above D" in reading
