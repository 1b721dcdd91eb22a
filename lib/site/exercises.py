"""The book's exercise pages: each sheet with its hints and worked solutions in drop-downs."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.application import Sphinx

from lib.course import Sheet
from lib.course.sheets import wording
from lib.course.sheets.model import Exercise, Worksheet, in_points
from lib.course.sheets.reader import read_sheet
from lib.course.sheets.writer import KERNEL, NOT_RUN

FOLDER = "notebooks/exercises/"
ABOUT = (
    "This page shows one set of data, with its solutions.\n"
    "Download the notebook to have your answers checked, and to draw other data."
)


def setup(app: Sphinx) -> None:
    app.connect("source-read", show_solutions)


def show_solutions(app: Sphinx, docname: str, source: list[str]) -> None:
    """Build a blank sheet's page from its solutions. The file to download stays blank."""
    if docname.startswith(FOLDER) and Path(app.env.doc2path(docname)).suffix == ".ipynb":
        path = Path(app.srcdir, "notebooks", "solutions", f"{docname.removeprefix(FOLDER)}.ipynb")
        app.env.note_dependency(str(path))
        source[0] = nbformat.writes(page(read_sheet(path)))


def page(worksheet: Worksheet) -> NotebookNode:
    """A notebook of Markdown alone, with the outputs that the sheet has stored."""
    blocks = []
    for section in worksheet.sections:
        title, *opening = section.opening
        blocks += [title.source, wording.totals(worksheet), ABOUT, *map(_given, opening)]
        for exercise in section.exercises:
            blocks += _exercise(exercise)
    metadata = {"kernelspec": KERNEL, "mystnb": NOT_RUN}
    notebook: NotebookNode = new_notebook(
        cells=[new_markdown_cell("\n\n".join(blocks))], metadata=metadata
    )
    return notebook


def _exercise(exercise: Exercise) -> list[str]:
    blocks = [wording.heading(exercise), wording.taught_in(exercise)]
    for i, cell in enumerate(exercise.given):
        if exercise.study and i == exercise.study_at:
            _, source = exercise.study.for_student(Sheet(""))
            blocks += [_fenced(source, "python")] * exercise.study.show_code + [_output(cell)]
        else:
            blocks.append(_given(cell))
    for part, question in zip(exercise.parts, wording.questions(exercise), strict=True):
        blocks += [question, _fenced(part.stub, "python")]
    solution = [*map(_worked, exercise.solution)]
    if answers := _output(exercise.key):
        solution += ["**Answers for the data on this page**", answers]
    for part in exercise.parts:
        rubric = [f"- {text} ({in_points(points)})" for text, points in part.rubric.items()]
        solution += ["**Rubric**", "\n".join(rubric)] if rubric else []
    return [*blocks, wording.drop_down("Hint", exercise.hint), _folded("Solution", solution)]


def _given(cell: NotebookNode) -> str:
    """The code that draws the data is folded away, so that the data stand out."""
    if cell.cell_type == "markdown":
        return str(cell.source)
    code, output = _fenced(cell.source, "python"), _output(cell)
    return f"{_folded('Code', [code])}\n\n{output}"


def _worked(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return str(cell.source)
    return f"{_fenced(cell.source, 'python')}\n\n{_output(cell)}"


def _output(cell: NotebookNode) -> str:
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return _fenced("\n".join(t.rstrip() for t in texts if not t.startswith("<Figure")), "text")


def _folded(summary: str, blocks: list[str]) -> str:
    return wording.drop_down(summary, "\n\n".join(blocks))


def _fenced(text: str, language: str) -> str:
    return f"````{language}\n{text}\n````" if text else ""
