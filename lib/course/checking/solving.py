"""Run a sheet's solutions for one student, in this process."""

import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output
from nbformat import NotebookNode

from lib.course import expect
from lib.course.checking.answers import Json, decode_arguments, draw_calls, to_json
from lib.course.checking.cells import Output, open_figures, run_cell
from lib.course.checking.following import Earlier, Followed, follow
from lib.course.checking.forms import form_problem, numbers_in
from lib.course.sheets.model import Exercise, Part, Section, SheetError, Worksheet
from lib.course.student import Sheet, fingerprint


@dataclass(frozen=True)
class Expected:
    """A part's right answer and its known wrong ones as JSON. A function has one per call."""

    part: Part
    declared: expect.Declared = field(repr=False)
    value: Json
    mistakes: dict[str, Json]
    calls: list[Json] | None = None
    followed: list[Followed] = field(default_factory=list)


@dataclass(frozen=True)
class Solved:
    """One exercise for one student.

    ``opening``, ``given`` and ``solution`` have the output of each cell of its section's opening,
    and of the exercise's lists of those names.
    """

    number: int
    fingerprint: str
    variant: str | None
    expected: dict[str, Expected]
    warnings: list[str]
    opening: list[Output] = field(default_factory=list)
    given: list[Output] = field(default_factory=list)
    solution: list[Output] = field(default_factory=list)

    @property
    def request(self) -> Json:
        """Which answers to fetch, and what to call the functions on. No expected value is in it."""
        calls = {name: expected.calls for name, expected in self.expected.items()}
        return {"exercise": self.number, "parts": calls}


def solve(
    worksheet: Worksheet,
    sheet: Sheet,
    *,
    secret: str = "",
    only: int | None = None,
    show: bool = False,
    format_1: bool = False,
    fingerprints: bool = True,
) -> dict[int, Solved]:
    """Every exercise, or ``only`` one, by number. ``secret`` seeds the functions' test inputs.

    With ``show``, the cells' outputs include figures and the values of their last lines.
    In ``format_1``, a function gets a data frame as a list, and fingerprints leave out dates.
    Only marking reads the ``fingerprints``, which take long for a large table.
    """
    solved = {}
    for section in worksheet.sections:
        shared: dict[str, Any] = {"__name__": "__main__", "sheet": sheet, "expect": expect}
        shared["STUDENT_ID"] = sheet.student_id
        exercises = [exercise for exercise in section.exercises if only in (None, exercise.number)]
        if exercises:
            with _running("the set-up", worksheet, section, sheet):
                opening = [_run(cell, shared, show) for cell in section.opening]
        for exercise in exercises:
            with _running(f"exercise {exercise.number}", worksheet, section, sheet) as caught:
                # Each starts from the set-up alone, as it does when it is set by itself.
                one = _solve(
                    exercise, dict(shared), sheet, secret, caught, show, format_1, fingerprints
                )
                solved[exercise.number] = replace(one, opening=opening)
    return solved


def _solve(
    exercise: Exercise,
    namespace: dict[str, Any],
    sheet: Sheet,
    secret: str,
    caught: list[warnings.WarningMessage],
    show: bool,
    format_1: bool,
    fingerprints: bool,
) -> Solved:
    variant, given = None, []
    for i, cell in enumerate(exercise.given):
        if exercise.study and i == exercise.study_at:
            variant, source = exercise.study.for_student(sheet)
            given.append(run_cell(source, namespace, show))
            namespace[exercise.study.variable] = variant
        else:
            given.append(_run(cell, namespace, show))
    data = [namespace[name] for name in exercise.data_names]
    stamp = fingerprint(data, dates=not format_1) if fingerprints else ""
    solution = [_run(cell, namespace, show) for cell in exercise.solution]
    shown = [f"{warning.category.__name__}: {warning.message}" for warning in caught]
    expected: dict[str, Expected] = {}
    for part in exercise.parts:
        rng = sheet.inputs_rng(part.name, secret)
        one = _expected(part, eval(part.call, namespace), rng, format_1)
        expected[part.name] = _with_follow_through(one, expected)
    return Solved(exercise.number, stamp, variant, expected, shown, given=given, solution=solution)


def _expected(
    part: Part, declared: expect.Declared, rng: np.random.Generator, format_1: bool
) -> Expected:
    wrong = {message: value for message, value in declared.mistakes.items() if value is not None}
    if declared.inputs is None:
        value = to_json(declared.value)
        _require_well_posed(part, value)
        return Expected(part, declared, value, {m: to_json(x) for m, x in wrong.items()})
    calls = draw_calls(declared.inputs, rng, frames=not format_1)

    def results(function: Any) -> list[Json]:
        return [to_json(function(*decode_arguments(call))) for call in calls]

    mistakes = {message: results(function) for message, function in wrong.items()}
    return Expected(part, declared, results(declared.value), mistakes, calls)


def _with_follow_through(expected: Expected, before: dict[str, Expected]) -> Expected:
    earlier = {
        name: Earlier(one.part, one.value, one.mistakes, [f for f in one.followed if f.after])
        for name, one in before.items()
        if one.calls is None and not one.part.by_hand
    }
    followed = follow(expected.declared.follows, expected.mistakes, earlier)
    return replace(expected, followed=list(followed))


def _require_well_posed(part: Part, value: Json) -> None:
    if part.by_hand:
        return
    if problem := form_problem(value, part.form, part.detail):
        raise SheetError(f"`{part.name}` is {value!r}, which has the wrong form. {problem}")
    numbers = numbers_in(value)
    if part.options or numbers is None:
        return
    if not all(map(math.isfinite, numbers.flat)):
        raise SheetError(f"`{part.name}` is {value!r}, which is not finite")
    if not (part.tol or part.rel or np.allclose(numbers, numbers.round(), rtol=0, atol=1e-9)):
        raise SheetError(f"`{part.name}` is {value!r}, so it needs a tolerance: add tol= or rel=")


def _run(cell: NotebookNode, namespace: dict[str, Any], show: bool) -> Output:
    return run_cell(cell.source, namespace, show) if cell.cell_type == "code" else Output()


@contextmanager
def _running(
    where: str, worksheet: Worksheet, section: Section, sheet: Sheet
) -> Iterator[list[warnings.WarningMessage]]:
    """Keep the sheet's output and figures from the caller, and say where an error came from."""
    figures = open_figures()
    try:
        there = chdir(section.folder) if section.folder else nullcontext()
        with there, capture_output(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            yield caught
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, SheetError) else f"{type(error).__name__}: {error}"
        place = f"{worksheet.name}, {where}, ID {sheet.student_id!r}"
        raise SheetError(f"{place}: {cause}") from error
    finally:
        for figure in open_figures() - figures:
            sys.modules["matplotlib.pyplot"].close(figure)
