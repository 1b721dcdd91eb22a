"""The class as a whole: grades.csv, and the summary page."""

import json
import statistics
from collections import Counter
from dataclasses import dataclass

from lib.course.checking.forms import as_options
from lib.course.marking.class_list import Student
from lib.course.marking.questions import Question
from lib.course.marking.reports.pages import Results
from lib.course.marking.statuses import Status, status_of
from lib.course.marking.tables import csv_text, points

NEAR_ZERO = 0.1


def grades_csv(results: Results) -> str:
    numbers = [exercise.number for exercise, _ in results.exercises]
    header = ["student_id", "score", "max_score", "status", *(f"exercise_{n}" for n in numbers)]
    header += ["name", "typed_id", "file", "feedback", "notes", "final", "late_penalty", "bonus"]
    rows = [header]
    for student in results.students:
        sent, flags = student.submission, student.flags
        row = [student.id, points(student.score), points(results.out_of), status_of(flags)]
        row += [points(student.total(number)) for number in numbers]
        row += [student.name, sent.typed_id if sent else "", sent.path if sent else ""]
        row += [f"feedback/{student.page}.html", " ".join(flag.in_full for flag in flags)]
        row += ["yes" if student.final else "no"]
        rows.append([*row, points(student.penalty or None), points(student.bonus or None)])
    return csv_text(rows)


@dataclass(frozen=True)
class Tally:
    """``share`` is the mean share of the points, over the answers that have a mark.

    ``chosen`` counts who chose each option, and ``chosen_rightly`` those who were right.
    """

    question: Question
    share: float | None
    verdicts: Counter[str]
    mistakes: Counter[str]
    waiting: int
    chosen: Counter[str]
    chosen_rightly: Counter[str]


def tally(question: Question, students: list[Student]) -> Tally:
    ran = [s for s in students if s.parts and s.parts[question.id].verdict != "not run"]
    answers = [student.parts[question.id] for student in ran]
    marks = [mark for student in ran if (mark := student.points(question.id)) is not None]
    possible = len(marks) * question.part.points
    choices = [(a.verdict, name) for a in answers for name in _options_in(a.answer, question)]
    return Tally(
        question,
        sum(marks) / possible if possible else None,
        Counter(answer.verdict for answer in answers),
        Counter(answer.mistake for answer in answers if answer.mistake),
        sum(question.id in student.waiting for student in ran),
        Counter(name for _, name in choices),
        Counter(name for verdict, name in choices if verdict == "right"),
    )


def common_mistakes(tallies: list[Tally]) -> list[tuple[int, Question, str]]:
    """Each named mistake with the number of students who made it, commonest first."""
    found = [(n, t.question, mistake) for t in tallies for mistake, n in t.mistakes.items()]
    return sorted(found, key=lambda row: -row[0])


@dataclass(frozen=True)
class Concern:
    student: Student
    reasons: list[str]
    advice: str


def concerns(results: Results) -> list[Concern]:
    """Who needs more than a mark for a written answer. Those whose score waits come first."""
    found = []
    for student in results.students:
        routine = {Status.TO_MARK, *([Status.LATE] if student.penalty else [])}
        reasons = [flag.in_full for flag in student.flags if flag.status not in routine]
        reasons += [
            f"Your mark for {q.label} is below the automatic one."
            for q in results.questions
            if q.id in student.marks and student.marks[q.id] < (student.parts[q.id].points or 0)
        ]
        if _near_zero(student, results):
            reasons.append("The answers that have marks earn almost nothing.")
        if reasons and not (student.accepted and student.final):
            found.append(Concern(student, list(dict.fromkeys(reasons)), _advice(student)))
    return sorted(found, key=lambda c: (not c.advice, not c.student.submission))


def summary_page(results: Results, notes: list[str], skipped: list[tuple[str, str]]) -> str:
    """``notes`` are about the run as a whole. ``skipped`` has files, each with a reason."""
    students = results.students
    tallies = [tally(question, students) for question in results.questions]
    scores = [s.score for s in students if s.submission and s.score is not None]
    return results.render(
        "summary.html",
        notes=notes,
        skipped=skipped,
        concerns=concerns(results),
        scores=scores,
        unfinished=sum(bool(s.submission) and not s.final for s in students),
        median=statistics.median(scores) if scores else None,
        tallies=tallies,
        mistakes=common_mistakes(tallies),
    )


def _options_in(answer: str, question: Question) -> list[str]:
    if not question.part.options:
        return []
    try:
        chosen = as_options(json.loads(answer) if answer.startswith("[") else answer)
    except (ValueError, RecursionError):
        return []
    return [name for name in question.part.options if as_options(name) <= chosen]


def _near_zero(student: Student, results: Results) -> bool:
    if any(flag.status == Status.BLANK for flag in student.flags) or not student.parts:
        return False
    marked = [q for q in results.questions if student.points(q.id) is not None]
    possible = sum(question.part.points for question in marked)
    return possible > 0 and sum(student.points(q.id) or 0 for q in marked) <= NEAR_ZERO * possible


def _advice(student: Student) -> str:
    sent, advice = student.submission, []
    if student.unsettled:
        advice.append("Settle their row in adjustments.csv.")
    if student.score is None and not sent:
        advice.append("For a zero, write 0 under set_score in adjustments.csv.")
    elif student.score is None and sent and not sent.work:
        advice.append("Get the notebook again, or fill in set_score in adjustments.csv.")
    elif any(
        q in student.disputed or student.parts[q].verdict != "by hand" for q in student.waiting
    ):
        advice.append("Settle their answers in written.html.")
    if any(flag.status == Status.UNKNOWN_STUDENT for flag in student.flags):
        advice.append("Correct the roster or the notebook's ID, or enter the score in the LMS.")
    elif student.held and not student.accepted:
        advice.append("If the score should stand, write yes under accept in adjustments.csv.")
    return " ".join(advice)
