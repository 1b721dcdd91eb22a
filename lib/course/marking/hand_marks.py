"""marks.csv, where an instructor marks written answers and overrides automatic marks.

Each row has a code made from the student, the question and the answer. A mark follows that code,
so it survives sorting, a corrected key and a later roster, and never passes to another answer.
"""

from dataclasses import dataclass
from pathlib import Path

from lib.course.marking.class_list import Student
from lib.course.marking.questions import Question
from lib.course.marking.statuses import Flag, Status
from lib.course.marking.store import digest
from lib.course.marking.tables import csv_text, from_text, heading, number, points, read_table

COLUMNS = ["question", "student_id", "mark", "out_of", "comment", "verdict", "automatic"]
COLUMNS += ["answer", "code"]
OUTDATED = "outdated"


@dataclass(frozen=True)
class Entry:
    """A row in which the instructor wrote something. ``cells`` is by heading."""

    where: str
    mark: float | None
    cells: dict[str, str]


def read_entries(path: Path, encoding: str) -> dict[str, Entry]:
    """The rows with a mark, a comment or a cell in a column of the instructor's own, by code."""
    if not path.exists():
        return {}
    needed = {"question", "mark", "comment", "code"}
    table = read_table(
        path,
        encoding=encoding,
        option="--marks-encoding",
        is_header=needed.issubset,
        wanted='"question", "mark", "comment" and "code"',
    )
    ours = {heading(name): name for name in COLUMNS}
    header = [ours.get(heading(h), h or f"column {i}") for i, h in enumerate(table.header, 1)]
    if twice := next((name for name in header if header.count(name) > 1), None):
        raise ValueError(f'{path} has two columns called "{twice}".')
    editable = ["mark", "comment", *(name for name in header if name not in COLUMNS)]

    entries: dict[str, Entry] = {}
    for row, n in zip(table.rows, table.numbers, strict=True):
        cells = {name: from_text(cell) for name, cell in zip(header, row, strict=True)}
        where, code = f"Row {n} of {path}", cells["code"].lower()
        if not any(cells[name] for name in editable) or code == "code":
            continue
        entry = Entry(where, number(cells["mark"]), cells)
        if cells["mark"] and (entry.mark is None or entry.mark < 0):
            raise ValueError(f"{where} has the mark {cells['mark']!r}. Write a number from 0 up.")
        if not code:
            raise ValueError(f"{where} has no code. Enter marks in the rows that are there.")
        earlier = entries.setdefault(code, entry)
        if any(earlier.cells[name] != cells[name] for name in editable):
            raise ValueError(f"{where} marks the same answer as an earlier row. Delete one.")
    return entries


def apply_entries(
    entries: dict[str, Entry], students: list[Student], questions: list[Question]
) -> None:
    """Give each student their marks and comments, and flag marks left behind by a new answer."""
    students = [student for student in students if student.parts]
    current = {_code(student, question) for student in students for question in questions}
    outdated = (code for code in entries.keys() - current if entries[code].mark is not None)
    left_behind = {code.rpartition("-")[0] for code in outdated}
    for student in students:
        for question in questions:
            code = _code(student, question)
            entry = entries.get(code)
            if entry:
                student.comments[question.id] = entry.cells["comment"]
            if entry and entry.mark is not None:
                if entry.mark > question.part.points:
                    raise ValueError(
                        f"{entry.where} gives {points(entry.mark)} for {question.id}, "
                        f"which is out of {points(question.part.points)}."
                    )
                student.marks[question.id] = entry.mark
            elif code.rpartition("-")[0] in left_behind:
                note = f"The answer to {question.id} has changed since it was marked by hand."
                student.flags.append(Flag(Status.ANSWER_CHANGED, note))

        waiting = {student.parts[question].verdict for question in student.waiting}
        if "by hand" in waiting:
            student.flags.append(Flag(Status.TO_MARK, "A written answer is still to be marked."))
        if not waiting - {"by hand"}:
            student.flags = [f for f in student.flags if f.status != Status.NEEDS_REVIEW]


def marks_csv(entries: dict[str, Entry], students: list[Student], questions: list[Question]) -> str:
    """Every answer, by question: written ones first, and last the marks of answers now gone."""
    rows = {}
    for question in sorted(questions, key=lambda question: not question.part.by_hand):
        for student in (student for student in students if student.parts):
            code, judged = _code(student, question), student.parts[question.id]
            rows[code] = (entries[code].cells if code in entries else {}) | {
                "question": question.id,
                "student_id": student.id or student.page,
                "out_of": points(question.part.points),
                "verdict": judged.verdict,
                "automatic": points(judged.points),
                "answer": judged.answer,
                "code": code,
            }
    for code, entry in entries.items():
        rows.setdefault(code, entry.cells | {"verdict": OUTDATED})
    header = list(dict.fromkeys([*COLUMNS, *(name for e in entries.values() for name in e.cells)]))
    return csv_text([header, *([row.get(name, "") for name in header] for row in rows.values())])


def _code(student: Student, question: Question) -> str:
    """The first letter stops a spreadsheet from reading the code as a number."""
    assert student.submission
    slot = digest(student.submission.owner, question.id)
    answer = digest(student.submission.typed_id, student.parts[question.id].answer)
    return f"k{slot[:12]}-{answer[:12]}"
