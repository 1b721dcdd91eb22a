"""Time `evalbook grade` on a class that answers a real sheet correctly."""

import argparse
import csv
import platform
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from lib.course.assignment import Assignment, assign
from lib.course.sheets.model import code_of


def submission(assignment: Assignment, posted: Path, student_id: str) -> str:
    """The posted notebook, with each worked solution run before its answers, as a student would."""
    notebook = nbformat.read(posted, as_version=4)
    solved, cells = assignment.solve(student_id), []
    for cell in notebook.cells:
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student_id}"')
        about = cell.metadata.get("evalbook", {})
        if about.get("role") == "check":
            exercise = assignment.exercises[about["exercise"] - 1]
            key = solved[exercise.number]
            lines = code_of(exercise.solution)
            if exercise.study:
                lines.insert(0, f"{exercise.study.variable} = {key.variant!r}")
            for part in exercise.parts:
                value = "A written answer." if part.by_hand else key.expected[part.name].value
                answer = part.name if part.form == "function" else repr(value)
                lines.append(f"sheet[{exercise.number}].{part.name} = {answer}")
            cells += map(new_code_cell, lines)
        cells.append(cell)
    notebook.cells = cells
    return nbformat.writes(notebook)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int)
    parser.add_argument("--sheets", nargs="+", default=["07"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        assignment = assign(args.sheets, folder / "hw")
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as download:
            for n in range(1, args.students + 1):
                text = submission(assignment, folder / "hw/student/hw.ipynb", f"s{n:04}")
                download.writestr(f"student_{n}_{9000 + n}_hw.ipynb", text)

        command = [sys.executable, "-c", "from lib.course.cli import main; exit(main())"]
        command += ["grade", "hw", "class.zip", "--out", "results"]
        for run in ("First run", "Second run"):
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            print(f"{run}: {time.perf_counter() - start:.0f} s for {args.students} submissions")

        with (folder / "results/grades.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
    possible = sum(p.points for e in assignment.exercises for p in e.parts if not p.by_hand)
    full = sum(row["score"] == f"{possible:g}" for row in rows)
    print(f"{full} have full automatic marks. Python {platform.python_version()}.")
    if full != args.students:
        sys.exit(f"Right answers lost marks: { ({row['notes'] for row in rows}) }")


if __name__ == "__main__":
    main()
