"""Changes to a whole score: a late penalty, a bonus, a score set outright, or leave to send it."""

from collections import defaultdict

from lib.course.marking.by_hand.files import OUTDATED, Row, outdated_rows
from lib.course.marking.by_hand.ledger import Entry, cells_of, slot_of
from lib.course.marking.class_list import Student
from lib.course.marking.statuses import HELD, Flag, Status, status_of
from lib.course.marking.store import digest
from lib.course.marking.tables import points
from lib.course.student import normal_id


def apply_adjustments(
    entries: list[Entry], students: list[Student], out_of: float
) -> tuple[list[Row], list[Row]]:
    """Adjust each score, and say what it still waits for. Return the current and outdated rows."""
    for student in students:
        if {part.verdict for part in student.parts.values()} == {"blank"} and not student.marks:
            student.flags.append(Flag(Status.BLANK, "The notebook has no answers."))
    rows = [Row({"code": _code(student), "student_id": student.id}, []) for student in students]
    unused = _hand_out(entries, rows)
    for student, row in zip(students, rows, strict=True):
        _apply(student, row, out_of)
        _flag_waiting(student)
        row.given |= {"name": student.name, "status": status_of(student.flags)}
        row.given |= {"earned": points(student.earned), "out_of": points(out_of)}
    return rows, outdated_rows(unused, status=OUTDATED)


def _code(student: Student) -> str:
    """The second half has what a person weighed in setting or accepting a score."""
    sent = student.submission
    held = sorted(HELD & {flag.status for flag in student.flags})
    code = list(sent.work.cells.values()) if sent and sent.work else bool(sent)
    return f"{_slot(student.id, sent.owner if sent else None)}-{digest(code, held)[:12]}"


def _slot(student_id: str, owner: str | None = None) -> str:
    return f"a{digest(owner or f'typed {normal_id(student_id)}')[:12]}"


def _hand_out(entries: list[Entry], rows: list[Row]) -> list[Entry]:
    """An entry goes to its own row, or else to the row of its sender, or else of its ID."""
    by_key: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        code, student_id = row.given["code"], row.given["student_id"]
        for key in (code, slot_of(code), f"id {student_id}", f"id {_slot(student_id)}"):
            by_key[key].append(row)
    unused = []
    for entry in entries:
        student_id = entry.about.get("student_id", "")
        found = by_key[entry.code] or by_key[slot_of(entry.code)]
        if student_id and not found:
            # The code holds the ID of a student who was missing, which a spreadsheet cannot alter.
            found = by_key[f"id {slot_of(entry.code)}"] or by_key[f"id {student_id}"]
        for row in found:
            row.standing.append(entry)
        if not found:
            unused.append(entry)
    return unused


def _apply(student: Student, row: Row, out_of: float) -> None:
    def is_stale(column: str) -> bool:
        given = [entry for entry in row.standing if entry.column == column]
        return bool(given) and all(entry.code != row.given["code"] for entry in given)

    if is_stale("accept"):
        row.doubt("accept", "What was accepted has changed." if student.held else "")
    disputed = [
        c for c in ("late_penalty", "bonus", "set_score", "accept") if row.doubt_if_disputed(c)
    ]
    fixed = [entry for entry in row.standing if entry.column == "set_score"]
    rescaled = any(float(e.value) and e.about.get("out_of") != points(out_of) for e in fixed)
    if is_stale("set_score") or rescaled:
        row.doubt(
            "set_score",
            f"The score was set to {fixed[0].value} before the work or the full marks changed. "
            "Set it again, or write yes under accept to use the marks.",
        )
        if cells_of(row.standing).get("accept") == "yes":
            row.given["to_settle"] = ""
        else:
            disputed.append("set_score")
    if disputed:
        note = "An adjustment to the score is being checked."
        student.flags.append(
            Flag(Status.CONFLICT, note, f"adjustments.csv: {row.given['to_settle']}")
        )

    cells = cells_of(row.standing)
    student.penalty = _in_points(cells.get("late_penalty", "0"), out_of)
    student.bonus = _in_points(cells.get("bonus", "0"), out_of)
    student.set_score = float(cells["set_score"]) if "set_score" in cells else None
    student.accepted = cells.get("accept") == "yes" or student.set_score is not None
    student.unsettled = bool(disputed)
    student.remark = cells.get("comment", "")


def _in_points(cell: str, out_of: float) -> float:
    """
    >>> _in_points("10%", 40), _in_points("1.5", 40)
    (4.0, 1.5)
    """
    return float(cell[:-1]) * out_of / 100 if cell.endswith("%") else float(cell)


def _flag_waiting(student: Student) -> None:
    waiting = {student.parts[q].verdict for q in student.waiting if q not in student.disputed}
    if "by hand" in waiting:
        student.flags.append(Flag(Status.TO_MARK, "A written answer is still to be marked."))
    if not waiting - {"by hand"}:
        student.flags = [flag for flag in student.flags if flag.status != Status.NEEDS_REVIEW]
