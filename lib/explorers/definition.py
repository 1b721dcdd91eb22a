"""An explorer: a function that draws a figure, and the values of its controls."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lib.explorers.controls import Control
from lib.explorers.frames import Frames
from lib.explorers.live import widget
from lib.explorers.static import html
from lib.plots.svg import STATIC_SWITCH


@dataclass(frozen=True)
class Explorer:
    """What :func:`explorer` makes. Put it on the last line of a cell to show it."""

    frames: Frames
    alt: str

    def __repr__(self) -> str:
        return f"<Explorer: {self.frames.at(self.frames.start).reading}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        shown: dict[str, Any]
        if os.environ.get(STATIC_SWITCH):
            shown = {"text/html": html(self.frames, self.alt)}
        else:
            # ipywidgets 7, which Colab has, gives a widget no _repr_mimebundle_ to pass on.
            view = {
                "version_major": 2,
                "version_minor": 0,
                "model_id": widget(self.frames).model_id,
            }
            shown = {"application/vnd.jupyter.widget-view+json": view}
        return shown | {"text/plain": repr(self)}


def explorer(
    alt: str, *, height: float = 3.6, **controls: Control
) -> Callable[[Callable[..., str]], Explorer]:
    """Turn a drawing function into an explorer.

    The function gets an empty matplotlib figure, ``height`` inches tall, and one keyword for each
    control. It returns a sentence with the current numbers. ``alt`` states what the picture shows.

    >>> from lib.explorers import Slider
    >>> @explorer("A line steepens as its slope grows.", slope=Slider("Slope", [1, 2, 3]))
    ... def line(figure, slope):
    ...     figure.subplots().plot([0, 1], [0, slope])
    ...     return f"The line ends at {slope}."
    >>> line
    <Explorer: The line ends at 1.>
    """
    if not isinstance(alt, str):
        raise ValueError('start with the alt text, as in @explorer("What the picture shows.", ...)')
    if not controls or not all(isinstance(control, Control) for control in controls.values()):
        raise ValueError("an explorer needs one or more controls, each a Slider or a Choice")
    return lambda draw: Explorer(Frames(draw, controls, height), alt)
