"""The Sphinx extension that builds the book, and the tools that run its notebooks."""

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
    # The notebooks run in parallel before Sphinx reads them, which leaves it little to share out.
    return {"parallel_read_safe": False, "parallel_write_safe": True}
