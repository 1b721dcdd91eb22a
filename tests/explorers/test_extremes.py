"""At every position, these explorers show all of what they are about."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lib.explorers.bias_variance import shrink_the_mean
from lib.explorers.confusion import change_the_prevalence
from lib.explorers.uncertainty import catch_the_truth


@pytest.mark.parametrize("n", [0, 2, 4])
@pytest.mark.parametrize("truth", [0, 3])
def test_intervals_are_whole_and_long_enough_to_see_on_one_scale_for_both_methods(n, truth):
    wald, wilson = (catch_the_truth.frames.at((rule, n, truth)).figure.axes[0] for rule in (0, 1))
    low, high = wald.get_ylim()
    assert wilson.get_ylim() == (low, high)
    for ax in (wald, wilson):
        ends = np.array([bar[:, 1] for bars in ax.collections for bar in bars.get_segments()])
        assert low < ends.min() < ends.max() < high
        assert np.median(np.diff(ends)[np.diff(ends) > 0]) > 0.2 * (high - low)


@pytest.mark.parametrize("mean", range(3))
def test_the_error_of_a_shrunk_mean_fills_its_axes_and_stays_inside(mean):
    ax = shrink_the_mean.frames.at((0, mean)).figure.axes[1]
    assert 0.6 < ax.dataLim.y1 / ax.get_ylim()[1] < 1


@pytest.mark.parametrize(
    ("frames", "position"), [(catch_the_truth.frames, (0, 4, 3)), (shrink_the_mean.frames, (0, 0))]
)
def test_ticks_with_fixed_digits_are_not_rounded_on_the_finest_scale(frames, position):
    for frame in (frames.at(position), frames.narrowed(frames.at(position))):
        ax = frame.figure.axes[-1]
        written = [float(label.get_text()) for label in ax.get_yticklabels()]
        assert written == pytest.approx(ax.get_yticks())


@pytest.mark.parametrize("on_a_phone", [False, True])
@pytest.mark.parametrize("threshold", [0, 4])
def test_the_threshold_line_meets_no_count(threshold, on_a_phone):
    frames = change_the_prevalence.frames
    frame = frames.at((6, threshold))
    figure = (frames.narrowed(frame) if on_a_phone else frame).figure
    FigureCanvasAgg(figure).draw()
    ax = figure.axes[0]
    [line] = (patch.get_window_extent() for patch in ax.patches if patch.get_linestyle() == "--")
    counts = [text.get_window_extent() for text in ax.texts if text.get_text() != "τ"]
    assert len(counts) == 4
    assert line.height > 0.6 * ax.bbox.height
    assert not any(line.padded(1).overlaps(count) for count in counts)
