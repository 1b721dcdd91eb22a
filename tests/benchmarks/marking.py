"""Time `evalbook grade` on a class whose notebooks IPython has run. A third get numbers wrong."""

import argparse
import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat.v4 import new_output
from tqdm import trange

from lib.course.assignment import Assignment, assign
from lib.course.sheets.model import code_of

PLOT = """\
from matplotlib.figure import Figure
figure = Figure((4, 3))
figure.subplots().plot([0, 1])"""


def submission(assignment: Assignment, posted: Path, student_id: str, weak: bool):
    """The posted notebook, answered and run, and the points that it should earn."""
    notebook = nbformat.read(posted, as_version=4)
    solved, answers, points = assignment.solve(student_id), [], 0
    for exercise in assignment.exercises:
        for part in exercise.parts:
            value = (
                "Because." if part.by_hand else solved[exercise.number].expected[part.name].value
            )
            wrong = weak and part.form == "number"
            points += 0 if wrong or part.by_hand else part.points
            target = f"sheet[{exercise.number}].{part.name}"
            if part.form == "function":
                answers.append("\n".join([*code_of(exercise.solution), f"{target} = {part.name}"]))
            elif part.form == "figure":
                answers.append(f"{PLOT}\n{target} = figure")
            else:
                answers.append(f"{target} = {value + 1e6 if wrong else value!r}")

    shell = InteractiveShell.instance()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student_id}"')
        if cell.metadata.evalbook.role == "answer":
            cell.source = answers.pop(0)
        with capture_output() as shown:
            shell.run_cell(cell.source).raise_error()
        cell.outputs = [new_output("stream", text=shown.stdout)]
        cell.outputs += [new_output("display_data", data=output.data) for output in shown.outputs]
    del shell.user_ns["sheet"]
    return nbformat.writes(notebook), f"{points:g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int)
    parser.add_argument("--sheets", nargs="+", default=["07"])
    args, for_grade = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, expected = Path(scratch), {}
        assignment = assign(args.sheets, folder / "hw")
        posted = folder / "hw/student/hw.ipynb"
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as download:
            for n in trange(1, args.students + 1, desc="Answering", disable=None):
                text, expected[str(n)] = submission(assignment, posted, f"s{n:04}", n % 3 == 0)
                download.writestr(f"student_{n}_{9000 + n}_hw.ipynb", text)

        command = [sys.executable, "-c", "from lib.course.cli import main; exit(main())"]
        command += ["grade", "hw", "class.zip", "--out", "results", *for_grade]
        for run in ("First run", "Second run"):
            start, used = time.perf_counter(), sum(os.times()[2:4])
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - used
            print(f"{run}: {seconds:.0f} s, with {cpu:.1f} s of CPU, for {args.students} notebooks")

        with (folder / "results/grades.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
    if {row["student_id"]: row["score"] for row in rows} != expected:
        sys.exit(f"Some scores are wrong: { ({row['notes'] for row in rows}) }")
    print(f"Every score is right. Python {platform.python_version()}.")


if __name__ == "__main__":
    main()
