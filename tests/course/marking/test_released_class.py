"""A class that the first release marked, with hand marks and overrides, opens whole."""

import csv
import shutil
from pathlib import Path

import pytest

from lib.course.cli import main

STORED = Path(__file__).parents[1] / "stored" / "marked_class"


def cells(path, columns=None):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [{name: row[name] for name in columns or row} for row in csv.DictReader(file)]


@pytest.mark.parametrize("results_kept", [True, False], ids=["stored results", "marked afresh"])
def test_the_marks_are_the_same(bubblewrap, tmp_path, results_kept):
    folder = shutil.copytree(STORED, tmp_path / "class")
    results = folder / "results"
    for record in results.glob("store/*.json"):
        if not results_kept and record.name != "results.json":
            record.unlink()
    command = ["grade", folder / "hw", folder / "submissions", "--out", results]
    for _ in range(2):
        assert main([*map(str, command), "--roster", str(folder / "gradebook.csv")]) == 0

    grades = ["student_id", "score", "max_score", "status", *(f"exercise_{n}" for n in (1, 2, 3))]
    marks = ["question", "student_id", "mark", "comment", "automatic", "code", "marker"]
    for name, columns in [("grades.csv", [*grades, "name", "feedback"]), ("marks.csv", marks)]:
        assert cells(results / name, columns) == cells(STORED / "results" / name, columns)
    assert [row["score"] for row in cells(results / "grades.csv")] == ["11.5", "7.5", "8", ""]
    # The third score still lacks a written answer's mark.
    assert [row["hw (55)"] for row in cells(results / "roster.csv")][1:] == [
        "95.83",
        "62.5",
        "",
        "",
    ]
    summary = (results / "summary.html").read_text(encoding="utf-8")
    assert "Your mark for 1(a) is below the automatic one." in summary
    assert "Très bien." in (results / "feedback/007.html").read_text(encoding="utf-8")
