"""Run a notebook, and keep its outputs for as long as nothing that made them has changed.

Jupyter's own cache looks only at a notebook's code, so an edit to ``lib`` would leave old figures.
"""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from lib.site import kernel
from lib.site.settings import Settings

LIB = Path(__file__).parents[1]
LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy")
# One to a line, since nbclient's time to tidy a line of output grows with the square of its length.
LIST_MODULES = r"print(*__import__('sys').modules, sep='\n')"


def fingerprints() -> dict[str, str]:
    """A hash of each module and data file in ``lib``, and the version of each main library."""
    found = {f"{name} version": version(name) for name in LIBRARIES}
    for path in LIB.rglob("*"):
        name = path.relative_to(LIB.parent)
        if path.is_file() and "__pycache__" not in name.parts and name.parts[1] != "site":
            module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
            key = f"{module} module" if name.suffix == ".py" else name.as_posix()
            found[key] = sha256(path.read_bytes()).hexdigest()
    return found


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def recipe(notebook: NotebookNode, settings: Settings) -> list[object]:
    """What decides a run. Tags count, because one can skip a cell or excuse its error."""
    cells = [[cell.source, cell.metadata.get("tags", [])] for cell in code_cells(notebook)]
    return [cells, settings.allow_errors, settings.in_temp]


@dataclass
class Runs:
    """The latest run of each page, stored in ``folder``."""

    folder: Path
    # Taken before any notebook runs, so that an edit during a build shows in the next one.
    now: dict[str, str] = field(default_factory=fingerprints)
    made_now: set[str] = field(default_factory=set)

    def holds(self, inputs: dict[str, str]) -> bool:
        """Whether everything that went into a run is still as it was."""
        return inputs.items() <= self.now.items()

    def latest(
        self, page: str, notebook: NotebookNode, directory: Path, settings: Settings
    ) -> NotebookNode:
        """A run of this notebook's code, made now if need be, with ``inputs`` in its metadata."""
        path = self.folder / f"{page}.json"
        if path.exists() and (settings.mode == "cache" or page in self.made_now):
            stored: NotebookNode = nbformat.from_dict(json.loads(path.read_bytes()))
            same = stored.metadata.get("recipe") == recipe(notebook, settings)
            if same and self.holds(stored.metadata.inputs):
                return stored
        run = self._run(notebook, directory, settings)
        self.made_now.add(page)
        path.parent.mkdir(parents=True, exist_ok=True)
        # Written aside and then moved, so that a build that is killed leaves no half of a file.
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(run))
        draft.replace(path)
        return run

    def _run(self, notebook: NotebookNode, directory: Path, settings: Settings) -> NotebookNode:
        run: NotebookNode = nbformat.from_dict(notebook)
        run.cells.append(nbformat.v4.new_code_cell(LIST_MODULES))
        with TemporaryDirectory() as empty:
            folder = Path(empty) if settings.in_temp else directory
            kernel.run(run, folder, timeout=settings.timeout, allow_errors=settings.allow_errors)
        listing = "".join(output.text for output in run.cells.pop().outputs)
        run.metadata.inputs = self.inputs(listing.split())
        run.metadata.recipe = recipe(notebook, settings)
        return run

    def inputs(self, modules: list[str]) -> dict[str, str]:
        """What a run depends on: the modules that it imported, the data files and the libraries."""
        imported = {f"{module} module" for module in modules}

        def counts(key: str) -> bool:
            if key.endswith(" module"):
                return key in imported
            return "lib.course" in modules or not key.startswith("lib/course/")

        return {key: fingerprint for key, fingerprint in self.now.items() if counts(key)}
