"""An exercise worked for several IDs, as plain data for the site and for paper exams."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from lib.course.checking.answers import Json
from lib.course.checking.cells import Output
from lib.course.checking.forms import as_options, numbers_in
from lib.course.checking.solving import Expected, Solved, solve
from lib.course.sheets.model import Exercise, Part, Worksheet, code_of
from lib.course.student import Sheet

MOST_IDS = 60


@dataclass(frozen=True)
class Answer:
    """A right answer as ``text``, and as the flat list of numbers or options that it is judged by.

    ``mistakes`` pairs each message with its wrong answer, in the order in which they are tried.
    ``followed`` pairs wrong answers to earlier parts, by name, with the answer that they lead to.
    """

    text: str
    value: list[Json]
    mistakes: list[tuple[str, list[Json]]]
    followed: list[tuple[dict[str, list[Json]], list[Json]]] = field(default_factory=list)


@dataclass(frozen=True)
class Variant:
    """What the notebook shows and accepts with this ``student_id``. ``study`` is its source.

    ``opening`` has the outputs of the set-up of the exercise's section.
    """

    student_id: str
    study: str
    given: list[Output]
    solution: list[Output]
    answers: dict[str, Answer]
    opening: list[Output] = field(default_factory=list)

    @property
    def shown(self) -> str:
        """All that a student sees of this variant, to compare with another."""
        return repr([self.opening, self.study, self.given])


def solved_variants(
    worksheet: Worksheet, exercise: Exercise, count: int = 12, *, salt: str = ""
) -> list[Variant]:
    """Up to ``count`` variants that differ, from the IDs "", "1", "2" and so on.

    Each variant of a study is among them. An exercise with no data has only one.
    A ``salt`` gives other data than the site's.
    """
    unseen = {name for name, _ in exercise.study.variants} if exercise.study else set()
    variants: dict[str, Variant] = {}
    for n in range(MOST_IDS if salt or code_of(exercise.given) else 1):
        sheet = Sheet(n + 1, salt=salt) if salt else Sheet(n or "")
        name, study = exercise.study.for_student(sheet) if exercise.study else ("", "")
        if name not in unseen and len(variants) + len(unseen) >= count:
            continue
        [solved] = solve(
            worksheet, sheet, only=exercise.number, show=True, fingerprints=False
        ).values()
        answers = _answers(exercise, solved)
        variant = Variant(
            sheet.student_id, study, solved.given, solved.solution, answers, solved.opening
        )
        # A lab may print the same for everyone, although its data and answers differ.
        variants.setdefault(repr([variant.shown, answers]), variant)
        unseen.discard(name)
    return list(variants.values())


def _answers(exercise: Exercise, solved: Solved) -> dict[str, Answer]:
    answers = {}
    for name, expected in solved.expected.items():
        part = expected.part
        if part.form == "function":
            answers[name] = Answer(_definition(exercise, expected), [], [])
        elif not part.by_hand:
            wrong = [(message, _flat(part, value)) for message, value in expected.mistakes.items()]
            mistakes = [(message, value) for message, value in wrong if value is not None]
            right = _flat(part, expected.value) or []
            answers[name] = Answer(
                answer_text(part, expected.value), right, mistakes, [*_followed(expected)]
            )
    return answers


def _followed(expected: Expected) -> Iterator[tuple[dict[str, list[Json]], list[Json]]]:
    for case in expected.followed:
        after = {
            part.name: x for part, wrong in case.after if (x := _flat(part, wrong)) is not None
        }
        value = _flat(expected.part, case.value)
        if value is not None and 0 < len(after) == len(case.after):
            yield after, value


def _flat(part: Part, value: Json) -> list[Json] | None:
    """None for a mistake that nobody can type, such as NaN."""
    if part.options:
        return [name for name in part.options if as_options(name) <= as_options(value)]
    numbers = numbers_in(value)
    return numbers.ravel().tolist() if numbers is not None and np.isfinite(numbers).all() else None


def answer_text(part: Part, value: Json) -> str:
    """The answer as a student would write it, with a digit more than the tolerance needs."""
    if part.options:
        return ", ".join(_flat(part, value) or ["none of them"])
    if isinstance(value, list):
        return f"[{', '.join(answer_text(part, item) for item in value)}]"
    tolerance = max(part.tol, part.rel * abs(value)) or 10
    decimals = max(0, int(np.ceil(1 - np.log10(tolerance))))
    return np.format_float_positional(round(value, decimals) + 0.0, trim="-")


def _definition(exercise: Exercise, expected: Expected) -> str:
    return next(
        str(ast.get_source_segment(source, node))
        for source in code_of(exercise.solution)
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name == expected.declared.value.__name__
    )
