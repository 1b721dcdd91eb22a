import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from lib.explorers.prediction_intervals import draw_calibration_sets, grow_the_noise


def test_the_dots_follow_the_distribution_that_the_reading_gives():
    figure = Figure()
    reading = draw_calibration_sets.frames.draw(figure, level=0.9, n=10)
    # The largest of ten covers less than c with probability c¹⁰.
    assert f"is {10 / 11:.1%}" in reading
    assert f"from {0.05**0.1:.1%} to {0.95**0.1:.1%}" in reading
    assert stats.kstest(figure.axes[0].lines[-1].get_ydata(), lambda c: c**10).pvalue > 0.01


def test_too_few_cases_cover_everything():
    figure = Figure()
    assert "infinite" in draw_calibration_sets.frames.draw(figure, level=0.99, n=50)
    assert set(figure.axes[0].lines[-1].get_ydata()) == {1}


def test_every_method_covers_on_average_and_each_is_more_even_than_the_last():
    spreads = []
    for method in ("one margin", "by group", "CQR"):
        figure = Figure()
        grow_the_noise.frames.draw(figure, method=method, growth=8)
        coverage = figure.axes[1].lines[0].get_ydata()
        assert abs(coverage.mean() - 0.9) < 0.02
        spreads.append(np.std(coverage))
    assert spreads[0] > spreads[1] > spreads[2]
