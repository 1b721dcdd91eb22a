"""marks.csv, on its way through a spreadsheet and through several people's hands."""

import errno
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.course.marking.tables import as_text, from_text

WHY = ("007", "3.why")


@pytest.fixture
def course(course):
    course.hand_in("a.ipynb", course.notebook("007", why="sheet[3].why = 'Rare;\\n\"very\" é'"))
    course.grade()
    return course


def test_marks_survive_a_spreadsheet_a_roster_and_reruns(course, capsys):
    edits = {"mark": "2,5", "comment": "- très bien", "marker": "B", "student_id": "7"}
    course.enter({WHY: edits}, delimiter=";", encoding="cp1252")
    assert course.run() == 1
    assert "--marks-encoding cp1252" in capsys.readouterr().err

    (course.folder / "class.csv").write_text("username,ID number\n007,A1\n")
    for _ in range(2):
        grades = course.grade("--marks-encoding", "cp1252", "--roster", course.folder / "class.csv")
        assert (grades["A1"]["score"], grades["A1"]["status"]) == ("8.5", "ok")
        assert "<li>très bien</li>" in course.page(grades["A1"]["feedback"])
    assert b"marker" in (course.results / "marks.csv").read_bytes()
    assert [page.name for page in (course.results / "feedback").iterdir()] == ["a1.html"]


def test_a_mark_stays_with_the_answer_it_was_given_to(course):
    # Instructors have stored marks under codes like this one, so it must never change.
    assert course.rows("marks.csv")[0]["code"] == "k201e1b725e07-aa3e219972f6"
    course.enter({WHY: {"mark": "4"}, ("007", "1.mean"): {"mark": "1"}})
    first = (course.inbox / "a.ipynb").read_bytes()
    course.hand_in("a.ipynb", course.notebook("007", why="sheet[3].why = 'Changed.'"))
    row = course.grade()["007"]
    assert (row["score"], row["status"]) == ("5", "answer_changed; to_mark")
    assert [course.rows("marks.csv")[-1][cell] for cell in ("verdict", "mark")] == ["outdated", "4"]

    (course.inbox / "a.ipynb").write_bytes(first)
    assert course.grade()["007"]["score"] == "9"


def test_a_mark_for_one_notebook_leaves_another_with_its_id_alone(course):
    course.enter({WHY: {"mark": "4"}})
    course.hand_in("b.ipynb", course.notebook("007", why="sheet[3].why = 'Another.'"))
    course.grade()
    assert [(row["score"], row["status"]) for row in course.rows("grades.csv")] == [
        ("10", "duplicate_id"),
        ("6", "duplicate_id; to_mark"),
    ]


def test_a_bad_entry_is_named_and_the_file_is_kept(course, capsys):
    for cells, cause in [
        ({"mark": "good"}, "has the mark 'good'"),
        ({"mark": "nan"}, "has the mark 'nan'"),
        ({"mark": "-1"}, "has the mark '-1'"),
        ({"mark": "5"}, "gives 5 for 3.why, which is out of 4"),
        ({"mark": "1", "automatic": "2"}, "one mark under mark and another under automatic"),
        ({"mark": "1", "automatic": "", "out_of": "9"}, "out_of was changed"),
        ({"mark": "1", "code": ""}, "has no code"),
    ]:
        course.enter({WHY: cells})
        saved = course.page("marks.csv")
        assert course.run() == 1
        assert cause in capsys.readouterr().err
        assert course.page("marks.csv") == saved


def standing(row):
    return row["score"], row["status"], row["final"]


def test_an_older_file_undoes_nothing_and_its_own_edits_count(course, capsys):
    older = (course.results / "marks.csv").read_bytes()
    course.enter({WHY: {"mark": "3", "comment": "Good."}})
    course.grade()
    (course.results / "marks.csv").write_bytes(older)
    course.enter({("007", "1.mean"): {"mark": "1"}})
    assert standing(course.grade()["007"]) == ("8", "ok", "yes")
    assert "marks.csv lacked 2 of the earlier entries. They are kept." in capsys.readouterr().out
    assert course.rows("marks.csv")[0]["comment"] == "Good."


def test_a_mark_can_be_changed_changed_back_and_withdrawn(course):
    for mark, score in [("3", "9"), ("1", "7"), ("3", "9"), ("", "6"), ("3", "9")]:
        course.enter({WHY: {"mark": mark}})
        assert course.grade()["007"]["score"] == score


def test_two_assistants_merge_and_a_conflict_waits_for_a_person(course):
    blank = (course.results / "marks.csv").read_bytes()
    for name, why, other in [("marks A", "3", "1.mean"), ("Copy of marks", "2", "1.worst")]:
        course.enter({WHY: {"mark": why}, ("007", other): {"mark": "0"}})
        (course.results / "marks.csv").rename(course.results / f"{name}.csv")
        (course.results / "marks.csv").write_bytes(blank)
    for _ in range(2):
        assert standing(course.grade()["007"]) == ("3", "conflict", "no")
    for page in ("summary.html", "written.html", "marks.csv"):
        assert "2 (Copy of marks.csv) and 3 (marks A.csv)" in course.page(page)
    assert "marks A" not in course.page("feedback/007.html")

    course.enter({WHY: {"mark": "2"}})
    for _ in range(2):
        assert standing(course.grade()["007"]) == ("5", "ok", "yes")


def test_a_mark_typed_over_the_automatic_one_counts(course, capsys):
    course.enter({WHY: {"automatic": "3"}, ("007", "1.mean"): {"automatic": "0,5"}})
    assert course.grade()["007"]["score"] == "7.5"
    assert "moved to mark: 2" in capsys.readouterr().out
    assert [(r["mark"], r["automatic"]) for r in course.rows("marks.csv")[:2]] == [
        ("3", ""),
        ("0.5", "2"),
    ]


def test_marks_saved_as_a_workbook_are_not_passed_over_in_silence(course, capsys):
    (course.results / "marks.xlsx").write_bytes(b"PK\x03\x04")
    course.grade()
    assert "marks.xlsx was not read" in capsys.readouterr().out


@pytest.mark.parametrize(("settled", "score"), [("0.5", "8.5"), ("2", "10")])
def test_an_override_waits_when_a_corrected_key_changes_the_verdict(course, settled, score):
    course.edit_key("errors.mean(), points", "errors.mean() + 1, points")
    course.grade()
    course.enter({WHY: {"mark": "4"}, ("007", "1.mean"): {"mark": "0.5"}})
    assert standing(course.grade()["007"]) == ("8.5", "ok", "yes")
    course.edit_key("errors.mean() + 1, points", "errors.mean(), points")
    for _ in range(2):
        row = course.grade()["007"]
        assert standing(row) == ("", "key_changed", "no")
    assert "0.5 (marks.csv) was given when the automatic mark was 0" in row["notes"]
    course.enter({("007", "1.mean"): {"mark": settled}})
    assert standing(course.grade()["007"]) == (score, "ok", "yes")


def test_a_mark_waits_when_the_rubric_changes_its_points(course):
    course.enter({WHY: {"mark": "4"}})
    course.grade()
    course.edit_key('class.\\": 4', 'class.\\": 2')
    for _ in range(2):
        assert standing(course.grade()["007"]) == ("6", "key_changed", "no")


def test_a_full_disk_gets_a_plain_message_and_loses_no_mark(course, capsys, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    course.enter({WHY: {"mark": "4"}})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        assert course.run() == 1
    assert "The disk is full" in capsys.readouterr().err
    assert not list(course.results.rglob("*.part"))
    assert course.grade()["007"]["score"] == "10"


@given(st.text('=+-@;\t\n" a1.'))
def test_protecting_a_cell_can_be_undone(text):
    assert from_text(as_text(text)) == text
