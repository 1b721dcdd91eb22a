"""Each explorer in ``lib.explorers``, drawn at its start and at the ends of its controls."""

import itertools
import pkgutil
from importlib import import_module
from pathlib import Path

import matplotlib.style
import nbformat
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import lib.explorers
from lib.explorers import Explorer
from lib.explorers.static import MOST_FRAMES
from lib.plots.style import STYLE_SHEET

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
EXPLORERS = {
    f"{module.name}.{name}": value
    for module in pkgutil.iter_modules(lib.explorers.__path__)
    for name, value in vars(import_module(f"lib.explorers.{module.name}")).items()
    if isinstance(value, Explorer)
}
# No one scale shows all that these draw. test_extremes.py holds their y axes to their data.
RESCALED = {"catch_the_truth", "shrink_the_mean"}


@pytest.fixture(scope="module", params=EXPLORERS)
def frames(request):
    return EXPLORERS[request.param].frames


@pytest.fixture(scope="module")
def drawn(frames):
    corners = itertools.product(*[(0, size - 1) for size in frames.shape])
    drawn = {position: frames.at(position) for position in {frames.start, *corners}}
    with matplotlib.style.context(STYLE_SHEET):
        for frame in drawn.values():
            FigureCanvasAgg(frame.figure).draw()
    return drawn


@pytest.fixture(scope="module")
def shown():
    cells = [cell for path in NOTEBOOKS.glob("*.ipynb") for cell in nbformat.read(path, 4).cells]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return {output.data["text/plain"] for output in outputs if "data" in output}


def test_it_fits_on_a_static_page(frames):
    assert frames.count <= MOST_FRAMES


def test_the_axes_keep_still(frames, drawn):
    def view(frame):
        limits = 2 if frames.draw.__name__ in RESCALED else 4
        return [[*ax.axis()[:limits], *ax.get_position().bounds] for ax in frame.figure.axes]

    for position, frame in drawn.items():
        np.testing.assert_allclose(view(frame), view(drawn[frames.start]), err_msg=f"at {position}")


def test_the_reading_gives_numbers_that_change(drawn):
    readings = {frame.reading for frame in drawn.values()}
    assert len(readings) > 1
    assert all(any(map(str.isdigit, reading)) for reading in readings)


def test_each_control_changes_the_picture(frames, drawn):
    def pixels(position):
        return bytes(drawn[position].figure.canvas.buffer_rgba())

    for which, (name, size) in enumerate(zip(frames.controls, frames.shape, strict=True)):
        lows = [position for position in drawn if position[which] == 0]
        pairs = [(low, (*low[:which], size - 1, *low[which + 1 :])) for low in lows]
        assert any(pixels(low) != pixels(high) for low, high in pairs if high in drawn), name


def test_nothing_runs_off_the_figure(drawn):
    """The layout is made for the start, so a longer title elsewhere could be cut."""
    for position, frame in drawn.items():
        used, sheet = frame.figure.get_tightbbox(), frame.figure.bbox_inches.padded(0.02)
        assert all(sheet.contains(*corner) for corner in used.corners()), f"at {position}"


def test_on_a_phone_no_label_is_cut_or_covered(frames, drawn, faults_of):
    for position in drawn:
        figure = frames.narrowed(frames.at(position)).figure
        with matplotlib.style.context(STYLE_SHEET):
            assert faults_of(figure) == [], f"at {position}"


def test_a_chapter_shows_it(frames, drawn, shown):
    """The site's tests and ``make colab`` reach an explorer through its chapter."""
    assert f"<Explorer: {drawn[frames.start].reading}>" in shown
