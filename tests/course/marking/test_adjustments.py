"""Whole scores: what changes them, when they are final, and what reaches the LMS."""

import csv
import zipfile

import nbformat
import pytest

WHY = "sheet[3].why = 'It costs $5, and $p$ is small.'"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,hw (55)
    Points Possible,,,,,100.00
"A, Student",101,007,sa,One,
"B, Étudiant",102,008,sb,One,
"""
WORKSHEET = """\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Feedback comments
Participant 17,Student A,007,Submitted for grading - 2 days late,,10.00," - axes\r\n=units "
Participant 18,Student B,008,Draft (not submitted),,10.00,- axes
Participant 19,Student C,009,No submission,,10.00,
"""


def adjust(course, cells, by="student_id"):
    rows = [row | cells.get(row[by], {}) for row in course.rows("adjustments.csv")]
    with (course.results / "adjustments.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def grader(course, roster, column):
    """A function that marks the class, and returns the column for the LMS."""
    (course.folder / "class.csv").write_bytes(roster.encode())

    def grade(*options, **how):
        course.grade("--roster", course.folder / "class.csv", *options, **how)
        return [row[column] for row in course.rows("roster.csv") if "Points" not in str(row)]

    return grade


def in_zip(course):
    with zipfile.ZipFile(course.results / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_canvas_class_from_first_run_to_final_scores(course):
    grade = grader(course, CANVAS, "hw (55)")
    course.hand_in("astudent_LATE_101_9001_hw.ipynb", course.notebook("007", why=WHY))
    assert grade() == ["", ""] and not in_zip(course)
    assert "so far" in course.page("feedback/007.html")
    assert (course.results / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent_id")

    course.enter({("007", "3.why"): {"mark": "4"}})
    adjust(course, {"007": {"late_penalty": "20%", "bonus": "0,5"}, "008": {"set_score": "0"}})
    adjust(course, {"007": {"student_id": "7"}, "008": {"student_id": "8"}})  # as Excel saves them
    for _ in range(2):
        assert grade() == ["85", "0"]
    assert "The late penalty is 2." in course.page("feedback/007.html")

    ((name, text),) = in_zip(course).items()
    # Canvas takes the first two numbers between underscores for the user and the upload.
    assert [word for word in name.split("_") if word.isdigit()] == ["101", "9001"]
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert "8.5 of 10" in notebook.cells[0].source and "\n\n" not in notebook.cells[0].source
    assert "&#36;</span>5" in notebook.cells[0].source and ">$p$<" in notebook.cells[0].source

    course.hand_in("betudiant_102_9002_hw.ipynb", course.notebook("008"))
    assert grade() == ["85", ""]
    assert "The score was set to 0 before" in course.rows("grades.csv")[1]["notes"]
    adjust(course, {"008": {"accept": "Yes"}})
    for _ in range(2):
        assert grade() == ["85", "60"]


def test_a_moodle_class_with_a_draft_a_bonus_and_comments(course, capsys):
    grade = grader(course, WORKSHEET, "Grade")
    for name, typed in [("Student A_17", "007"), ("Student B_18", "008")]:
        course.hand_in(f"{name}_assignsubmission_file/hw.ipynb", course.notebook(typed))
    assert grade() == ["6", "", ""]
    assert [row["status"] for row in course.rows("grades.csv")] == ["late", "draft", "missing"]
    comments = [row["Feedback comments"] for row in course.rows("roster.csv")]
    assert comments == [" - axes\r\n=units ", "- axes", ""]

    adjust(course, {"007": {"bonus": "5"}, "008": {"accept": "yes"}})
    assert grade() == ["10", "6", ""]
    assert "Moodle takes no more than full marks, so these get that: 007" in capsys.readouterr().out
    # Moodle reads the participant, the plugin's type and its name after the first underscore.
    assert [name.split("_", 4)[1:] for name in in_zip(course)] == [
        [number, "assignsubmission", "file", "feedback.html"] for number in ("17", "18")
    ]


def test_of_two_notebooks_with_one_id_the_accepted_one_counts(course):
    grade = grader(course, "student_id\na\n", "score")
    course.hand_in("a.ipynb", course.notebook("a"))
    course.hand_in("b.ipynb", course.notebook("a", hits=""))
    assert grade() == [""]
    adjust(course, {"3": {"accept": "yes"}}, by="earned")
    assert grade() == ["3"]


def test_a_file_sent_another_way_keeps_the_marks_of_unchanged_answers(course):
    grade = grader(course, CANVAS, "hw (55)")
    first = course.hand_in("astudent_101_9001_hw.ipynb", course.notebook("007", why=WHY, worst=""))
    grade()
    course.enter({("007", "3.why"): {"mark": "3"}, ("007", "1.worst"): {"mark": "0.5"}})
    adjust(course, {"007": {"late_penalty": "1"}})
    assert grade() == ["75", ""]
    first.unlink()
    course.hand_in("emailed.ipynb", course.notebook("007", why=WHY))
    assert grade() == ["80", ""]
    assert "answer_changed" in course.rows("grades.csv")[0]["status"]


def test_a_classmates_copy_inherits_no_mark(course):
    grade = grader(course, CANVAS, "hw (55)")
    first = course.hand_in("astudent_101_9001_hw.ipynb", course.notebook("007", why=WHY))
    grade()
    course.enter({("007", "3.why"): {"mark": "3"}})
    grade()
    first.rename(first.with_name("betudiant_102_9002_hw.ipynb"))
    grade()
    assert course.rows("grades.csv")[1]["status"] == "id_mismatch; to_mark"


def test_a_score_typed_into_the_grades_is_kept_and_reported(course, capsys):
    course.hand_in("a.ipynb", course.notebook("a"))
    course.grade()
    (course.results / "grades.csv").write_text("student_id,score\na,9\n")
    for _ in range(2):
        assert course.grade()["a"]["score"] == "6"
    assert capsys.readouterr().out.count("grades.csv had been edited") == 1
    assert [path.read_text()[-4:] for path in course.results.glob("store/grades-*")] == ["a,9\n"]


def totals(row):
    return row["score"], row["max_score"]


def test_a_dropped_question_stays_dropped_and_keeps_its_marks(course, capsys):
    course.hand_in("a.ipynb", course.notebook("a", why=WHY))
    course.grade()
    course.enter({("a", "3.why"): {"mark": "3"}})
    assert totals(course.grade("--drop", "1(a),", "3")["a"]) == ("4", "4")
    assert totals(course.grade()["a"]) == ("4", "4")
    assert "not counted for anyone: 1(a), 3." in capsys.readouterr().out
    assert "1(b) ✓ Right" in course.page("feedback/a.html")
    assert totals(course.grade("--drop", "none")["a"]) == ("9", "10")
    for names, cause in [(["4"], "has 1a, 1b, 2, 3."), (["1", "2", "3"], "No question with any")]:
        assert course.run("--drop", *names) == 1
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("renumbered", [False, True])
def test_deleting_an_exercise_from_the_key_renumbers_nothing(course, renumbered):
    course.hand_in("a.ipynb", course.notebook("a", why=WHY))
    course.grade()
    course.enter({("a", "3.why"): {"mark": "4"}})
    path = course.hw / "key" / "solution.ipynb"
    key = nbformat.read(path, 4)
    first, second, _ = (i for i, cell in enumerate(key.cells) if cell.source.startswith("## "))
    del key.cells[first:second]
    nbformat.write(key, path)
    if renumbered:
        course.edit_key("## 2. ", "## 1. ")
        course.edit_key("## 3. ", "## 2. ")
    row = course.grade()["a"]
    assert (*totals(row), row["status"], row["exercise_3"]) == ("7", "7", "ok", "4")
    assert "Not counted for anyone: 1." in course.page("feedback/a.html")
