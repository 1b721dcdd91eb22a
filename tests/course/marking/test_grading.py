"""The whole command, on a class that hands in a folder."""

import csv
import json
import re
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lib.course.cli import main
from lib.course.marking import automatic, grading
from lib.course.sandbox.supervisor import BusyTimeout

SUM = "sheet[1].mean = errors.sum()"


def test_parts_earn_credit_separately_and_mistakes_are_named(course):
    course.hand_in("a/hw.ipynb", course.notebook(" 007A "))
    course.hand_in("b/deep/hw.ipynb", course.notebook("b", mean=SUM))
    course.hand_in("c.ipynb", course.notebook("c", mean=SUM, worst="", hits=""))
    grades = course.grade()

    columns = ["student_id", "score", "max_score", "status", *(f"exercise_{n}" for n in (1, 2, 3))]
    assert [list(row.values())[:7] for row in grades.values()] == [
        ["007a", "6", "10", "ok", "3", "3", "0"],
        ["b", "4", "10", "ok", "1", "3", "0"],
        ["c", "0", "10", "ok", "0", "0", "0"],
    ]
    assert list(grades["b"])[:7] == columns
    assert "That is the sum." in course.page(grades["b"]["feedback"])
    assert "That is the sum." not in course.page(grades["007a"]["feedback"])
    assert 'That is the sum.</p></td><td class="number">2<' in course.page("summary.html")


def test_a_classmates_number_is_wrong(course):
    copied = f"sheet[1].mean = {course.assignment.solve('a')[1].expected['mean'].value}"
    for student in "ab":
        course.hand_in(f"{student}.ipynb", course.notebook(student, mean=copied))
    assert [row["score"] for row in course.grade().values()] == ["6", "4"]


def test_added_and_reordered_cells_keep_their_marks_when_run(sandboxed):
    course = sandboxed
    added = course.notebook("added", first="%pip install evalbook\n!ls\n%matplotlib inline")
    added["cells"].append(new_code_cell("errors = hits = sheet = None"))
    course.hand_in("added.ipynb", added)
    backwards = course.notebook("backwards")
    backwards["cells"].append(backwards["cells"].pop(1))
    course.hand_in("backwards.ipynb", backwards)
    late_helper = course.notebook("helper", hits="sheet[2].hits = lambda a, b: count(a == b)")
    late_helper["cells"].append(new_code_cell("count = sum"))
    course.hand_in("helper.ipynb", late_helper)

    assert [(row["score"], row["status"]) for row in course.grade().values()] == [
        ("6", "ok"),
        ("6", "out_of_order"),
        ("6", "ok"),
    ]


def test_each_bad_file_gets_a_row_and_no_score(course, capsys):
    course.hand_in("good.ipynb", course.notebook("a"))
    (course.inbox / "cut.ipynb").write_text(json.dumps(course.notebook("b"))[:500])
    course.hand_in("other.ipynb", {"cells": [new_code_cell('STUDENT_ID = "c"')]})
    course.hand_in("no_id.ipynb", course.notebook(""))
    course.hand_in("twin.ipynb", course.notebook("A", mean=SUM))
    course.grade()
    assert {row["file"]: (row["score"], row["status"]) for row in course.rows("grades.csv")} == {
        "good.ipynb": ("6", "duplicate_id"),
        "twin.ipynb": ("4", "duplicate_id"),
        "cut.ipynb": ("", "corrupt"),
        "other.ipynb": ("", "wrong_notebook"),
        "no_id.ipynb": ("6", "missing_id"),
    }
    assert len(list((course.results / "feedback").iterdir())) == 5
    assert "Fill in STUDENT_ID" not in capsys.readouterr().out


def test_other_data_mean_review_and_never_zero(course):
    worst = course.assignment.solve("a")[1].expected["worst"].value
    notebook = course.notebook("a", mean="sheet[1].mean = -1", worst=f"sheet[1].worst = {worst}")
    course.hand_in("a.ipynb", json.loads(json.dumps(notebook).replace("10_000", "20_000")))
    row = course.grade()["a"]
    assert [row[c] for c in ("score", "status", "exercise_1", "exercise_2")] == [
        "",
        "needs_review",
        "",
        "3",
    ]
    course.enter({("a", "1.mean"): {"mark": "2"}})
    row = course.grade()["a"]
    assert (row["score"], row["status"]) == ("6", "ok")


def test_an_id_that_did_not_draw_the_data_means_review_and_never_zero(course):
    too_late = course.notebook("")
    too_late["cells"].append(new_code_cell("STUDENT_ID = 'late'"))
    course.hand_in("late.ipynb", too_late)
    unquoted = json.dumps(course.notebook("007")).replace("'007'", "007")
    (course.inbox / "unquoted.ipynb").write_text(unquoted)
    grades = course.grade()

    assert [(key, row["score"], row["status"]) for key, row in grades.items()] == [
        ("007", "", "needs_review"),
        ("late", "", "needs_review"),
    ]
    assert "No answer is recorded" in grades["007"]["notes"]
    assert "recorded under another ID" in grades["late"]["notes"]


def test_a_written_answer_that_python_never_saw_reaches_the_instructor(course):
    stray_quote = 'sheet[3].why = r"""\nIt is "rare", "ok.""""'
    course.hand_in("a.ipynb", course.notebook("a", why=stray_quote))
    below = course.notebook("b")
    below["cells"].insert(-2, new_markdown_cell("One class is **rare**."))
    below["cells"].insert(2, new_markdown_cell("A note on something else."))
    course.hand_in("b.ipynb", below)
    course.grade()
    assert [(row["verdict"], row["answer"]) for row in course.rows("marks.csv")[:2]] == [
        ("by hand", 'It is "rare", "ok.'),
        ("by hand", "One class is **rare**."),
    ]


def test_feedback_holds_no_right_answer_and_no_rubric(course):
    wrong = {"mean": SUM, "worst": "sheet[1].worst = '-1'", "why": "sheet[3].why = 'Chance.'"}
    for student in "ab":
        course.hand_in(f"{student}.ipynb", course.notebook(student, **wrong))
    right = {student: course.assignment.solve(student)[1].expected for student in "ab"}
    course.edit_key("errors.max()", "errors.max() + 0.5 * (STUDENT_ID == 'b')")
    course.grade()
    course.enter({("a", "3.why"): {"mark": "1"}})
    grades = course.grade()

    page = course.page(grades["a"]["feedback"]).partition("</style>")[2]
    assert "Partly right" in page and ">&#34;-1&#34;<" in page
    assert "Names the rare class." not in page
    numbers = set(map(float, re.findall(r"\d+\.?\d*", re.sub('style=".*?"', "", page))))
    assert numbers.isdisjoint(expected.value for expected in right["a"].values())
    quoted = str(right["b"]["worst"].value + 0.5)
    assert quoted in grades["b"]["notes"] and quoted in course.page("summary.html")
    assert quoted not in course.page(grades["b"]["feedback"])


def test_a_corrected_key_regrades_and_hand_marks_survive(course):
    written = "sheet[3].why = 'One class is rare.'"
    course.hand_in("a.ipynb", course.notebook("a", mean=SUM, why=written))
    row = course.grade()["a"]
    assert (row["score"], row["status"], row["exercise_3"]) == ("4", "to_mark", "")
    assert "One class is rare." in course.page("written.html")

    course.enter({("a", "3.why"): {"mark": "3.5"}, ("a", "2.hits"): {"mark": "0"}})
    assert course.grade()["a"]["score"] == "4.5"
    course.edit_key("errors.mean(), points", "errors.sum(), points")
    row = course.grade()["a"]
    assert (row["score"], row["status"]) == ("6.5", "ok")


def test_a_broken_key_is_one_error(course, capsys):
    course.hand_in("a.ipynb", course.notebook("a"))
    course.edit_key("errors.max()", "errors.mox()")
    assert course.run() == 1
    assert "exercise 1" in capsys.readouterr().err
    assert not (course.results / "grades.csv").exists()


def test_students_text_stays_text(course):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

    text = "=1+1;@SUM(A1)\n<script>alert(1)</script>\ud800\0"
    answers = {"why": f"sheet[3].why = {text!r}", "mean": "raise ValueError('<img src=x>')"}
    course.hand_in("-<img>.ipynb", course.notebook("=../<img>", **answers))
    (row,) = course.grade().values()

    tags = set()
    for page in (row["feedback"], "summary.html"):
        Tags().feed(course.page(page))
    assert "table" in tags and not tags & {"script", "img"}
    assert course.page("written.html").count("<script") == 2
    assert "&lt;script&gt;" in course.page(row["feedback"])
    assert (course.results / row["feedback"]).resolve().parent.name == "feedback"
    for name in ("grades.csv", "marks.csv"):
        for separator in ",;":
            rows = csv.reader(course.page(name).splitlines(), delimiter=separator)
            assert not [cell for row in rows for cell in row if cell[:1] in tuple("=+-@")]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_without_marking_anything_twice(sandboxed, monkeypatch, stop):
    course = sandboxed
    course.hand_in("a.ipynb", course.notebook("a"))
    course.hand_in("b.ipynb", course.notebook("b", first="import time; time.sleep(6000)"))
    # A test run in the background inherits a SIGINT that is ignored.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-c", f"{script}from lib.course.cli import main; main()", "grade"]
    command += [course.hw, course.inbox, "--out", course.results, *course.options]
    with subprocess.Popen([*command, "--jobs", "1", "--timeout", "6000"]) as process:
        while process.poll() is None and not list(course.results.glob("store/*-sandboxed.json")):
            time.sleep(0.02)
        process.send_signal(stop)
        try:
            assert process.wait(300) == (1 if stop == signal.SIGINT else -stop)
        finally:
            process.kill()

    course.hand_in("b.ipynb", course.notebook("b"))
    ran, run_notebook = [], automatic.run_notebook
    monkeypatch.setattr(
        automatic, "run_notebook", lambda *a, **k: ran.append(a) or run_notebook(*a, **k)
    )
    assert [row["score"] for row in course.grade().values()] == ["6", "6"]
    assert len(ran) == 1


def test_a_timeout_in_company_is_retried_alone(sandboxed, monkeypatch):
    course, run_notebook = sandboxed, automatic.run_notebook

    def slow_in_company(*arguments, alone):
        if not alone:
            raise BusyTimeout
        return run_notebook(*arguments, alone=alone)

    monkeypatch.setattr(automatic, "run_notebook", slow_in_company)
    for student in "ab":
        course.hand_in(f"{student}.ipynb", course.notebook(student))
    assert [row["status"] for row in course.grade("--jobs", 2).values()] == ["ok", "ok"]


def test_a_mark_that_a_limit_spoilt_does_not_outlive_it(sandboxed):
    large = "np.empty(2**30, dtype='u1')\nsheet[1].mean = errors.mean()"
    sandboxed.hand_in("a.ipynb", sandboxed.notebook("a", mean=large))
    row = sandboxed.grade("--memory", 1000)["a"]
    assert (row["score"], row["status"]) == ("", "needs_review; out_of_memory")
    row = sandboxed.grade()["a"]
    assert (row["score"], row["status"]) == ("6", "ok")


def test_without_a_sandbox_it_takes_a_flag(unmarked, monkeypatch, capsys):
    monkeypatch.setattr(grading, "why_unavailable", lambda: "the sandbox needs Linux")
    unmarked.hand_in("a.ipynb", unmarked.notebook("a"))
    assert unmarked.run("--run", "all") == 1
    assert "needs Linux. With --no-sandbox" in capsys.readouterr().err
    assert not unmarked.results.exists()
    assert unmarked.grade("--no-sandbox")["a"]["score"] == "6"
    assert "No sandbox" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("grades.csv", "mine", "already holds other files"),
        ("store/results.json", '{"format": 2}', "in format 2"),
        ("store/results.json", '{"format": 1, "salt": "x"}', "another assignment"),
        ("store/results.json", "{", "damaged"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(unmarked, capsys, name, content, cause):
    unmarked.hand_in("a.ipynb", unmarked.notebook("a"))
    (unmarked.results / name).parent.mkdir(parents=True)
    (unmarked.results / name).write_text(content)
    assert unmarked.run("--no-sandbox") == 1
    assert cause in capsys.readouterr().err
    assert [p.read_text() for p in unmarked.results.rglob("*") if p.is_file()] == [content]


def test_the_solution_for_an_appeal_shows_that_students_numbers(unmarked):
    out = unmarked.folder / "appeal.ipynb"
    command = ["solution", str(unmarked.hw), " B7", "--out", str(out)]
    assert main(command) == 0
    cells = nbformat.read(out, as_version=4).cells
    printed = "".join(output.text for cell in cells for output in cell.get("outputs", []))
    assert f"worst = {unmarked.assignment.solve('b7')[1].expected['worst'].value}\n" in printed
    assert main(command) == 1
