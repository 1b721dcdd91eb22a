"""The HTML pages: feedback for each student, the written answers, and the class's summary."""

import re
import statistics
from pathlib import Path

import jinja2

from lib.course.assignment import Assignment
from lib.course.marking.class_list import Student
from lib.course.marking.questions import questions_of
from lib.course.marking.statuses import Status, status_of
from lib.course.marking.store import digest, write
from lib.course.marking.summary import common_mistakes, tally
from lib.course.marking.tables import points

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("lib.course.marking"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(points=points, status=status_of)


def name_pages(students: list[Student]) -> None:
    """Name each page by its ID. Where that is unsafe or taken, add a code for the file sent."""
    taken = set()
    # A namesake never takes the plain name from the student whom the LMS vouches for.
    for student in sorted(students, key=lambda s: not (s.submission and s.submission.sender)):
        page = re.sub(r"[^a-z0-9@._-]+", "_", student.id.lower())[:60].strip("._") or "no-id"
        if page != student.id.lower() or page in taken:
            page += "-" + digest(student.id, student.submission and student.submission.path)[:6]
        student.page = page
        taken.add(page)


def write_pages(results: Path, assignment: Assignment, students: list[Student]) -> None:
    questions = questions_of(assignment)
    shared = {"assignment": assignment, "out_of": assignment.worksheet.points}

    def page(path: Path, template: str, **values: object) -> Path:
        write(path, _TEMPLATES.get_template(template).render(shared | values))
        return path

    feedback = results / "feedback"
    earlier = set(feedback.glob("*.html"))
    current = {page(feedback / f"{s.page}.html", "feedback.html", student=s) for s in students}
    for outdated in earlier - current:
        outdated.unlink()

    written = [question for question in questions if question.part.by_hand]
    page(results / "written.html", "written.html", questions=written, students=students)

    tallies = [tally(question, students) for question in questions]
    scores = [student.score for student in students if student.score is not None]
    page(
        results / "summary.html",
        "summary.html",
        students=students,
        scores=scores,
        median=statistics.median(scores) if scores else None,
        tallies=tallies,
        mistakes=common_mistakes(tallies),
        flagged=[s for s in students if any(flag.status != Status.TO_MARK for flag in s.flags)],
    )
