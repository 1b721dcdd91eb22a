"""Run the book's notebooks on all cores, and hand their outputs to MyST-NB."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from lib.site.kernel import ENVIRONMENT
from lib.site.runs import Runs, code_cells
from lib.site.settings import Settings, settings_of

RUN_HERE = ("force", "cache")


class NotebookError(SphinxError):
    category = "A notebook failed"


def setup(app: Sphinx) -> None:
    # Kernels inherit this process's environment, also those that MyST-NB starts.
    os.environ.update(ENVIRONMENT, EVALBOOK_STATIC="1")
    # Late, because MyST-NB reads its configuration at the same event.
    app.connect("builder-inited", start, priority=900)


def start(app: Sphinx) -> None:
    env: Any = app.env
    folder = app.config.nb_execution_cache_path or Path(app.doctreedir).with_name(".runs")
    execution = Execution(Runs(Path(folder)), env.mystnb_config)
    if env.mystnb_config.execution_mode == "cache":
        # This leaves MyST-NB the Markdown pages, and its own cache would miss an edit to lib.
        env.mystnb_config = env.mystnb_config.copy(execution_mode="force")
    app.connect("env-get-outdated", execution.stale_pages)
    app.connect("env-before-read-docs", execution.run_in_parallel)
    # Late, so as to see the source as other extensions leave it.
    app.connect("source-read", execution.add_outputs, priority=900)
    # No thread may be left when Sphinx forks to write, or when the build has failed.
    for event in ("env-updated", "build-finished"):
        app.connect(event, lambda *_: execution.pool.shutdown(cancel_futures=True))


class Execution:
    """The three steps of a build that concern notebooks, in their order."""

    def __init__(self, runs: Runs, config: Any) -> None:
        self.runs = runs
        self.config = config
        self.failed: set[str] = set()
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.jobs: dict[str, Future[NotebookNode | None]] = {}

    def stale_pages(self, app: Sphinx, env: BuildEnvironment, *changes: Any) -> list[str]:
        return [
            page
            for page, metadata in env.metadata.items()
            if not self.runs.holds(metadata.get("run_inputs", {}))
        ]

    def run_in_parallel(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        """A free core takes the longest notebook that is left, so the cores finish together."""
        paths = {page: Path(env.doc2path(page)) for page in pages}
        for page, path in sorted(paths.items(), key=lambda item: -item[1].stat().st_size):
            if path.suffix == ".ipynb":
                notebook = nbformat.read(path, 4)
                settings = settings_of(notebook, path, self.config)
                if settings.mode in RUN_HERE:
                    self.jobs[page] = self.pool.submit(self._latest, page, notebook, path, settings)
        # Meanwhile Sphinx reads the Markdown, and then the notebooks in the order of their start.
        started = list(self.jobs)
        others = [page for page in pages if page not in started]
        pages[:] = sorted(started + others, key=lambda page: paths[page].suffix == ".ipynb")

    def add_outputs(self, app: Sphinx, page: str, source: list[str]) -> None:
        path = Path(app.env.doc2path(page))
        if path.suffix == ".ipynb":
            notebook = nbformat.reads(source[0], 4)
        elif is_myst_markdown_notebook(source[0]):
            notebook = read_myst_markdown_notebook(source[0], path=path)
        else:
            return
        settings = settings_of(notebook, path, self.config)
        # Any module may count for a page that MyST-NB runs, or that lib writes, as the exercises.
        app.env.metadata[page].update(run_inputs=self.runs.now, allow_errors=settings.allow_errors)
        # Markdown has no place for outputs, so MyST-NB runs it.
        if path.suffix != ".ipynb" or settings.mode not in RUN_HERE:
            return
        if page in self.jobs:
            self.jobs.pop(page).result()
        run = None if page in self.failed else self._latest(page, notebook, path, settings)
        if run is None:
            return
        for cell, ran in zip(code_cells(notebook), code_cells(run), strict=True):
            cell.outputs = ran.outputs
        notebook.metadata.language_info = run.metadata.language_info
        notebook.metadata.setdefault(self.config.metadata_key, {})["execution_mode"] = "off"
        source[0] = nbformat.writes(notebook)
        app.env.metadata[page]["run_inputs"] = dict(run.metadata.inputs)

    def _latest(
        self, page: str, notebook: NotebookNode, path: Path, settings: Settings
    ) -> NotebookNode | None:
        """The run, or None if it failed and the build goes on. MyST-NB then runs it, and warns."""
        try:
            return self.runs.latest(page, notebook, path.parent, settings)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            if settings.raise_on_error:
                raise NotebookError(f"{page}: {error}") from None
            self.failed.add(page)
            return None
