"""How the class did on each question, and which known mistakes it made."""

from collections import Counter
from dataclasses import dataclass

from lib.course.marking.class_list import Student
from lib.course.marking.questions import Question


@dataclass(frozen=True)
class Tally:
    """``share`` is the mean share of the points, over the answers that have a mark."""

    question: Question
    share: float | None
    verdicts: Counter[str]
    mistakes: Counter[str]
    waiting: int


def tally(question: Question, students: list[Student]) -> Tally:
    ran = [s for s in students if s.parts and s.parts[question.id].verdict != "not run"]
    answers = [student.parts[question.id] for student in ran]
    marks = [mark for student in ran if (mark := student.points(question.id)) is not None]
    possible = len(marks) * question.part.points
    return Tally(
        question,
        sum(marks) / possible if possible else None,
        Counter(answer.verdict for answer in answers),
        Counter(answer.mistake for answer in answers if answer.mistake),
        len(ran) - len(marks),
    )


def common_mistakes(tallies: list[Tally]) -> list[tuple[int, Question, str]]:
    """Each named mistake with the number of students who made it, commonest first."""
    found = [(n, t.question, mistake) for t in tallies for mistake, n in t.mistakes.items()]
    return sorted(found, key=lambda row: -row[0])
