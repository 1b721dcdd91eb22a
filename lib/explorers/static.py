"""An explorer as HTML that holds every frame, for a page with no kernel.

The book's ``explorer.js`` unpacks the frames and swaps them in as the controls move.
"""

import re
from pathlib import Path

import numpy as np
from jinja2 import Template

from lib.explorers.controls import Choice
from lib.explorers.frames import Frames
from lib.plots.style import WIDTH
from lib.plots.svg import PHONE, address, packed

MOST_FRAMES = 200
TEMPLATE = Path(__file__).with_name("static.html")


def html(frames: Frames, alt: str) -> str:
    """The starting figure as a plain image, with the controls and frames that bring it to life."""
    if frames.count > MOST_FRAMES:
        raise ValueError(
            f"this explorer has {' × '.join(map(str, frames.shape))} positions, which makes "
            f"{frames.count:,} frames, and a static page holds at most {MOST_FRAMES}. "
            "Give its controls fewer values, or split it into two explorers."
        )
    wide, narrow, readings = [], [], []
    for frame in map(frames.at, frames.positions()):
        wide.append(frame.image("svg").decode())
        # A figure keeps its ticks and its measured text, so this drawing takes far less time.
        narrow.append(frames.narrowed(frame).image("svg").decode())
        readings.append(frame.reading)
    start = list(frames.positions()).index(frames.start)
    template: Template = Template(TEMPLATE.read_text(encoding="utf-8"), autoescape=True)
    return template.render(
        name="-".join(re.findall(r"[^\W_]+", getattr(frames.draw, "__name__", "figure"))),
        alt=alt,
        controls=[(name, c, isinstance(c, Choice)) for name, c in frames.controls.items()],
        phone=PHONE,
        size=[round(inches * 100) for inches in (WIDTH, frames.height)],
        wide=address(wide[start]),
        narrow=address(narrow[start]),
        reading=readings[start],
        packed={"wide": _pack(wide, readings), "narrow": _pack(narrow, readings)},
    )


def pack(frames: Frames) -> str:
    """Every frame at its full width, in a form that the page's script unpacks."""
    drawn = [(f.image("svg").decode(), f.reading) for f in map(frames.at, frames.positions())]
    return _pack([picture for picture, _ in drawn], [reading for _, reading in drawn])


def _pack(pictures: list[str], readings: list[str]) -> str:
    """Gzipped JSON in base 64.

    Frames share most lines of their SVG, so each line is stored once, and a frame lists its lines
    by number. Gzip alone would miss those repeats: it looks back only 32 kB, less than one frame.
    """
    numbers: dict[str, int] = {}
    frames = []
    for picture, reading in zip(pictures, readings, strict=True):
        lines = [numbers.setdefault(line, len(numbers)) for line in picture.split("\n")]
        # Most lines follow on from the one before, so the steps between numbers compress best.
        frames.append({"steps": np.diff(lines, prepend=0).tolist(), "reading": reading})
    return packed({"lines": list(numbers), "frames": frames})
