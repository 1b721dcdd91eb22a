"""A figure as the site shows it: a small SVG, and a second one for a phone."""

import gc
import gzip
import json
import re
from base64 import b64encode
from copy import deepcopy
from io import StringIO
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from lib.plots.narrow import narrow

STATIC_SWITCH = "EVALBOOK_STATIC"  # the environment variable that the site's build sets
PHONE = "screen and (max-width: 620px)"  # below this, 9-point text in a wide figure is too small
# A hundredth of a point is invisible. Numbers below 1 are scales, and need their digits.
SPARE_DIGITS = re.compile(r"(?<=[ \"(-])([1-9]\d*\.\d\d)\d+")
INDENT = re.compile(r"\n +")


def svg(figure: Figure, **options: Any) -> str:
    """The same text on every run, with the figure's title. ``options`` go to ``savefig``."""
    file = StringIO()
    metadata = {"Title": title_of(figure), "Date": None, "Creator": None}
    figure.savefig(file, format="svg", metadata=metadata, **options)
    head, start, drawing = file.getvalue().partition("</metadata>")
    return head + start + INDENT.sub("\n", SPARE_DIGITS.sub(r"\1", drawing))


def collect_garbage_less_often() -> None:
    """For a process that draws many figures. By default, a twelfth of its time goes on that."""
    gc.set_threshold(20_000)


def title_of(figure: Figure) -> str:
    titles = [ax.get_title(side) for ax in figure.axes for side in ("left", "center")]
    return " ".join(next(filter(None, [figure.get_suptitle(), *titles]), "").split())


def address(drawing: str) -> str:
    """An SVG as a ``data:`` address."""
    return "data:image/svg+xml;base64," + b64encode(drawing.encode()).decode()


def packed(data: object) -> str:
    """Gzipped JSON in base 64, which ``unpack`` in the site's ``figures.js`` reads."""
    text = json.dumps(data, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def both_drawings(figure: Figure) -> dict[str, str]:
    """A cell's output: the figure, and the ``<source>`` that ``lib.site.figures`` puts with it."""
    wide = svg(figure, dpi=200, bbox_inches="tight")
    twin = deepcopy(figure)
    plt.close(twin)
    narrow(twin)
    # A figure with any layout engine, even an idle one, is drawn twice each time that it is saved.
    with matplotlib.rc_context({"figure.constrained_layout.use": False}):
        twin.set_layout_engine(None)
        source = f'<source media="{PHONE}" srcset="{address(svg(twin, dpi=200))}">'
    return {"image/svg+xml": wide, "text/html": source}
