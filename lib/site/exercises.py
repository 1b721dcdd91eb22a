"""Put each sheet's solved page in the place of its blank, and add the scripts that take answers."""

from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from lib.course.sheets.model import Worksheet
from lib.course.sheets.reader import read_sheet
from lib.site.launch import LAUNCH

FOLDER = "notebooks/exercises/"
SCRIPTS = ("typed", "judge", "parts", "sheet")


def setup(app: Sphinx) -> None:
    sheets = SolvedSheets()
    # Early, so that the sheets are solved while the chapters run and while Sphinx reads.
    app.connect("env-before-read-docs", sheets.start, priority=100)
    app.connect("source-read", sheets.show_solutions)
    for event in ("env-updated", "build-finished"):
        app.connect(event, sheets.stop)
    app.connect("html-page-context", add_scripts)


class SolvedSheets:
    """Builds each blank sheet's page from its solutions. The file to download stays blank."""

    def __init__(self) -> None:
        # A new process, unlike a fork, starts NumPy with the one thread that the build asks for.
        self.pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
        self.pages: dict[str, Future[str]] = {}

    def start(self, app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
        self.pages = {
            name: self.pool.submit(_page_as_text, _solutions_of(app, name))
            for name in sorted(names)
            if name.startswith(FOLDER) and Path(env.doc2path(name)).suffix == ".ipynb"
        }

    def show_solutions(self, app: Sphinx, name: str, source: list[str]) -> None:
        if name in self.pages:
            app.env.note_dependency(str(_solutions_of(app, name)))
            source[0] = self.pages[name].result()

    def stop(self, *event: Any) -> None:
        self.pool.shutdown(cancel_futures=True)


def _solutions_of(app: Sphinx, name: str) -> Path:
    return Path(app.srcdir, "notebooks", "solutions", f"{name.removeprefix(FOLDER)}.ipynb")


def _page_as_text(path: Path) -> str:
    from lib.plots.svg import collect_garbage_less_often

    collect_garbage_less_often()
    return str(nbformat.writes(page(read_sheet(path))))


def add_scripts(app: Sphinx, page: str, *context: Any) -> None:
    if page.startswith(FOLDER):
        for name in SCRIPTS:
            app.add_js_file(f"sheet/{name}.js", loading_method="defer")


def page(worksheet: Worksheet) -> NotebookNode:
    """The solved page of one sheet."""
    # It loads matplotlib and scikit-learn, which a build that solves no sheet can spare.
    from lib.site import exercise_page

    return exercise_page.page(worksheet, f"../../{LAUNCH}/{FOLDER}{worksheet.name}.ipynb")
