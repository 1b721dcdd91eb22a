"""Mark up a chapter's predictions and quick questions, for predict.js and quick.js.

MyST-NB turns a code cell's tags into classes. It keeps nothing of a Markdown cell's metadata.
"""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

logger = logging.getLogger(__name__)

HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
OPTION = re.compile(r"^- \*\*([A-Z])\.\*\* ", re.MULTILINE)
REPLY = re.compile(r"^- \*\*([A-Z])\.\*\* (Right|Wrong)\. \S", re.MULTILINE)


def setup(app: Sphinx) -> None:
    app.connect("source-read", mark_up)


def mark_up(app: Sphinx, page: str, source: list[str]) -> None:
    if Path(app.env.doc2path(page)).suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], 4)
    for problem in problems(notebook.cells):
        logger.warning(problem, location=page)
    for cell in notebook.cells:
        if attributes := _attributes(cell):
            cell.source = f"<div {attributes}>\n\n{cell.source}\n\n</div>"
    source[0] = nbformat.writes(notebook)


def problems(cells: list[NotebookNode]) -> Iterator[str]:
    """What would keep the page from working as its metadata ask."""
    marked = [cell for cell in cells if _guesses(cell) or _tagged(cell, "covered")]
    if marked and not _guesses(marked[0]):
        yield f"{_named(marked[0])} is tagged `covered`, but no cell above it asks for guesses"
    for cell, following in zip(marked, [*marked[1:], None], strict=False):
        if _guesses(cell) and (following is None or _guesses(following)):
            yield f"{_named(cell)} asks for guesses, but no cell below it is tagged `covered`"
        if not all({"ask", "result"} <= set(guess) for guess in _guesses(cell)):
            yield f"{_named(cell)} has a guess without an `ask` or a `result`"
    for cell in cells:
        if _attributes(cell) and HEADING.search(cell.source):
            yield f"{_named(cell)} is covered or asks a question, so it cannot hold a heading"
        if _tagged(cell, "quick-question") and not _is_quick_question(cell.source):
            yield (
                f"{_named(cell)} is tagged `quick-question`, so it needs options `- **A.** ...`, "
                "then <details> with `- **A.** Wrong. ...` for each, of which one is `Right.`"
            )


def _is_quick_question(text: str) -> bool:
    question, _, answer = text.partition("<details>")
    replies = dict(REPLY.findall(answer))
    return OPTION.findall(question) == list(replies) and list(replies.values()).count("Right") == 1


def _attributes(cell: NotebookNode) -> str:
    if cell.cell_type != "markdown":
        return ""
    if guesses := _guesses(cell):
        return f'class="predict" data-guesses="{escape(json.dumps(guesses))}"'
    if _tagged(cell, "quick-question"):
        return 'class="quick-question"'
    return 'class="tag_covered"' if _tagged(cell, "covered") else ""


def _guesses(cell: NotebookNode) -> list[dict[str, object]]:
    return list(cell.metadata.get("evalbook", {}).get("guesses", []))


def _tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _named(cell: NotebookNode) -> str:
    return f"the cell that begins {cell.source[:50]!r}"
