"""The Sphinx extension that builds the book, and the tools that run its notebooks."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx

PARTS = (
    "contents",
    "execution",
    "exercises",
    "questions",
    "anchors",
    "checks",
    "figures",
    "launch",
    "theme",
    "api_links",
    "pdf_link",
    "search",
    "sidebar",
)


def setup(app: "Sphinx") -> dict[str, Any]:
    # Imported here, so that notebooks can be run where Sphinx is not installed.
    for part in PARTS:
        import_module(f"lib.site.{part}").setup(app)
    app.connect("env-updated", write_in_parallel)
    # The notebooks already run in parallel while Sphinx reads.
    return {"parallel_read_safe": False, "parallel_write_safe": True}


def write_in_parallel(app: "Sphinx", env: Any) -> None:
    """Jupyter Book has no option for this. Sphinx counts the process that hands out the pages."""
    app.parallel = (os.cpu_count() or 1) + 1
