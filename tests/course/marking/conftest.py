"""A small assignment that needs only NumPy, and a class that can hand it in."""

import csv
import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib.course.assignment import assign, load_assignment
from lib.course.cli import main
from lib.course.marking import grading
from lib.course.sandbox.isolation import why_unavailable

HELP = "### Hint\n\nSee the chapter.\n\n### Solution"
SHEET = [
    new_markdown_cell("# Errors"),
    new_code_cell(
        'from lib.course import Sheet, expect\n\nSTUDENT_ID = ""\nsheet = Sheet(STUDENT_ID)'
    ),
    new_code_cell("import numpy as np"),
    new_markdown_cell("## Mean error\n\n*by hand, 5 minutes*\n\nHere are five errors."),
    new_code_cell('errors = sheet.rng("errors").integers(1, 10_000, 5)'),
    new_markdown_cell(HELP),
    new_code_cell(
        'expect.number("mean", "The mean?", errors.mean(), points=2, tol=0.01,\n'
        '              mistakes={"That is the sum.": errors.sum()})\n'
        'expect.number("worst", "The largest?", errors.max())'
    ),
    new_markdown_cell("## Hits\n\n*write the function, 5 minutes*\n\nCount agreements."),
    new_markdown_cell(HELP),
    new_code_cell("def hits(y, y_hat):\n    return int(np.sum(y == y_hat))"),
    new_code_cell(
        'expect.function("hits", "Write it.", hits, points=3,\n'
        "                inputs=lambda rng: (rng.integers(0, 2, 9), rng.integers(0, 2, 9)))"
    ),
    new_markdown_cell("## Why\n\n*interpret, 5 minutes*\n\nThink of rare classes."),
    new_markdown_cell(HELP),
    new_code_cell('expect.written("why", "Why?", rubric={"Names the rare class.": 4})'),
]
RIGHT = {
    "mean": "sheet[1].mean = errors.mean()",
    "worst": "sheet[1].worst = errors.max()",
    "hits": "def hits(y, y_hat):\n    return (y == y_hat).sum()\n\n\nsheet[2].hits = hits",
}


class Course:
    """The right answers earn 6 of the 10 points. The other 4 are for a written answer.

    With a ``kernel``, a notebook is run before it is handed in.
    """

    def __init__(self, folder: Path, kernel=None) -> None:
        self.folder, self.kernel = folder, kernel
        self.options = []
        self.hw, self.inbox, self.results = folder / "hw", folder / "inbox", folder / "results"
        nbformat.write(new_notebook(cells=SHEET), folder / "sheet.ipynb")
        assign([str(folder / "sheet.ipynb")], self.hw)
        self.inbox.mkdir()

    def notebook(self, student_id: str, *, first: str = "", **answers: str) -> dict:
        """The posted notebook with right answers, but for ``answers``. ``first`` runs before."""
        notebook = json.loads((self.hw / "student" / "hw.ipynb").read_bytes())
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            source = "".join(cell["source"])
            cell["source"] = source.replace('STUDENT_ID = ""', f"STUDENT_ID = {student_id!r}")
            for name, code in (RIGHT | answers).items():
                if f"].{name} = " in source:
                    cell["source"] = code
        if first:
            notebook["cells"].insert(0, new_code_cell(first))
        return notebook

    def hand_in(self, name: str, notebook: dict, *, run: bool = True) -> Path:
        if self.kernel and run:
            self.kernel.run_all(notebook)
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook))
        return path

    def run(self, *options: object, upload: Path | None = None) -> int:
        arguments = ["grade", self.hw, upload or self.inbox, "--out", self.results, *options]
        return main([str(argument) for argument in [*arguments, *self.options]])

    def grade(self, *options: object, upload: Path | None = None) -> dict[str, dict[str, str]]:
        assert self.run(*options, upload=upload) == 0
        return {row["student_id"]: row for row in self.rows("grades.csv")}

    def rows(self, name: str) -> list[dict[str, str]]:
        with (self.results / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def enter(self, cells: dict[tuple[str, str], dict[str, str]], **how: str) -> None:
        """Edit marks.csv by student and question, and save it as a spreadsheet might."""
        rows = [r | cells.get((r["student_id"], r["question"]), {}) for r in self.rows("marks.csv")]
        header = list(dict.fromkeys(name for row in rows for name in row))
        encoding = how.pop("encoding", "utf-8")
        with (self.results / "marks.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, header, **how)
            writer.writeheader()
            writer.writerows(reversed(rows))

    def page(self, name: str) -> str:
        return (self.results / name).read_text(encoding="utf-8")

    def edit_key(self, old: str, new: str) -> None:
        key = self.hw / "key" / "solution.ipynb"
        assert old in key.read_text(encoding="utf-8")
        key.write_text(key.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    @property
    def assignment(self):
        return load_assignment(self.hw)


@pytest.fixture(scope="session")
def bubblewrap():
    if reason := why_unavailable():
        pytest.skip(f"no sandbox: {reason}")


@pytest.fixture
def unmarked(tmp_path):
    """A course whose notebooks nobody runs."""
    return Course(tmp_path)


@pytest.fixture
def course(tmp_path, kernel, monkeypatch):
    monkeypatch.setattr(grading, "why_unavailable", lambda: "bubblewrap is not installed")
    return Course(tmp_path, kernel)


@pytest.fixture
def sandboxed(bubblewrap, unmarked, monkeypatch):
    unmarked.options = ["--run", "all"]
    monkeypatch.setattr(grading, "why_unavailable", lambda: None)  # ``bubblewrap`` has tried it.
    return unmarked
