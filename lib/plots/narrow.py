"""Lay a finished figure out again for a phone, with its text at the same size.

Panels are stacked, long text is wrapped, and a legend that has lost its room goes under its
panel. All lengths are in points.
"""

from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FixedLocator
from matplotlib.transforms import Bbox

from lib.plots.wrapping import width_of, wrap, wrapped

WIDTH = 302  # 9-point text is then 10 pixels high in the column of a 360-pixel screen
EDGE, GAP = 4, 10
ROOM = WIDTH - 2 * EDGE
STACKED, STACKED_SQUARE = 130, 160  # the most height for a panel that stood beside another
ROW_NAMES = 105  # the most width for the names of rows
ADJUST = "when_narrow"


def when_narrow(ax: Axes, adjust: Callable[[Axes], float | None]) -> None:
    """Have ``adjust(ax)`` called before the narrow layout. It may return the panel's height.

    It is given a copy of the axes, so it must reach whatever it changes through that argument.
    It should hide an artist, since a copied one's ``remove`` still looks in the original axes.
    """
    setattr(ax, ADJUST, adjust)


@dataclass(frozen=True)
class NarrowLayout:
    """What :func:`narrow` measured, which then serves for other figures with the same axes."""

    height: float
    boxes: list[Bbox]  # of each axes, with y = 0 at the top of the figure
    legend_tops: dict[int, float]  # by the number of the axes, and −1 for the figure's own

    def apply(self, figure: Figure) -> None:
        if not self.boxes:
            return
        _prepare(figure)
        _place(figure, self.boxes, self.height)
        for ax in figure.axes:
            _wrap_labels(ax)
        for number, top in self.legend_tops.items():
            _anchor(_legend_in_rows(figure, number), self.height + top)


def narrow(figure: Figure, *, tallest: float = np.inf) -> NarrowLayout:
    """Change a figure that has been drawn. Stacked panels shrink to keep it below ``tallest``.

    A figure that is made of subfigures, or has no axes, is left as it is.
    """
    if figure.subfigs or not figure.axes:
        return NarrowLayout(0, [], {})
    figure.set_dpi(72)
    before = [ax.get_position().transformed(figure.transFigure) for ax in figure.axes]
    rows, stacked = _rows(figure), _side_by_side(figure)
    asked = _prepare(figure)
    stack = _Stack(figure, rows, before)
    for number in stack.panels:
        most = STACKED if figure.axes[number].get_aspect() == "auto" else STACKED_SQUARE
        usual = min(before[number].height, most if number in stacked else np.inf)
        stack.heights[number] = asked.get(number) or max(usual, _row_names(figure.axes[number]))
    stack.fit_across()
    if [ax for ax in figure.axes if _wrap_labels(ax)]:
        stack.fit_across()
    legends = {n: _legend_in_rows(figure, n) for n in stack.cramped_legends()}
    layout = stack.fit_down(legends)
    if stacked and layout.height > tallest:
        scale = max(0.75, 1 - (layout.height - tallest) / sum(stack.heights[n] for n in stacked))
        stack.heights |= {number: scale * stack.heights[number] for number in stacked}
        layout = stack.fit_down(legends)
    _place(figure, layout.boxes, layout.height)
    for number, legend in legends.items():
        _anchor(legend, layout.height + layout.legend_tops[number])
    return layout


class _Stack:
    """Rows of panels, by the numbers of their axes, and the room that their labels take."""

    def __init__(self, figure: Figure, rows: list[list[int]], before: list[Bbox]) -> None:
        self.figure, self.rows, self.before = figure, rows, before
        self.panels = [number for row in rows for number in row]
        self.heights: dict[int, float] = {}
        self.left, self.right = float(EDGE), float(EDGE)
        self.renderer = RendererSVG(WIDTH, WIDTH, StringIO())  # type: ignore[no-untyped-call]
        # A twin axis, a colour bar or an inset keeps its place beside the nearest panel.
        centres = [box.get_points().mean(axis=0) for box in before]
        self.host = [
            min(self.panels, key=lambda n: float(np.hypot(*(centres[n] - centre))))
            for centre in centres
        ]

    def fit_across(self) -> None:
        """Leave the same margins beside all panels, so that their axes line up."""
        # Labels that hang out of a panel move as it narrows, so measure again until all fit.
        for _ in range(8):
            used = Bbox.union([*self._measure().values(), Bbox([[EDGE, 0], [WIDTH - EDGE, 0]])])
            left, right = EDGE - used.x0, EDGE - WIDTH + used.x1
            if max(left, right) < 1:
                return
            self.left, self.right = self.left + left, self.right + right

    def cramped_legends(self) -> list[int]:
        cramped = [-1] * bool(self.figure.legends)
        for number in self.panels:
            ax, was = self.figure.axes[number], self.before[number]
            if legend := ax.get_legend():
                smaller = ax.bbox.width < 0.9 * was.width or ax.bbox.height < 0.9 * was.height
                corners = legend.get_window_extent(self.renderer).corners()
                if smaller or ax.bbox.padded(2).count_contains(corners) < 4:
                    cramped.append(number)
        return cramped

    def fit_down(self, legends: dict[int, Legend]) -> NarrowLayout:
        used, legend_tops = self._measure(), {}
        tops: dict[int, float] = {}
        y = -EDGE - sum(self._height(title) + 6 for title in _titles(self.figure))
        for row in self.rows:
            top = y - max(used[number].y1 - WIDTH for number in row)
            tops |= dict.fromkeys(row, top)
            y = top - max(WIDTH - used[number].y0 for number in row)
            for number in (*row, -1) if row is self.rows[-1] else row:
                if number in legends:
                    legend_tops[number] = y - 3
                    y -= 3 + self._height(legends[number])
            y -= GAP
        return NarrowLayout(round(EDGE - GAP - y), self._boxes(tops), legend_tops)

    def _height(self, artist: Text | Legend) -> float:
        return float(artist.get_window_extent(self.renderer).height)

    def _boxes(self, tops: dict[int, float]) -> list[Bbox]:
        boxes = {}
        for row in self.rows:
            left, right = self.left, WIDTH - self.right
            width = (right - left - GAP * (len(row) - 1)) / len(row)
            for column, number in enumerate(row):
                ax, x, height = self.figure.axes[number], left + column * (width + GAP), 0.0
                slope = _slope(ax)
                height = min(self.heights[number], width * slope) if slope else self.heights[number]
                spare = width - height / slope if slope else 0
                box = (x + spare / 2, tops[number] - height, width - spare, height)
                boxes[number] = Bbox.from_bounds(*box)
        return [
            Bbox(boxes[n].p0 + (box.get_points() - self.before[n].p0) * self._scale(boxes[n], n))
            for n, box in zip(self.host, self.before, strict=False)
        ]

    def _scale(self, box: Bbox, number: int) -> Any:
        return np.divide(box.size, self.before[number].size)

    def _measure(self) -> dict[int, Bbox]:
        """What each panel covers with its labels, when its top is at y = WIDTH."""
        _place(self.figure, self._boxes(dict.fromkeys(self.panels, 0)), WIDTH)
        parts: dict[int, list[Bbox]] = {number: [] for number in self.panels}
        for ax, host in zip(self.figure.axes, self.host, strict=False):
            if legend := ax.get_legend():
                legend.set_in_layout(False)
            parts[host].append(ax.get_tightbbox(self.renderer, for_layout_only=True) or ax.bbox)
        return {number: Bbox.union(boxes) for number, boxes in parts.items()}


def _slope(ax: Axes) -> float | None:
    """The height of a panel over its width, if that is fixed."""
    aspect = ax.get_aspect()
    return None if aspect == "auto" else float(aspect) * ax.get_data_ratio()


def _cells(figure: Figure) -> dict[tuple[int, int], int]:
    """The number of the first axes at each row and column of the figure's grid."""
    cells: dict[tuple[int, int], int] = {}
    for number, ax in enumerate(figure.axes):
        if (cell := ax.get_subplotspec()) and ax.get_label() != "<colorbar>":
            cell = cell.get_topmost_subplotspec()
            cells.setdefault((cell.rowspan.start, cell.colspan.start), number)
    return dict(sorted(cells.items())) or {(0, 0): 0}


def _side_by_side(figure: Figure) -> list[int]:
    cells = _cells(figure)
    rows = [row for row, _ in cells]
    return [number for (row, _), number in cells.items() if rows.count(row) > 1]


def _rows(figure: Figure) -> list[list[int]]:
    """One panel to a row, or two if there are many and they are pictures with no scale."""
    cells = _cells(figure)
    panels = [figure.axes[number] for number in cells.values()]
    if len(panels) < 4 or any(ax.axison and len(ax.get_xticks()) for ax in panels):
        return [[number] for number in cells.values()]
    by_column = [cells[cell] for cell in sorted(cells, key=lambda cell: cell[::-1])]
    return [by_column[i : i + 2] for i in range(0, len(by_column), 2)]


def _titles(figure: Figure) -> list[Text]:
    return [text for text in figure.texts if text.get_text() == figure.get_suptitle()][:1]


def _prepare(figure: Figure) -> dict[int, float | None]:
    """Make the changes that need no measuring, and return the heights that panels ask for."""
    figure.set_layout_engine("none")
    figure.set_dpi(72)
    cells = _cells(figure)
    if len(cells) == 1 and not figure.get_suptitle():
        for side in ("left", "center"):
            if words := figure.axes[0].get_title(side):
                figure.suptitle(words, fontsize=11.5)
                figure.axes[0].set_title("", loc=side)
    for title in _titles(figure):
        title.set(fontsize=11.5, ha="left", va="top")
        wrap(title, ROOM)
    for (row, _), number in cells.items():
        first = figure.axes[min(n for (r, _), n in cells.items() if r == row)]
        ax = figure.axes[number]
        if ax is not first and ax.get_shared_y_axes().joined(ax, first):
            ax.tick_params(labelleft=True)
            ax.set_ylabel(ax.get_ylabel() or first.get_ylabel())
    asked = {n: getattr(ax, ADJUST)(ax) for n, ax in enumerate(figure.axes) if hasattr(ax, ADJUST)}
    for ax in figure.axes:
        if isinstance(ax.xaxis.get_major_locator(), AutoLocator):
            ax.locator_params(axis="x", steps=[1, 2, 5, 10])  # steps of 2.5 need one more digit
        if isinstance(ax.yaxis.get_major_locator(), FixedLocator) or ax.yaxis.have_units():
            names = ax.get_yticklabels()
            if any(width_of(name) > ROW_NAMES and not name.get_rotation() for name in names):
                ax.set_yticks(ax.get_yticks(), [wrapped(name, ROW_NAMES) for name in names])
    return asked


def _place(figure: Figure, boxes: list[Bbox], height: float) -> None:
    figure.set_size_inches(WIDTH / 72, height / 72, forward=False)
    for title in _titles(figure):
        title.set_position((EDGE / WIDTH, 1 - EDGE / height))
    for ax, box in zip(figure.axes, boxes, strict=True):
        ax.set_position(box.translated(0, height).transformed(figure.transFigure.inverted()))


def _row_names(ax: Axes) -> float:
    """The height that a panel needs if the names of its rows take several lines."""
    lines = [name.get_text().count("\n") + 1 for name in ax.get_yticklabels()]
    return len(lines) * (12 * max(lines) + 4) if max(lines, default=1) > 1 else 0


def _wrap_labels(ax: Axes) -> bool:
    """Wrap a panel's labels and titles, and say whether it now needs a wider margin."""
    box, beside = ax.bbox, ax.get_ylabel()
    around_centre = 2 * (min(box.x0, WIDTH - box.x1) - EDGE) + box.width
    wrap(ax.xaxis.label, around_centre)
    if "\n" not in beside:
        wrap(ax.yaxis.label, max(box.height, STACKED) + 10)
    for text in ax.get_children():
        if isinstance(text, Text) and text not in ax.texts:  # the titles
            at_left = text.get_horizontalalignment() == "left"
            wrap(text, WIDTH - EDGE - box.x0 if at_left else around_centre)
    return ax.get_ylabel() != beside


def _legend_in_rows(figure: Figure, number: int) -> Legend:
    """Make a legend again, with as many columns as fit across the figure."""
    owner: Any = figure if number < 0 else figure.axes[number]
    old = figure.legends.pop() if number < 0 else owner.get_legend()
    drawn = {
        label: handle
        for ax in (figure.axes if number < 0 else [owner])
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    # A legend's own copy of a handle can be only a part of it, such as the bar of an error bar.
    pairs = zip(old.get_texts(), old.legend_handles, strict=True)
    handles = [drawn.get(text.get_text(), handle) for text, handle in pairs]
    widths = np.array([width_of(text) + 36 for text in old.get_texts()])

    def fits(columns: int) -> bool:
        return bool(sum(map(np.max, np.array_split(widths, columns))) - 10 <= ROOM)

    most = max(filter(fits, range(1, len(widths) + 1)), default=1)
    legend: Legend = owner.legend(
        handles,
        [wrapped(text, ROOM - 26) for text in old.get_texts()],
        title=old.get_title().get_text() or None,
        loc="upper center",
        ncols=int(np.ceil(len(widths) / np.ceil(len(widths) / most))),
        markerscale=old.markerscale,
        fontsize=10,
        frameon=False,
        **{"handlelength": 2, "handletextpad": 0.5, "columnspacing": 1, "labelspacing": 0.3},
        **{"borderpad": 0, "borderaxespad": 0},
    )
    return legend


def _anchor(legend: Legend, top: float) -> None:
    figure: Any = legend.figure
    legend.set_bbox_to_anchor((0.5, top / figure.bbox.height), figure.transFigure)
