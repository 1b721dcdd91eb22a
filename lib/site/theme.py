"""Add the book's styles and scripts to the theme, and take out what would reach for a server."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

STATIC = Path(__file__).with_name("static")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_static_folder)
    app.connect("html-page-context", drop_thebe, priority=900)
    for sheet in sorted(STATIC.glob("*.css")):
        app.add_css_file(sheet.name, priority=900 if sheet.name == "book.css" else 901)
    for script in sorted(STATIC.glob("*.js")):
        first = script.name == "base.js"
        app.add_js_file(script.name, priority=499 if first else 500, loading_method="defer")


def add_static_folder(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Jupyter Book always loads Thebe. It is unused, names a CDN, and throws on every page."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes}".lower()
    ]
