"""A notebook's answers, from its records or from a run, and each reason to doubt them."""

import re
import warnings
from dataclasses import dataclass

from lib.course.checking.answers import Reply
from lib.course.checking.judge import judge
from lib.course.checking.names import names_read, names_set
from lib.course.checking.records import Record, bare_code, cell_hash
from lib.course.checking.solving import Expected, Solved
from lib.course.marking.work import Entered, Work
from lib.course.sandbox.supervisor import Run
from lib.course.sheets.model import Exercise, code_of
from lib.course.student import fingerprint, normal_id

_UNDEFINED = re.compile(r"NameError: name '(\w+)'")
_NOT_THE_CODES_FAULT = re.compile(r"\w*(Memory|Import|ModuleNotFound|FileNotFound|Permission)Error")
_EARLIER_OUTPUT = re.compile(r"(?<![\w.])(_+\d*|Out)(?![\w,]| +in\b| *=(?!=))")


@dataclass(frozen=True)
class Found:
    """``doubt`` leaves the answer to a person, and ``doubt_if_wrong`` does unless it is right."""

    reply: Reply | None = None
    source: str = ""
    doubt: str = ""
    doubt_if_wrong: str = ""


class Recorded:
    """The answers as the student's own computer recorded them."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.hashes = set(map(cell_hash, work.cells.values()))
        self.code = "".join(_squeezed(source) for source in work.cells.values())

    def find(self, exercise: Exercise, solved: Solved, expected: Expected) -> Found:
        question = f"{exercise.number}.{expected.part.name}"
        saved = [(record, cell) for record, cell in self.work.records if record.about == question]
        if not saved:
            cause = "No answer is recorded: its cell was not run, failed, or is not as posted."
            return Found(doubt=_unread(self.work, question, cause))
        record = saved[-1][0]
        doubt = self._at_odds(question, saved, expected) or self._function_doubt(record, expected)
        if_wrong = _other_data(self.work, solved, exercise, record.data)
        if not self.hashes.issuperset(record.uses):
            if_wrong = "A cell that this answer uses was changed or deleted after it was recorded."
        if_wrong = if_wrong or _outside_cause(self.work, record.reply)
        if not if_wrong and judge(expected, record.reply).status != "right":
            if_wrong = _out_of_order(self.work, record)
        return Found(record.reply, record.source, doubt, if_wrong)

    def _at_odds(self, question: str, saved: list[tuple[Record, str]], expected: Expected) -> str:
        if any(record.cell != cell for record, cell in saved):
            return "The cell was changed after its answer was recorded."
        if any(record.student_id != normal_id(self.work.typed_id) for record, _ in saved):
            return "The answer was recorded under another ID than the notebook's STUDENT_ID."
        to_record = self.work.entered.get(question, Entered()).to_record
        if not {cell for _, cell in saved}.issuperset(to_record):
            return "Another cell gives this answer too, and has recorded nothing."
        replies = {repr(record.reply): record.reply for record, _ in saved}.values()
        if len(replies) > 1 and any(judge(expected, r).status != "right" for r in replies):
            return "Two cells have recorded different answers."
        return ""

    def _function_doubt(self, record: Record, expected: Expected) -> str:
        if expected.calls is None or record.reply.get("value") == "not a function":
            return ""
        source = _squeezed(record.source)
        if not source or source not in self.code or source == _squeezed(expected.part.stub):
            return "The code of the function that was recorded is not in the notebook."
        if record.inputs != fingerprint([expected.calls]):
            return "The function was not recorded on the marker's inputs."
        return ""


class Rerun:
    """The answers that the notebook gives when its cells are run from top to bottom."""

    def __init__(self, work: Work, run: Run) -> None:
        self.work, self.run = work, run
        self.hashes = set(map(cell_hash, work.cells.values()))
        self.failed_only_here = [step for step in run.failed if step not in work.failed]

    def find(self, exercise: Exercise, solved: Solved, expected: Expected) -> Found:
        question = f"{exercise.number}.{expected.part.name}"
        reply = self.run.replies.get(question)
        if reply is None:
            cause = "Running the notebook gave no answer: its cell failed, or is not as posted."
            return Found(doubt=_unread(self.work, question, cause))
        if_wrong = self._doubt(exercise, solved, question) or _outside_cause(self.work, reply)
        return Found(reply, self.run.sources.get(question, ""), "", if_wrong)

    def _doubt(self, exercise: Exercise, solved: Solved, question: str) -> str:
        number, work = exercise.number, self.work
        if normal_id(work.typed_id) not in self.run.ids:
            return "The data were not drawn from STUDENT_ID, which belongs in the first code cell."
        for step in self.failed_only_here:
            if step.startswith("cell") and (f"(exercise {number})" in step or "(" not in step):
                return f"When the marker ran the notebook, {step} failed."
        cells = work.entered.get(question, Entered()).cells
        if any(_EARLIER_OUTPUT.search(bare_code(source)) for source in cells):
            return "The answer uses an earlier output, which depends on the order of the cells."
        if work.records:
            return _other_data(work, solved, exercise, "")
        # Format 1 takes the fingerprint after any cell that repairs the script. If the posted
        # cells are intact and give the saved fingerprint here too, the data were the key's.
        given = [cell for i, cell in enumerate(exercise.given) if i != exercise.study_at]
        intact = self.hashes.issuperset(map(cell_hash, code_of(given)))
        sound = {solved.fingerprint, self.run.fingerprints.get(number) if intact else None}
        return "" if work.fingerprints.get(number, solved.fingerprint) in sound else _OTHER_DATA


_OTHER_DATA = "The exercise was answered on data that differ from the marker's."


def _other_data(work: Work, solved: Solved, exercise: Exercise, in_kernel: str) -> str:
    """``in_kernel`` is the fingerprint of the data that were in memory when the answer was."""
    shown = [record for record, _ in work.records if record.about == str(solved.number)]
    if any(record.student_id != normal_id(work.typed_id) for record in shown):
        return "The exercise's data were printed for another ID."
    stamps = {record.data for record in shown} | ({in_kernel} - {""})
    if code_of(exercise.given) and not stamps:
        return "The notebook does not show the exercise's data."
    return _OTHER_DATA if stamps - {solved.fingerprint} else ""


def _out_of_order(work: Work, record: Record) -> str:
    """Whether a run from the top would take a variable from a cell that the record did not use."""
    wanted: set[str] = set()
    for source in reversed(work.cells.values()):
        if cell_hash(source) == record.cell:
            defined, read = _names(source)
            wanted = read - defined - {"sheet"}
        elif wanted and (names := wanted & _names(source)[0]):
            if cell_hash(source) not in record.uses:
                return (
                    f"The answer did not take {min(names)} from the last cell above that sets it."
                )
            wanted -= names
    return ""


def _names(source: str) -> tuple[set[str], set[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return names_set(source), names_read(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), set()


def _unread(work: Work, question: str, cause: str) -> str:
    """Why a missing answer may be no blank. It is one only if its cell is there, untouched."""
    if question not in work.entered:
        return "The question's cells are not in the notebook."
    return cause if work.entered[question].text else ""


def _outside_cause(work: Work, reply: Reply) -> str:
    error = str(reply.get("error", ""))
    if _NOT_THE_CODES_FAULT.match(error):
        return f"The function could not run ({error[:200]})."
    if name := _UNDEFINED.match(error):
        defines = re.compile(rf"^(def |import |from ).*\b{name[1]}\b|^{name[1]} *=", re.MULTILINE)
        if any(map(defines.search, work.cells.values())):
            return f"The function needs `{name[1]}`, whose cell had not run."
    return ""


def _squeezed(source: str) -> str:
    return "".join(bare_code(source).split())
