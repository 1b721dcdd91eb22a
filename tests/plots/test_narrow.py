"""The layout for a phone, and the text wrapping under it."""

from base64 import b64decode
from copy import deepcopy

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

from lib.metrics import BinaryCounts
from lib.plots.cells import plot_cells, plot_layouts
from lib.plots.cross_validation import plot_fold_targets
from lib.plots.estimates import plot_estimates
from lib.plots.lines import plot_lines
from lib.plots.narrow import WIDTH, narrow
from lib.plots.ratios import plot_ratios
from lib.plots.style import STYLE_SHEET, panels
from lib.plots.svg import both_drawings, svg
from lib.plots.wrapping import width_of, wrapped

TITLE = "A title that gives the message, and is too long for one line"
COUNTS = BinaryCounts(tp=3, fp=2, fn=1, tn=4)
DRAWS = np.random.default_rng(0).normal(size=200)


@pytest.fixture(autouse=True)
def style():
    with plt.style.context(STYLE_SHEET):
        yield
    plt.close("all")


def two_panels():
    left, right = panels(2, TITLE, sharey=True)
    plot_lines([-1, 1], {"rising": [0, 1], "falling": [1, 0]}, ylabel="error", ax=left)
    right.plot([-0.03, 0.16], [0, 1])
    return left.figure


def with_colour_bar():
    figure, ax = plt.subplots()
    figure.colorbar(ax.imshow(np.eye(3)))
    return figure


def long_row_names():
    names = [f"study {i}, with a name that takes several lines on a phone" for i in range(4)]
    estimates = dict.fromkeys(names, DRAWS)
    return plot_estimates(estimates, 0, truth_label="truth on new groups", title=TITLE).figure


def fold_targets():
    sizes = {"5-fold": 32, "10-fold": 36, "leave-one-out": 39}
    estimates = {name: (size, 0.2 + DRAWS / 20) for name, size in sizes.items()}
    return plot_fold_targets({20: 0.25, 39: 0.2}, estimates).figure


FIGURES = {
    "two panels": two_panels,
    "colour bar": with_colour_bar,
    "long row names": long_row_names,
    "fold targets": fold_targets,
    "ratios": lambda: plot_ratios(title=TITLE).figure,
    "three tables": lambda: plot_layouts(COUNTS, title=TITLE)[0].figure,
    "one table": lambda: plot_cells(COUNTS, title=TITLE).figure,
}


def narrowed(figure):
    """A copy, as the site's build makes one."""
    figure.draw_without_rendering()
    narrow(twin := deepcopy(figure))
    return twin


@pytest.mark.parametrize("make", FIGURES.values(), ids=FIGURES)
def test_no_label_is_cut_or_covered(make, faults_of):
    figure = narrowed(make())
    assert figure.get_figwidth() * 72 == pytest.approx(WIDTH)
    assert faults_of(figure) == []


def test_a_figure_that_is_only_squeezed_has_such_faults(faults_of):
    figure = FIGURES["ratios"]()
    figure.set_figwidth(WIDTH / 72)
    faults = " ".join(faults_of(figure))
    assert "is cut" in faults
    assert "overlaps" in faults


def test_panels_are_stacked_in_reading_order_each_with_its_scale():
    first, second = narrowed(two_panels()).axes
    assert second.bbox.y1 < first.bbox.y0
    assert second.bbox.intervalx == pytest.approx(first.bbox.intervalx)
    assert second.get_ylabel() == "error"
    assert second.get_yticklabels()


def test_a_legend_moves_between_its_panel_and_the_next():
    first, second = narrowed(two_panels()).axes
    legend = first.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["rising", "falling"]
    box = legend.get_window_extent()
    assert second.bbox.y1 < box.y0 < box.y1 < first.bbox.y0


def test_the_wide_figure_is_left_as_it_was():
    figure = two_panels()
    drawings = both_drawings(figure)
    assert drawings["image/svg+xml"] == svg(two_panels(), dpi=200, bbox_inches="tight")
    assert figure.get_figwidth() == 6.8
    assert figure.axes[0].bbox.x1 < figure.axes[1].bbox.x0
    assert f'width="{WIDTH}pt"' in b64decode(drawings["text/html"].split(",")[1][:-2]).decode()


@pytest.mark.parametrize(
    "draw",
    [
        lambda figure: figure.text(0.5, 0.5, "no axes"),
        lambda figure: figure.add_axes((0.1, 0.1, 0.8, 0.8)),
        lambda figure: figure.add_subplot(projection="polar").plot([0, 1]),
        lambda figure: figure.add_subplot(projection="3d").plot([0, 1], [0, 1], [0, 1]),
        lambda figure: figure.subplots().twinx().plot([0, 1]),
        lambda figure: figure.subplots().pie([1, 2], labels=["a", "b"]),
        lambda figure: [part.subplots() for part in figure.subfigures(1, 2)],
    ],
    ids=["no axes", "no grid", "polar", "3d", "twin", "pie", "subfigures"],
)
def test_a_kind_of_figure_that_the_book_lacks_is_still_drawn(draw):
    draw(figure := plt.figure(layout="none"))
    narrow_drawing = b64decode(both_drawings(figure)["text/html"].split(",")[1][:-2]).decode()
    assert narrow_drawing.count('id="axes_') == len(figure.axes)


def test_wrapping_keeps_every_word_and_each_formula_whole():
    label = Text(text="the error $a + b + c$ of the final model on new cases")
    assert wrapped(label, 1000) == label.get_text()
    lines = wrapped(label, 80).split("\n")
    assert " ".join(lines) == label.get_text()
    assert any("$a + b + c$" in line for line in lines)
    assert all(width_of(Text(text=line)) <= 80 for line in lines)
