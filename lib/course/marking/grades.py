"""grades.csv: one row for each student."""

from lib.course.marking.class_list import Student
from lib.course.marking.statuses import status_of
from lib.course.marking.tables import csv_text, points
from lib.course.sheets.model import Worksheet


def grades_csv(students: list[Student], worksheet: Worksheet) -> str:
    numbers = [exercise.number for exercise in worksheet.exercises]
    header = ["student_id", "score", "max_score", "status", *(f"exercise_{n}" for n in numbers)]
    rows = [[*header, "name", "typed_id", "file", "feedback", "notes"]]
    for student in students:
        sent, flags = student.submission, student.flags
        row = [student.id, points(student.score), points(worksheet.points), status_of(flags)]
        row += [points(student.total(number)) for number in numbers]
        row += [student.name, sent.typed_id if sent else "", sent.path if sent else ""]
        row += [f"feedback/{student.page}.html", " ".join(flag.in_full for flag in flags)]
        rows.append(row)
    return csv_text(rows)
