"""``evalbook grade``, from the upload to the results folder."""

from dataclasses import dataclass
from pathlib import Path

from lib.course.assignment import load_assignment
from lib.course.marking.automatic import Judged
from lib.course.marking.batch import mark_all
from lib.course.marking.class_list import Student, identify, scores_by_person
from lib.course.marking.grades import grades_csv
from lib.course.marking.hand_marks import apply_entries, marks_csv, read_entries
from lib.course.marking.lms import recognise
from lib.course.marking.pages import name_pages, write_pages
from lib.course.marking.questions import questions_of
from lib.course.marking.roster import Roster
from lib.course.marking.store import Store, write
from lib.course.marking.submissions import submissions_in
from lib.course.marking.tables import csv_text
from lib.course.marking.upload import files_in
from lib.course.sandbox.isolation import Sandbox, why_unavailable
from lib.course.sandbox.limits import Limits

_NOT_RUN = Judged("", "not run", None, "")


@dataclass(frozen=True)
class Options:
    roster: Path | None
    column: str | None
    roster_encoding: str
    marks_encoding: str
    lms: str | None
    limits: Limits
    jobs: int
    sandbox: bool


@dataclass(frozen=True)
class Outcome:
    students: list[Student]
    out_of: float
    lms: str
    roster: Roster | None


def grade(folder: Path, upload: Path, results: Path, options: Options) -> Outcome:
    """Every input is checked before the first notebook runs."""
    assignment = load_assignment(folder)
    questions = questions_of(assignment)
    if options.sandbox and (reason := why_unavailable()):
        raise ValueError(
            f"There is no sandbox here: {reason}. With --no-sandbox, students' code runs anyway, "
            "and can read, change and send anything that you can, the key included."
        )
    roster = None
    if options.roster:
        if options.roster.resolve().parent == results.resolve():
            raise ValueError(f"Keep the roster outside {results}, whose files are written over.")
        roster = Roster(
            options.roster,
            encoding=options.roster_encoding,
            column=options.column,
            assignment=assignment.name,
        )
    with files_in(upload, leave_out=[folder, results]) as files:
        lms = options.lms or recognise([file.path for file in files if file.is_notebook])
        submissions = submissions_in(files, lms, assignment.salt)
    if not submissions:
        raise ValueError(f"{upload} holds no notebook (.ipynb). A zip inside it is not opened.")
    students = identify(submissions, roster)
    store, marks_file = Store(results, assignment.salt), results / "marks.csv"
    read_entries(marks_file, options.marks_encoding)

    private = [folder, folder / "key", upload, results, *filter(None, [options.roster])]
    sandbox = Sandbox(private, enabled=options.sandbox)
    works = [submission.work for submission in submissions]
    all_marked = mark_all(works, assignment, store, sandbox, options.limits, options.jobs)
    for student, marked in zip(students, all_marked, strict=False):
        parts = marked.parts if marked else {}
        student.parts = {question.id: parts.get(question.id, _NOT_RUN) for question in questions}
        student.flags += marked.flags if marked else []
    students.sort(key=lambda student: student.id.casefold())
    name_pages(students)

    # Read again: the instructor may have saved more marks while the notebooks ran.
    entries = read_entries(marks_file, options.marks_encoding)
    apply_entries(entries, students, questions)
    if entries:
        store.keep_copy(marks_file)
    write(marks_file, marks_csv(entries, students, questions), options.marks_encoding)

    out_of = assignment.worksheet.points
    write(results / "grades.csv", grades_csv(students, assignment.worksheet))
    if roster:
        write(results / "roster.csv", csv_text(roster.filled(scores_by_person(students), out_of)))
    write_pages(results, assignment, students)
    return Outcome(students, out_of, lms, roster)
