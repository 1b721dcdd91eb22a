"""Gradebooks in, gradebooks out."""

import csv
import io
import re
import shutil
import zipfile

import pytest

from lib.course.marking.class_list import identify
from lib.course.marking.lms import Sender
from lib.course.marking.roster import Roster
from lib.course.marking.statuses import status_of
from lib.course.marking.submissions import Submission, Work

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (54),hw (55),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
"A, Student",101,007,sa,One,4.00,,80.00
"B, Étudiant",102,008,sb,One,3.50,,70.00
"C, Student",103,009,sc,One,,EX,
"""
WORKSHEET = """\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)
Participant 17,Student A,007,Submitted for grading,,10.00,-
Participant 18,Étudiant B,008,Submitted for grading,,10.00,-
Participant 19,Student C,009,No submission,,10.00,-
"""
GRADEBOOK = """\
First name,Last name,ID number,Email address,Assignment: hw (Real),Course total (Real)
Student,A,007,a@example.org,-,-
Étudiant,B,008,b@example.org,-,-
Student,C,009,c@example.org,-,-
"""


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def resaved(text, separator=",", **how):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **how).writerows(rows_of(text))
    return out.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(text, saved_as="utf-8", encoding="utf-8-sig", column=None):
        (tmp_path / "class.csv").write_bytes(text.encode(saved_as))
        return Roster(tmp_path / "class.csv", encoding=encoding, column=column, assignment="hw")

    return load


def filled(roster):
    return roster.filled(dict(zip(roster.people, [6, 4.5, 1], strict=True)), out_of=10)


@pytest.mark.parametrize(
    ("text", "column", "cells"),
    [
        (CANVAS, 6, ["60", "45", "EX"]),
        (WORKSHEET, 4, ["6", "4.5", "1"]),
        (GRADEBOOK, 4, ["6", "4.5", "1"]),
    ],
)
def test_only_the_marks_change(load, text, column, cells):
    expected = rows_of(text)
    for row, cell in zip(expected[-3:], cells, strict=True):
        row[column] = cell
    assert filled(load(text)) == expected


@pytest.mark.parametrize("text", [CANVAS, WORKSHEET, GRADEBOOK])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: resaved(text, ";"),
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", resaved(text, ";")),
        lambda text: resaved(text, "\t", quoting=csv.QUOTE_ALL),
        lambda text: "\ufeff" + text.replace("\n", "\r"),
        lambda text: "Class list,,\n\n" + text.replace("\n", ",,\n,,,\n"),
        lambda text: "sep=;\n" + resaved(text, ";"),
    ],
)
def test_a_resaved_roster_gives_the_same_file(load, text, change):
    assert filled(load(change(text))) == filled(load(text))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_takes_an_option(load, encoding):
    with pytest.raises(ValueError, match="--roster-encoding"):
        load(CANVAS, saved_as=encoding)
    assert filled(load(CANVAS, encoding, encoding)) == filled(load(CANVAS))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,mark\nStudent A,1\n", "no row of headings with an ID column"),
        ("student_id\n", "lists no students"),
        ("student_id\na1\n A1\n", "Rows 2 and 3 .* same ID"),
        ("student_id\n1.23457E+11\n", "spreadsheet has rounded it"),
        (CANVAS.replace('"A, Student"', "A, Student"), "Row 4 .* more cells"),
        (CANVAS.replace("hw (55)", "Essay (55)"), r'--column. It has "Quiz \(54\)", "Essay'),
        (GRADEBOOK.replace("hw", "Quiz").replace(",-,", ",3,"), "--column"),
        (CANVAS.replace("100.00", "#REF!"), "'#REF!' as the full marks"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), "not on a scale"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(load, text, cause):
    with pytest.raises(ValueError, match=cause):
        load(text)


def test_reformatted_numbers_and_a_total_row_change_nothing(load):
    canvas = load(CANVAS.replace(",101,", ",101.0,").replace("100.00", "1E+02").replace("(", "（"))
    assert (canvas.who_sent(Sender("canvas", "101", "")).id, canvas.maximum) == ("007", 100)
    moodle = load(WORKSHEET.replace("10.00", '"２０,０"') + "Total,,,,,60,\n")
    assert (len(moodle.people), moodle.maximum) == (3, 20)


def test_leading_zeros_tell_people_apart_only_where_the_roster_needs_them(load):
    roster = load("student_id,username\n007,\n07,x\n0042,\n9,\n5,09\n")
    found = [roster.with_id(typed) for typed in ("007", "07", "7", "42", "009", "09", "0", "")]
    assert [p and p.id for p in found] == ["007", "07", None, "0042", "9", "5", None, None]


def test_the_column_can_be_chosen_or_added(load):
    assert load(CANVAS, column="quiz").column == "Quiz (54)"
    assert filled(load("Student ID\n1\n2\n3\n"))[:2] == [["Student ID", "score"], ["1", "6"]]
    with pytest.raises(ValueError, match="says who a student is"):
        load(CANVAS, column="ID")


@pytest.mark.parametrize("name", ["SID", "StudentID", "Student Number", "student-number"])
def test_common_id_headings(load, name):
    assert load(f"Name,{name}\nStudent A, 007 \n").with_id("007").id == "007"


def test_any_other_id_heading_can_be_named(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Email,学籍番号\na@example.org,007\n", encoding="cp932")
    how = {"column": None, "assignment": "hw", "id_column": "学籍番号"}
    with pytest.raises(ValueError, match="--roster-encoding cp932"):
        Roster(path, encoding="utf-8-sig", **how)
    roster = Roster(path, encoding="cp932", **how)
    assert roster.with_id("007").id == "007" and roster.can_check("008")


def test_a_workbook_is_called_a_workbook(tmp_path):
    workbook = tmp_path / "class.xlsx"
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match="is a workbook"):
        Roster(workbook, encoding="utf-8-sig", column=None, assignment="hw")


@pytest.mark.parametrize(
    ("status", "notes"),
    [
        ("Submitted for grading - Graded", []),
        ("Submitted for grading - 2 days 3 hours late - Graded", ["2 days 3 hours late"]),
        ("Draft (not submitted) - 5 mins late", ["draft", "5 mins late"]),
        ("Submitted for grading - Extension granted until: Monday, 4 May", []),
    ],
)
def test_moodles_late_and_draft_states(load, status, notes):
    roster = load(WORKSHEET.replace("Submitted for grading", f'"{status}"'))
    flags = roster.flags_of(roster.people[0], sent=True)
    assert all(note in flag.note for note, flag in zip(notes, flags, strict=True))


def test_a_sender_is_found_by_number_or_by_an_unshared_name(load):
    assert load(WORKSHEET).who_sent(Sender("moodle", "18", "Student A")).id == "008"
    assert load(GRADEBOOK).who_sent(Sender("moodle", "18", "Étudiant B")).id == "008"
    assert load(GRADEBOOK).who_sent(Sender("canvas", "101", "astudent")).id == "007"
    namesakes = load(GRADEBOOK.replace("Student,C", "Student,A"))
    assert namesakes.who_sent(Sender("moodle", "17", "Student A")) is None


@pytest.mark.parametrize(
    ("text", "names", "column", "marks"),
    [
        (CANVAS, "{name}_10{n}_900{n}_hw.ipynb", "hw (55)", ["60", "", "EX"]),
        (WORKSHEET, "{name}_{m}_assignsubmission_file/hw.ipynb", "Grade", ["6", "", ""]),
    ],
)
def test_the_sender_owns_the_mark_whatever_was_typed(course, capsys, text, names, column, marks):
    notebooks = {1: course.notebook("007"), 2: course.notebook("007", hits="")}
    notebooks[4] = course.notebook("009")
    for n, notebook in notebooks.items():
        course.hand_in(names.format(name="student", n=n, m=16 + n), notebook)
    download = shutil.make_archive(course.folder / "download", "zip", course.inbox)
    (course.folder / "class.csv").write_text(text, encoding="utf-8")
    grades = course.grade("--roster", course.folder / "class.csv", upload=download)

    assert [(key, row["score"], row["status"]) for key, row in grades.items()][:3] == [
        ("007", "6", "ok"),
        ("008", "3", "id_mismatch"),
        ("009", "", "missing"),
    ]
    assert list(grades.values())[3]["status"] == "unknown_student"
    assert [row[column] for row in course.rows("roster.csv")][-3:] == marks
    assert "missing: 009" in capsys.readouterr().out

    alone = list(course.grade(upload=download).values())
    assert [(row["score"], row["status"]) for row in alone[:2]] == [
        ("6", "duplicate_id"),
        ("3", "duplicate_id"),
    ]


def test_a_roster_of_addresses_accuses_nobody_for_typing_a_number(load):
    text = re.sub(r",00(\d),", r",\1@example.org,", WORKSHEET.replace("ID number", "Email address"))
    roster = load(text)

    def statuses(*typed):
        sent = [
            Submission("", Sender("moodle", str(n), ""), Work({}, student_id, {}, {}))
            for n, student_id in enumerate(typed, 17)
        ]
        return [status_of(student.flags) for student in identify(sent, roster)]

    assert statuses("007", "8@example.org", "7@example.org") == ["ok", "ok", "id_mismatch"]
    assert statuses("007", "007", "009") == ["duplicate_id", "duplicate_id", "ok"]


def test_in_a_folder_a_borrowed_id_keeps_the_score_out_of_the_roster(course, capsys):
    course.hand_in("a.ipynb", course.notebook("AB1"))
    course.hand_in("z.ipynb", course.notebook("ab1", hits=""))
    course.hand_in("zeros.ipynb", course.notebook("007"))
    (course.folder / "class.csv").write_text("student_id\n aB1\n7\n")
    grades = course.grade("--roster", course.folder / "class.csv")
    assert [row["score"] for row in course.rows("roster.csv")] == ["", "6"]
    assert (grades["7"]["typed_id"], grades["7"]["status"]) == ("007", "leading_zeros")
    assert "leading zeros" in grades["7"]["notes"]
    assert "Export the roster again" in capsys.readouterr().out
