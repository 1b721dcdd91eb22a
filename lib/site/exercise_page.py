"""A sheet as a page that reads whole by itself, and on which sheet/sheet.js takes answers."""

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lib.course.checking import judge
from lib.course.checking.cells import Output
from lib.course.checking.forms import shape_in_words
from lib.course.checking.solved_variants import Answer, Variant, solved_variants
from lib.course.checking.solving import solve
from lib.course.sheets import wording
from lib.course.sheets.model import Exercise, Part, Worksheet, in_points
from lib.course.sheets.writer import KERNEL, NOT_RUN
from lib.course.student import Sheet
from lib.plots.svg import address, packed


def page(worksheet: Worksheet, download: str) -> NotebookNode:
    """A notebook of Markdown alone. It shows the first variant, and carries the others.

    ``download`` is the address of the blank sheet, for the parts that need Python.
    """
    blocks = []
    for section in worksheet.sections:
        title, *opening = section.opening
        blocks += [title.source, wording.totals(worksheet)]
        for number in [exercise.number for exercise in section.exercises[:1]]:
            outputs = solve(worksheet, Sheet(""), only=number, show=True)[number].opening[1:]
            for cell, output in zip(opening, outputs, strict=True):
                blocks += [_given(cell), _printed(escape(output.text)) if output.text else ""]
        for exercise in section.exercises:
            blocks += ExercisePage(worksheet, exercise, download).blocks()
    metadata = {"kernelspec": KERNEL, "mystnb": NOT_RUN}
    notebook: NotebookNode = new_notebook(
        cells=[new_markdown_cell("\n\n".join(blocks))], metadata=metadata
    )
    return notebook


class ExercisePage:
    """One exercise. A *slot* is an element whose HTML differs from variant to variant."""

    def __init__(self, worksheet: Worksheet, exercise: Exercise, download: str) -> None:
        self.exercise = exercise
        self.variants = solved_variants(worksheet, exercise)
        self.download = download
        self.slots: list[list[str]] = []

    def blocks(self) -> list[str]:
        exercise = self.exercise
        body = [*self._data(), '<div class="new-numbers"></div>']
        for part, label in zip(exercise.parts, wording.labels(exercise), strict=True):
            body += self._part(part, label)
        body += [wording.drop_down("Hint", exercise.hint), _folded("Solution", self._solution())]
        data = htmlsafe_json_dumps(self._for_script(), allow_nan=False, separators=(",", ":"))
        body.append(f'<script type="application/json">{data}</script>')
        return [wording.heading(exercise), wording.taught_in(exercise), *_div("exercise", body)]

    def _data(self) -> Iterable[str]:
        study = self.exercise.study
        for i, cell in enumerate(self.exercise.given):
            if not study or i != self.exercise.study_at:
                yield _given(cell)
            elif study.show_code:
                yield _code(*self._slot(_highlighted(variant.study) for variant in self.variants))
            yield from self._outputs(cell, [variant.given[i] for variant in self.variants])

    def _part(self, part: Part, label: str) -> list[str]:
        blocks = [f"{f'**{label}** ' if label else ''}{part.ask} *({part.terms})*"]
        if part.options:
            blocks.append("\n".join(f"- {_option(*option)}" for option in part.options.items()))
        if part.stub:
            blocks.append(_code(_highlighted(part.stub)))
        if part.stub or part.needs_python or part.form == "figure":
            blocks.append(
                f'<p class="needs-python">This part needs Python. '
                f'<a href="{escape(self.download)}" download>Download the notebook.</a></p>'
            )
        if part.by_hand:
            rubric = [f"- {text} ({in_points(points)})" for text, points in part.rubric.items()]
            summary, fold = f"Rubric for {label}" if label else "Rubric", "\n".join(rubric)
        else:
            summary, fold = f"Answer to {label}" if label else "Answer", self._answer(part)
        # In print, the answers stand once, at the end of the solution.
        classes = "part-answer" + " on-screen" * (not part.by_hand)
        blocks += [f'<details class="{classes}"><summary>{summary}</summary>', fold, "</details>"]
        return _div("part", blocks)

    def _answer(self, part: Part) -> str:
        texts = [variant.answers[part.name].text for variant in self.variants]
        if part.stub:
            return _code(_highlighted(texts[0]))
        first, slot = self._slot(map(escape, texts))
        return f"<p{slot}>{first}</p>"

    def _solution(self) -> list[str]:
        blocks = []
        for i, cell in enumerate(self.exercise.solution):
            is_text = cell.cell_type == "markdown"
            blocks.append(cell.source if is_text else _code(_highlighted(cell.source)))
            blocks += self._outputs(cell, [variant.solution[i] for variant in self.variants])
        if self._answers(self.variants[0]):
            blocks.append("**Answers for the data above**")
            blocks.append(_printed(*self._slot(escape(self._answers(v)) for v in self.variants)))
        return blocks

    def _answers(self, variant: Variant) -> str:
        parts = zip(self.exercise.parts, wording.labels(self.exercise), strict=True)
        return "\n".join(
            f"{label} {variant.answers[part.name].text}".strip()
            for part, label in parts
            if not (part.by_hand or part.stub)
        )

    def _outputs(self, cell: NotebookNode, outputs: list[Output]) -> Iterable[str]:
        if any(output.text for output in outputs):
            yield _printed(*self._slot(escape(output.text) for output in outputs))
        if any(output.figures for output in outputs):
            first, slot = self._slot(
                _images(cell, one.figures, i > 0) for i, one in enumerate(outputs)
            )
            yield f'<div class="cell_output"{slot}>{first}</div>'

    def _slot(self, contents: Iterable[str]) -> tuple[str, str]:
        """The first variant's HTML, and the attribute by which the script finds its element."""
        self.slots.append(list(contents))
        return self.slots[-1][0], f' data-slot="{len(self.slots) - 1}"'

    def _for_script(self) -> dict[str, Any]:
        parts = self.exercise.parts
        return {
            "number": self.exercise.number,
            "parts": [*map(part_for_script, parts, wording.labels(self.exercise))],
            "variants": [
                {
                    "id": variant.student_id,
                    "slots": [slot[i] for slot in self.slots],
                    "answers": {name: answer_for_script(a) for name, a in variant.answers.items()},
                }
                for i, variant in enumerate(self.variants)
            ],
        }


def part_for_script(part: Part, label: str = "") -> dict[str, Any]:
    """What sheet/judge.js needs to know of a part, with the notebook's own messages."""
    return {
        "name": part.name,
        "label": label,
        "form": part.form,
        "tol": part.tol,
        "rel": part.rel,
        "count": int(np.prod(part.shape)) if part.shape else None,
        "shape": shape_in_words(part.shape),
        "options": list(part.options),
        "rubric": list(part.rubric.values()),
        "close": judge.CLOSE,
        "follows": judge.FOLLOWS,
        "percentage": judge.PERCENTAGE,
    }


def answer_for_script(answer: Answer) -> dict[str, Any]:
    return {"value": answer.value, "mistakes": answer.mistakes, "followed": answer.followed}


def _given(cell: NotebookNode) -> str:
    """The code that draws the data is folded away, so that the data stand out."""
    if cell.cell_type == "markdown":
        return str(cell.source)
    summary = "<summary>Show the code</summary>"
    return f'<details class="hide">{summary}{_code(_highlighted(cell.source))}</details>'


def _option(name: str, description: str) -> str:
    return f"`{name}`: {description}" if description else f"`{name}`"


def _images(cell: NotebookNode, figures: list[str], is_packed: bool) -> str:
    """A packed figure is a fifth of the size, and sheet.js unpacks it when it is shown."""
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "The exercise's figure.")
    sources = (
        f'data-packed="{packed(s)}"' if is_packed else f'src="{address(s)}"' for s in figures
    )
    return "".join(f'<img {source} alt="{escape(alt)}">' for source in sources)


def _highlighted(source: str) -> str:
    return str(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))).rstrip()


def _code(html: str, slot: str = "", language: str = "python") -> str:
    # On one line, because a blank line would end the HTML and return to Markdown.
    box = f'<div class="highlight"><pre{slot}>{html}</pre></div>'.replace("\n", "&#10;")
    return f'<div class="highlight-{language} notranslate">{box}</div>'


def _printed(html: str, slot: str = "") -> str:
    return _code(html, slot, "text")


def _folded(summary: str, blocks: list[str]) -> str:
    return wording.drop_down(summary, "\n\n".join(blocks))


def _div(name: str, blocks: list[str]) -> list[str]:
    return [f'<div class="{name}">', *blocks, "</div>"]
