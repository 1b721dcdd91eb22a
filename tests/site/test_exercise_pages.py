"""The page that the book makes of a sheet."""

import pytest

from lib.course import Sheet
from lib.course.checking.solving import solve
from lib.course.sheets.bundled import bundled_sheets
from lib.course.sheets.reader import read_sheet
from lib.site.exercises import page


@pytest.mark.parametrize("path", bundled_sheets(), ids=lambda path: path.stem)
def test_a_page_shows_one_students_sheet_with_the_solutions_folded_away(path):
    worksheet = read_sheet(path)
    [cell] = page(worksheet).cells
    sections = cell.source.split("\n## ")[1:]
    solved = solve(worksheet, Sheet(""))
    for exercise, text in zip(worksheet.exercises, sections, strict=True):
        question, solution = text.split("<details><summary>Solution</summary>")
        assert f"<summary>Hint</summary>\n\n{exercise.hint}" in question
        assert all(part.terms in question for part in exercise.parts)
        assert all(c.source in solution and c.source not in question for c in exercise.solution)
        assert "sheet.vary" not in question
        for name, expected in solved[exercise.number].expected.items():
            if expected.part.form == "choice":
                assert f"{name} = {expected.value!r}" in solution
