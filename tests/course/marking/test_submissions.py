"""Folders and zips, and whose work each file is."""

import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from lib.course.cli import main
from lib.course.marking import upload
from lib.course.marking.arrivals import Arrivals
from lib.course.marking.lms import Sender, recognise, sender
from lib.course.marking.store import Store
from lib.course.marking.submissions import Inbox
from lib.course.marking.upload import files_in


@pytest.mark.parametrize(
    ("path", "lms", "expected"),
    [
        ("astudent_101_9001_hw.ipynb", "canvas", ("101", "astudent", False, 9001)),
        ("x/astudent_LATE_101_9002_hw-1.ipynb", "canvas", ("101", "astudent", True, 9002)),
        ("étudiant2_101_9001_b_102_9999_hw.ipynb", "canvas", ("101", "étudiant2", False, 9001)),
        ("a_student_101_9001_LATE_hw.ipynb", "canvas", ("101", "a_student", False, 9001)),
        ("LATE_anon_x7Kq2_9001_hw.ipynb", "canvas", ("anon_x7Kq2", "", True, 9001)),
        ("शर्मा_LATE_111_9011_hw.ipynb", "canvas", ("111", "शर्मा", True, 9011)),
        ("e\u0301va_112_9012_hw.zip/hw.ipynb", "canvas", ("112", "éva", False, 9012)),
        ("astudent_101_text.html", "canvas", ("101", "astudent", False, 0)),
        ("Student A_17_assignsubmission_file_/hw.ipynb", "moodle", ("17", "Student A")),
        ("Student A_17_assignsubmission_file_hw.ipynb", "moodle", ("17", "Student A")),
        ("A_17_assignsubmission_file/B_18_assignsubmission_file/hw.ipynb", "moodle", ("17", "A")),
        ("A_17_assignsubmission_file_B_18_assignsubmission_.ipynb", "moodle", ("17", "A")),
    ],
)
def test_the_sender_is_the_one_that_the_lms_named(path, lms, expected):
    assert sender(path, lms) == Sender(lms, *expected)


def test_one_name_that_looks_like_an_lms_decides_nothing():
    def lms(*paths, **how):
        return recognise({path: str(i) for i, path in enumerate(paths)}, **how)

    assert lms("a.ipynb", "b.ipynb", "hw_04_2_final.ipynb") == "none"
    assert lms("a_1_7_hw.ipynb", "b_2_8_hw.ipynb", "by_mail.ipynb") == "canvas"
    assert lms("a_1_7_B_2_assignsubmission_.ipynb", "b_2_8_hw.ipynb") == "canvas"
    assert lms("A_1_assignsubmission_file/a_1_7_hw.ipynb") == "moodle"
    assert lms("a_1_7_hw.ipynb", "by_mail.ipynb", earlier="canvas") == "canvas"
    assert lms("hw_1_102930_a.ipynb", "hw_1_102931_b.ipynb", "hw_1_102932_c.ipynb") == "none"
    assert lms("hw_1_102930_a.ipynb", assignment="HW") == "none"
    assert lms("ada_2026_1_hw.ipynb", "bob_2026_2_hw.ipynb") == "none"
    assert lms("term_2026_1_x/a.ipynb") == "none"


def found(course, source=None, lms="none"):
    source, assignment = source or course.inbox, course.assignment
    inbox = Inbox(assignment, {}, Arrivals(Store(course.results, assignment.salt), forget=True))
    with files_in(source, leave_out=[course.hw, course.results]) as files:
        inbox.receive(files, source, lms)
    submissions = inbox.choose(None)
    accounted_for = [s.path for s in submissions] + [path for path, _ in inbox.skipped]
    assert sorted(accounted_for) == [file.path for file in files]
    return {s.path: s.typed_id or s.flags[0].status for s in submissions}


def zipped(course, members):
    path = course.folder / "class.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


def test_the_latest_canvas_upload_of_the_sheet_counts(unmarked):
    members = {
        "a_1_999_hw.ipynb": unmarked.notebook("old"),
        "a_LATE_1_1000_hw-1.ipynb": unmarked.notebook("new"),
        "a_LATE_1_1001_scratch.ipynb": {"cells": []},
        "b_2_1002_hw.pdf": b"%PDF",
    }
    assert found(unmarked, zipped(unmarked, members), "canvas") == {
        "a_LATE_1_1000_hw-1.ipynb": "new",
        "b_2_1002_hw.pdf": "no_notebook",
    }


def test_the_latest_moodle_file_counts(unmarked):
    folder = "Student A_17_assignsubmission_file"
    members = {
        zipfile.ZipInfo(f"{folder}/{name}.ipynb", (2026, 1, day, 0, 0, 0)): unmarked.notebook(name)
        for name, day in [("a", 1), ("b", 3), ("c", 2)]
    }
    assert found(unmarked, zipped(unmarked, members), "moodle") == {f"{folder}/b.ipynb": "b"}


def test_checkpoints_links_and_the_assignment_itself_are_not_submissions(unmarked):
    for name in ("a/hw.ipynb", "a/.ipynb_checkpoints/hw.ipynb", "__MACOSX/a/hw.ipynb"):
        unmarked.hand_in(name, unmarked.notebook("a"))
    (unmarked.inbox / "link.ipynb").symlink_to(unmarked.hw / "key" / "solution.ipynb")
    (unmarked.inbox / "key").symlink_to(unmarked.hw / "key")
    assert found(unmarked, unmarked.folder) == {
        "inbox/a/hw.ipynb": "a",
        "inbox/key": "corrupt",
        "inbox/link.ipynb": "corrupt",
        "sheet.ipynb": "wrong_notebook",
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_a_text_editor_is_read(unmarked, encoding):
    text = json.dumps(unmarked.notebook("é7"), indent=1, ensure_ascii=False)
    (unmarked.inbox / "HW.IPYNB.txt").write_text(text, encoding=encoding, newline="\r\n")
    assert found(unmarked) == {"HW.IPYNB.txt": "é7"}


def test_a_bad_member_spoils_only_itself(unmarked):
    bad = [b"", b"\xff\x00\x81", b"[]", b"[" * 100_000, b'{"cells": 3}', b'{"cells": [null]}']
    bad += [b'{"cells": [{"cell_type": "code", "source": [1]}]}']
    members = {f"{i}.ipynb": content for i, content in enumerate(bad)}
    members |= {"../up.ipynb": unmarked.notebook("a"), "big.ipynb": b" " * (20 * 2**20 + 1)}
    expected = dict.fromkeys(members, "corrupt") | {"../up.ipynb": "a", "big.ipynb": "too_large"}
    assert found(unmarked, zipped(unmarked, members)) == expected
    assert not list(unmarked.folder.parent.glob("up.ipynb"))


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("UPLOAD_BYTES", 5000, "largest is 'b.ipynb'"), ("UPLOAD_FILES", 1, "limit of 1 files")],
)
def test_a_zip_past_a_limit_is_refused_unopened(unmarked, monkeypatch, limit, value, cause):
    path = zipped(unmarked, {"a.ipynb": b"{}", "b.ipynb": b" " * 9000})
    monkeypatch.setattr(upload, limit, value)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(ValueError, match=cause):
        found(unmarked, path)


def test_a_download_that_was_cut_short_is_named(unmarked):
    path = zipped(unmarked, {"a.ipynb": unmarked.notebook("a")})
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ValueError, match="or a complete zip"):
        found(unmarked, path)


def test_a_damaged_zip_gets_a_message_or_a_status(unmarked):
    path = zipped(unmarked, {"a.ipynb": unmarked.notebook("a")})
    whole, rng, outcomes = path.read_bytes(), random.Random(0), set()
    for place in [*range(40), *range(len(whole) - 80, len(whole))]:
        path.write_bytes(whole[:place] + rng.randbytes(1) + whole[place + 1 :])
        try:
            outcomes |= set(found(unmarked, path).values())
        except ValueError as error:
            assert str(error).startswith((str(path), "The files in"))
            outcomes.add("refused")
    assert outcomes == {"a", "corrupt", "refused"}


def test_a_notebook_is_found_under_any_name_and_in_a_zip(unmarked):
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        archive.writestr("work/hw.ipynb", json.dumps(unmarked.notebook("a")))
    members = {"hw.zip": inner.getvalue(), "cut.zip": inner.getvalue()[:99], "hw.pdf": b"%PDF"}
    members |= {"hw.ipynb (1)": unmarked.notebook("b"), ".hw": unmarked.notebook("c")}
    assert found(unmarked, zipped(unmarked, members)) == {
        "hw.zip/work/hw.ipynb": "a",
        "hw.ipynb (1)": "b",
        ".hw": "c",
    }


@pytest.mark.parametrize(
    ("group", "cause"), [("Red", "is a group on the roster"), ("", "Most names in the download")]
)
def test_a_moodle_group_is_not_taken_for_a_participant(unmarked, capsys, group, cause):
    unmarked.hand_in("Red_4_assignsubmission_file/hw.ipynb", unmarked.notebook("a"))
    roster = unmarked.folder / "worksheet.csv"
    roster.write_text(
        f"Identifier,Full name,Group,Grade\nParticipant 4,Ada L,,\nParticipant 5,Bo K,{group},\n"
    )
    assert unmarked.run("--roster", roster) == 1
    assert cause in capsys.readouterr().err
    assert not (unmarked.results / "roster.csv").exists()


def test_with_no_roster_a_moodle_download_may_be_of_groups(unmarked, capsys):
    unmarked.hand_in("Red_4_assignsubmission_file/hw.ipynb", unmarked.notebook("a"))
    unmarked.grade()
    assert "There is no feedback.zip" in capsys.readouterr().out
    assert "There is no feedback.zip" in unmarked.page("summary.html")
    assert not (unmarked.results / "feedback.zip").exists()


def test_a_file_by_email_may_be_a_classmates_with_a_mistyped_id(course):
    course.hand_in("ada_1_7_hw.ipynb", course.notebook("a", why="sheet[3].why = 'Mine.'"))
    course.hand_in("bob_2_8_hw.ipynb", course.notebook("b"))
    course.grade()
    mail = course.hand_in("../mail.ipynb", course.notebook("a", hits=""))

    def rows(*options, upload=None):
        grades = course.grade(*options, upload=upload)
        return {key: (row["score"], row["status"]) for key, row in grades.items()}

    replaced = {"1": ("3", "replaced; resubmitted"), "2": ("6", "ok")}
    assert rows(upload=mail) == rows() == replaced
    assert rows("--forget")["1"] == ("6", "to_mark")
    mail.rename(course.inbox / "mail.ipynb")
    assert rows() == replaced
    (course.inbox / "mail.ipynb").unlink()
    assert rows()["1"] == ("6", "to_mark")


def test_files_that_are_saved_under_one_name_in_turn_all_count(course):
    for student in "abc":
        grades = course.grade(upload=course.hand_in("hw.ipynb", course.notebook(student)))
    assert {key: row["status"] for key, row in grades.items()} == dict.fromkeys("abc", "ok")


def test_one_file_does_not_empty_results_that_kept_no_submissions(tmp_path, capsys):
    folder = shutil.copytree(Path(__file__).parents[1] / "stored/marked_class", tmp_path / "class")
    before = (folder / "results/grades.csv").read_bytes()
    one = folder / "submissions/astudent_101_9001_hw.ipynb"
    command = ["grade", folder / "hw", one, "--out", folder / "results", "--no-sandbox"]
    assert main(list(map(str, command))) == 1
    assert "Mark the whole class once more" in capsys.readouterr().err
    assert (folder / "results/grades.csv").read_bytes() == before
