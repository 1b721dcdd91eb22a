"""Draw an explorer at one position of its controls."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any, TypeAlias

import matplotlib
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from lib.explorers.controls import Control
from lib.plots.narrow import NarrowLayout, narrow
from lib.plots.style import STYLE_SHEET, WIDTH
from lib.plots.svg import svg

Position: TypeAlias = tuple[int, ...]

# A title at a stated height is spared the search for one, which takes a seventh of a frame's time.
STYLE: dict[Any, Any] = {
    **matplotlib.rc_params_from_file(STYLE_SHEET, use_default_template=False),
    "axes.titley": 1.0,
}
# A figure with any layout engine, even an idle one, is drawn twice each time that it is saved.
WITHOUT_LAYOUT: dict[Any, Any] = STYLE | {"figure.constrained_layout.use": False}
TALLEST = 430  # points; on a phone, this leaves room on the screen for the controls


@dataclass(frozen=True)
class Frame:
    """A figure, and the sentence that reads out its numbers."""

    figure: Figure
    reading: str

    def image(self, kind: str) -> bytes:
        """The figure as ``"svg"`` or ``"png"``, the same bytes on every run."""
        file = BytesIO()
        with matplotlib.rc_context(WITHOUT_LAYOUT):
            self.figure.set_layout_engine(None)
            if kind == "svg":
                return svg(self.figure, dpi=150).encode()
            self.figure.savefig(file, format=kind, dpi=150, metadata={"Date": None})
        return file.getvalue()


@dataclass(frozen=True)
class Frames:
    """Every picture that a drawing function and its controls can make."""

    draw: Callable[..., str]
    controls: Mapping[str, Control]
    height: float

    @property
    def start(self) -> Position:
        return tuple(control.start for control in self.controls.values())

    @property
    def shape(self) -> tuple[int, ...]:
        """How many values each control has."""
        return tuple(len(control.values) for control in self.controls.values())

    @property
    def count(self) -> int:
        return math.prod(self.shape)

    def positions(self) -> Iterator[Position]:
        """Every position, with the last control moving fastest."""
        return itertools.product(*map(range, self.shape))

    def at(self, position: Position) -> Frame:
        """The frame for one index into each control's values."""
        frame = self._drawn(position)
        if len(frame.figure.axes) != len(self._layout):
            raise ValueError(
                "an explorer's function must make the same axes at every position, but made "
                f"{len(self._layout)} at the start and {len(frame.figure.axes)} "
                f"for {self._values(position)}"
            )
        frame.figure.set_layout_engine("none")
        for ax, box in zip(frame.figure.axes, self._layout, strict=True):
            ax.set_position(box)
        return frame

    def narrowed(self, frame: Frame) -> Frame:
        """Lay out for a phone a frame that :meth:`at` gave. Its figure is changed."""
        layout = self._narrow_layout
        with matplotlib.rc_context(STYLE):
            layout.apply(frame.figure)
        return frame

    @cached_property
    def _narrow_layout(self) -> NarrowLayout:
        figure = self.at(self.start).figure
        with matplotlib.rc_context(STYLE):
            return narrow(figure, tallest=TALLEST)

    @cached_property
    def _layout(self) -> list[Bbox]:
        """Where the axes sit at the start. Keeping them there holds them still, and saves time."""
        figure = self._drawn(self.start).figure
        with matplotlib.rc_context(STYLE):
            figure.draw_without_rendering()
        return [ax.get_position(original=True) for ax in figure.axes]

    def _values(self, position: Position) -> dict[str, Any]:
        chosen = zip(self.controls.items(), position, strict=True)
        return {name: control.values[index] for (name, control), index in chosen}

    def _drawn(self, position: Position) -> Frame:
        with matplotlib.rc_context(STYLE):
            figure = Figure(figsize=(WIDTH, self.height))
            reading = self.draw(figure, **self._values(position))
        if not isinstance(reading, str):
            raise ValueError("an explorer's function must return a sentence that reads its numbers")
        return Frame(figure, reading)
