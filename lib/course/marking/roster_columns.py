"""Which columns of a roster hold the IDs, and which one takes the marks."""

import re

from lib.course.marking.tables import Spreadsheet, heading

# In order of preference. Canvas's own "ID" is a number that students seldom know.
ID_HEADINGS = ["student id", "studentid", "student number", "sid", "sis user id", "id number"]
ID_HEADINGS += ["sis login id", "username", "email address", "email", "id", "identifier"]
_NOT_MARKS = {*ID_HEADINGS, "name", "student", "full name", "first name", "last name", "surname"}
_NOT_MARKS |= {"firstname", "lastname", "section"}
_ASSIGNMENT = re.compile(r"(?P<canvas>.+) \(\d+\)|(assignment: )?(?P<moodle>.+) \(real\)")


def lms_of(table: Spreadsheet) -> str:
    """The LMS whose file names carry a number that is in this table, or "none"."""
    headings = set(map(heading, table.header))
    if {"id", "sis login id", "section"} <= headings:
        return "canvas"
    return "moodle" if {"identifier", "grade"} <= headings else "none"


def is_points_row(row: list[str]) -> bool:
    return any(heading(cell) == "points possible" for cell in row)


def marks_column(table: Spreadsheet, chosen: str | None, assignment: str) -> str:
    """The heading under which the marks go. It may be a new one."""
    lms = lms_of(table)
    if lms == "moodle":
        if table.column("scale") is not None:
            raise ValueError(f'{table.path} needs a "Grade" column in points, not on a scale.')
        return "Grade"
    titles = {
        name: found["canvas"] or found["moodle"]
        for name in table.header
        if (found := _ASSIGNMENT.fullmatch(heading(name))) and " total (" not in found[0]
    }
    if chosen and heading(chosen) in _NOT_MARKS:
        raise ValueError(f'The column "{chosen}" says who a student is. Marks cannot go there.')
    if chosen and table.column(chosen) is not None:
        return chosen
    if not titles:
        return chosen or (assignment if lms == "canvas" else "score")
    named = [name for name, title in titles.items() if title == heading(chosen or assignment)]
    if len(named) == 1:
        return named[0]
    column = table.column(*titles) or 0
    students = (row for row in table.rows if re.search(r"\d", row[column]))
    unused = all(is_points_row(row) for row in students)
    if len(titles) == 1 and unused and not chosen:
        return next(iter(titles))
    choices = ", ".join(f'"{name}"' for name in titles)
    raise ValueError(
        f"Say which column of {table.path} takes the marks, with --column. It has {choices}."
    )
