"""A class that behaves as people do, marked as the instructor's page says, with no sandbox."""

import csv
import io
import json
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from lib.course.assignment import load_assignment
from lib.course.cli import main

IDS = [f"s{n:02}" for n in range(1, 13)]
IMAGE = f"![sketch](data:image/png;base64,{'A' * 30_000})"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_mark_is_right_or_waits_for_a_person(kernel, answered, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["assign", "01", "--exercises", "1", "3", "5", "7", "--out", "hw"]) == 0
    assignment = load_assignment(tmp_path / "hw")
    parts = {f"{e.number}.{p.name}": p for e in assignment.exercises for p in e.parts}
    full = sum(part.points for part in parts.values())
    notebooks = {one: answered(assignment, one) for one in IDS}
    notebooks["s08"] = answered(assignment, "s09")  # A mistyped ID, which is a classmate's.

    def at(student, text):
        return next(i for i, cell in enumerate(notebooks[student].cells) if text in cell.source)

    def put(student, text, *cells, replace=True):
        i = at(student, text)
        notebooks[student].cells[i : i + replace] = cells

    accuracy = {one: assignment.solve(one)[1].expected["accuracy"].value for one in IDS[1:6]}
    put("s01", "**(a)** What is wrong", new_code_cell("reported = best = 0.5"), replace=False)
    put("s01", "].balanced_accuracy =", new_code_cell("sheet[3].balanced_accuracy = -1"))
    # The student has a module that the marker lacks.
    module = "import sys\nsys.modules['my_plots'] = sys\nimport my_plots\n"
    put("s02", "import numpy", new_code_cell(module), replace=False)
    last_value = [new_code_cell(f"{accuracy['s03']}"), new_code_cell("sheet[1].accuracy = _")]
    put("s03", "].accuracy =", *last_value)
    put("s04", "].accuracy =", new_markdown_cell(f"sheet[1].accuracy = {accuracy['s04']}"))
    put("s05", "].accuracy =", new_code_cell(f"accuracy = {accuracy['s05']}"))
    blank = new_code_cell('sheet[4].advice = r"""\n\n"""')
    put("s06", "].advice =", new_markdown_cell("Because of the prevalence."), blank)
    put("s07", "].advice =", blank, new_markdown_cell(f"{IMAGE}\nBecause of the prevalence."))
    put("s12", "].accuracy =", new_code_cell("sheet[1].accuracy = -1"))

    def saved(student):
        return nbformat.writes(kernel.run_all(notebooks[student]))

    names = {one: f"{one}x_1{one[1:]}_9{one[1:]}_hw.ipynb" for one in IDS}
    names |= {"s08": "शर्मा_LATE_108_908_hw.ipynb", "s10": "s10x_110_910_hw.zip"}
    names |= {"s11": "e\u0301va_111_911_hw.ipynb (1)"}
    files = {names[one]: saved(one) for one in IDS} | {"s01x_101_800_notes.pdf": "%PDF"}
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        archive.writestr("hw.ipynb", files[names["s10"]])
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        for name, content in (files | {names["s10"]: inner.getvalue()}).items():
            archive.writestr(name, content)
    roster = ["Student,ID,SIS User ID,SIS Login ID,Section,hw (5)"]
    roster += [f"Student {one},1{one[1:]},{one},,One," for one in IDS]
    (tmp_path / "gradebook.csv").write_text("\n".join(roster))

    def grade(upload):
        assert main(["grade", "hw", upload, "--out", "results", "--roster", "gradebook.csv"]) == 0
        sent = {row["SIS User ID"]: row["hw (5)"] for row in rows(tmp_path / "results/roster.csv")}
        return {row["student_id"]: row for row in rows(tmp_path / "results/grades.csv")}, sent

    grades, sent = grade("submissions.zip")
    assert "Not marked: s01x_101_800_notes.pdf." in capsys.readouterr().out
    assert set(sent.values()) == {""}, "every written answer waits"

    marks = rows(tmp_path / "results/marks.csv")
    for row in (row for row in marks if row["question"] == "4.advice"):
        assert row["answer"].endswith("Because of the prevalence.")
        row["mark"] = row["out_of"]
    with (tmp_path / "results/marks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, marks[0])
        writer.writeheader()
        writer.writerows(marks)
    waiting = {row["student_id"]: row["answer"] for row in marks if row["verdict"] == "to review"}
    assert waiting.keys() == {"s04", "s05"}
    assert all(str(accuracy[one]) in answer for one, answer in waiting.items())

    grades, sent = grade("submissions.zip")
    expected = dict.fromkeys(IDS, f"{full:g}") | {"s04": "", "s05": "", "s08": ""}
    expected["s01"] = f"{full - parts['3.balanced_accuracy'].points:g}"
    assert sent == expected | {"s12": f"{full - parts['1.accuracy'].points:g}"}
    assert {one: row["status"] for one, row in grades.items() if row["status"] != "ok"} == {
        "s04": "needs_review",
        "s05": "needs_review",
        "s08": "id_mismatch; late",
    }

    notebooks["s12"] = answered(assignment, "s12")
    (tmp_path / "by email.ipynb").write_text(json.dumps(json.loads(saved("s12"))))
    for upload in ("by email.ipynb", "submissions.zip"):
        grades, sent = grade(upload)
        assert sent == expected
        assert (grades["s12"]["file"], grades["s12"]["status"]) == ("by email.ipynb", "resubmitted")
