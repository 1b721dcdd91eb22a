"""An instructor's own practice sheet checks against itself."""

import shutil

import nbformat
import pytest

from lib.course import Sheet
from lib.course.checking.solving import solve
from lib.course.cli import main
from lib.course.practice import Practice
from lib.course.sheets.bundled import bundled_sheets, find_sheet
from lib.course.sheets.reader import read_packed, read_sheet
from lib.course.sheets.writer import practice_notebook
from lib.site.kernel import run

EXERCISE = (
    "## Double\n\n*by hand, 1 minute*",
    'n = sheet.rng("n").integers(10, 1000)',
    "### Hint\n\nAdd.\n\n### Solution\n\nIt is twice as much.",
    'expect.number("x", "What is 2n?", 2 * n, mistakes={"That is n itself.": n})',
)


def answered(path, answer):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("sheet[1].x = ...", f"sheet[1].x = {answer}")
    return notebook


def test_a_changed_copy_of_a_books_sheet_is_renamed_and_sent_to_a_student(write_sheet, tmp_path):
    solutions, home = tmp_path / "solutions", tmp_path / "student"
    solutions.mkdir()
    home.mkdir()
    sheet = write_sheet(*EXERCISE, name="solutions/01_confusion_matrices")
    assert main(["blanks", str(sheet)]) == 0
    sent = (tmp_path / "exercises" / sheet.name).rename(home / "week 1.ipynb")
    shutil.rmtree(solutions)

    notebook = answered(sent, "2 * n")
    assert not any("twice as much" in cell.source for cell in notebook.cells)
    [output] = run(notebook, home).cells[-1].outputs
    assert output.text == "✓ x: Right.\n1 of 1 point that this check can award.\n"


def test_out_takes_a_sheet_of_any_name_and_overwrites_nothing(write_sheet, run_cells, capsys):
    sheet = write_sheet(*EXERCISE, name="Ada's café")
    before = sheet.read_bytes()
    assert main(["blanks", str(sheet)]) == 1
    assert "give a folder with --out" in capsys.readouterr().err
    assert main(["blanks", str(sheet), "--out", str(sheet.parent)]) == 1
    assert "exists already" in capsys.readouterr().err
    assert sheet.read_bytes() == before

    assert main(["blanks", str(sheet), "--out", str(sheet.parent / "new")]) == 0
    _, printed = run_cells(answered(sheet.parent / "new" / sheet.name, "n"))
    assert "✗ x: That is n itself." in printed


def test_a_books_sheet_carries_its_solutions_only_with_out(tmp_path, monkeypatch):
    sheet = tmp_path / "solutions" / "01_confusion_matrices.ipynb"
    sheet.parent.mkdir()
    shutil.copy(find_sheet("01"), sheet)
    monkeypatch.setattr("lib.course.sheets.writer.bundled_sheets", lambda: [sheet])
    assert main(["blanks", str(sheet)]) == 0
    assert main(["blanks", str(sheet), "--out", str(tmp_path / "out")]) == 0
    blank, sent = (nbformat.read(tmp_path / name / sheet.name, 4) for name in ("exercises", "out"))
    assert blank.cells[2].source.endswith('Practice("01_confusion_matrices", STUDENT_ID)')
    assert sent.cells[3].source.endswith("solutions=SOLUTIONS)")


@pytest.mark.parametrize("path", bundled_sheets()[:2], ids=lambda path: path.stem)
def test_packing_keeps_each_answer_and_each_variant(path):
    def answers(worksheet):
        return [
            (solved.variant, name, expected.value, expected.mistakes)
            for solved in solve(worksheet, Sheet("ada")).values()
            for name, expected in solved.expected.items()
        ]

    worksheet, namespace = read_sheet(path), {}
    exec(practice_notebook(worksheet, standalone=True).cells[2].source, namespace)
    assert answers(read_packed("mine", namespace["SOLUTIONS"])) == answers(worksheet)


@pytest.mark.parametrize("damaged", ["", "eJw", "eJwLAAAA"])
def test_damaged_solutions_are_refused(damaged):
    with pytest.raises(ValueError, match="the packed solutions were changed"):
        Practice("01_confusion_matrices", "", solutions=damaged)
