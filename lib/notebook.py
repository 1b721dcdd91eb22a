"""What every chapter needs from its notebook: the book's look, source code, and checks."""

import inspect
import os
import sys
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display_markdown
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats

from lib.plots.style import use_style
from lib.plots.svg import STATIC_SWITCH, both_drawings, collect_garbage_less_often

__all__ = ["set_up", "show_source", "text_says"]

BOOK_SEED = 0


def set_up() -> None:
    """Use the book's figure style, print three decimals, and keep warnings to one line."""
    use_style()
    set_matplotlib_formats("svg", dpi=200)  # the dpi is for rasterized parts
    if os.environ.get(STATIC_SWITCH):
        display: Any = InteractiveShell.instance().display_formatter
        display.formatters["image/svg+xml"].pop(Figure, None)  # it would overrule the next
        display.mimebundle_formatter.for_type(Figure, both_drawings)
        plt.uninstall_repl_displayhook()  # it draws each figure once more, and shows nothing
        collect_garbage_less_often()
    np.set_printoptions(precision=3, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3)
    pd.set_option("display.chop_threshold", sys.float_info.min)  # so that -0.0 prints as 0
    warnings.formatwarning = _one_line


def show_source(*definitions: Any) -> None:
    """Display the real source of functions, methods, properties or classes."""
    sources = [textwrap.dedent(inspect.getsource(getattr(d, "fget", d))) for d in definitions]
    display_markdown("```python\n" + "\n\n".join(sources) + "```", raw=True)


@contextmanager
def text_says(seed: int | None, claim: str) -> Iterator[None]:
    """Check a claim of the text with the ``assert`` lines in the block.

    At the book's seed, a failure stops the notebook. At any other, it prints one sentence.

    >>> with text_says(42, "the mean is below 0.5"):
    ...     assert 0.51 < 0.5
    With SEED = 42, this run differs from the text, which says that the mean is below 0.5.
    """
    try:
        yield
    except AssertionError as error:
        differs = f"this run differs from the text, which says that {claim}."
        if seed == BOOK_SEED:
            advice = "If you changed a cell or ran it twice, restart the kernel and run all cells."
            raise AssertionError(f"{differs} {advice}") from error
        print(f"With SEED = {seed}, {differs}")


def _one_line(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    line: str | None = None,
) -> str:
    return f"{category.__name__}: {message}\n"
