"""What a saved notebook says without being run."""

import ast
import re

from nbformat import NotebookNode

from lib.course.sheets.model import code_of

ID_LINE = re.compile(r"^[ \t]*STUDENT_ID[ \t]*=.*", re.MULTILINE)
STAMP = re.compile(r"^Data fingerprint (\d{1,4}): ([0-9a-f]{8})$", re.MULTILINE)
UNQUOTED = re.compile(r"[\w@.-]*\d[\w@.-]*")
WRITTEN = re.compile(r"^sheet\[(\d{1,4})\]\.(\w+) *= *r?[\"']", re.MULTILINE)
# A student's own text ends at the posted notebook's next question, hint or exercise.
POSTED_TEXT = re.compile(r"\*\([\d.]{1,9} points?; |<summary>Hint<|\A## \d+\. ")


def typed_id(notebook: NotebookNode) -> str:
    """The first ``STUDENT_ID`` that is filled in with text or digits, or "" if there is none."""
    for line in ID_LINE.findall("\n".join(code_of(notebook.cells))):
        text = line[:300].partition("=")[2].strip()
        try:
            value = ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError):
            # Python cannot read 007 or s12 without straight quotes, but they still say who it is.
            bare = text.partition("#")[0].strip(" “”‘’\"'")
            value = bare if UNQUOTED.fullmatch(bare) else None
        if isinstance(value, str | int) and str(value).strip():
            return str(value)
    return ""


def saved_fingerprints(notebook: NotebookNode) -> dict[int, str]:
    """The fingerprint of each exercise's data, as the student's own computer drew them."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    text = "\n".join(output.get("text", "") for output in outputs)
    return {int(number): stamp for number, stamp in STAMP.findall(text)}


def written_text(notebook: NotebookNode) -> dict[str, tuple[str, str]]:
    """By question, the text in a written answer's cell, and in the text cells added below it."""
    found: dict[str, tuple[str, list[str]]] = {}
    added: list[str] = []
    for cell in notebook.cells:
        if opening := WRITTEN.search(cell.source):
            added = []
            inside = cell.source[opening.end() :].strip(" \t\r\n\"'")
            found.setdefault(f"{opening[1]}.{opening[2]}", (inside, added))
        elif POSTED_TEXT.search(cell.source):
            added = []
        elif cell.cell_type != "code":
            added.append(cell.source.strip())
    return {question: (inside, "\n\n".join(below)) for question, (inside, below) in found.items()}
