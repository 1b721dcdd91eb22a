"""What a student sees under the cells of an assignment, and of a practice sheet."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lib.course.assignment import assign
from lib.course.cli import main
from lib.course.sheets.layout import inputs_code
from lib.course.sheets.reader import read_sheet

HELP = "### Hint\n\nCount.\n\n### Solution"
SHEET = [
    "## Rates\n\n*by hand, 1 minute*",
    'n = sheet.rng("n").integers(600, 610)\nn',
    HELP,
    'expect.number("recall", "Recall?", 2 / 3, tol=0.001)\nexpect.number("f1", "F1?", n)',
    "## Double\n\n*write the function, 1 minute*",
    HELP,
    "def double(x):\n    return 2 * x",
    'expect.function("double", "Write it.", double, inputs=lambda rng: (rng.integers(3, 4),))',
]


@pytest.fixture
def run(kernel):
    def run(source):
        kernel.run(cell := new_code_cell(source))
        shown = (o.get("text") or o.get("evalue") or o.data["text/plain"] for o in cell.outputs)
        return "\n".join(text.strip() for text in shown)

    kernel.restart()
    return run


@pytest.fixture
def posted(write_sheet, tmp_path, run):
    """The first cell, which has run with the ID "a", and the cell with the data."""
    assign([str(write_sheet(*SHEET))], tmp_path / "hw")
    cells = nbformat.read(tmp_path / "hw/student/hw.ipynb", 4).cells
    first, data = [cell.source for cell in cells if cell.cell_type == "code"][:2]
    first = first.replace('ID = ""', 'ID = "a"')
    assert run(first) == ""
    return first, data


def test_each_answer_is_shown_as_it_is_recorded(posted, run):
    assert "60" in (shown := run(posted[1])) and shown.endswith("exercise 1 for the ID a.")
    assert run("sheet[1].recall = 2 / 3") == "Recorded 1(a): 0.6666666666666666"
    assert run("sheet[1].f1 = ...") == ""
    assert run("sheet[1].f1 = xs = []; xs.append(1)") == "Recorded 1(b): [1]"
    assert run("xs[0] = 2") == "Recorded 1(b): [2]"
    assert "20 inputs" in run("sheet[2].double = lambda x: print(x) or x")


def test_slips_are_named_at_once(posted, run):
    assert run("sheet[1].F1 = 1").endswith("no part called F1. Write sheet[1].f1 instead.")
    assert "That is NaN" in run("sheet[1].recall = float('nan')")
    assert "End it with `return`" in run("def double(x):\n    2 * x\nsheet[2].double = double")
    assert "exercises 1 to 2, not 3" in run("sheet[3].x = 1")
    checked = run("sheet.check(1)")
    assert "recall: That is NaN" in checked and "f1: No answer" in checked and "F1" in checked


def test_running_the_first_cell_again(posted, run):
    first, data = posted
    run(data)
    assert run(first) == ""
    run("sheet[1].recall = 1")
    assert "dropped your answers" in run(first)
    assert run("sheet[1].recall = 1") == "Recorded 1(a): 1"
    assert "ID has changed from 'a' to 'b'" in run(first.replace('"a"', '"b"', 1))
    assert "since this exercise's data were printed" in run("sheet[1].recall = 1")
    run(data)
    assert run("sheet[1].recall = 1") == "Recorded 1(a): 1"


def test_practice_names_the_same_slips_and_more(write_sheet, run):
    path = str(write_sheet(*SHEET))
    first = f"from lib.course.practice import Practice\nsheet = Practice({path!r}, 'a')"
    run(f"{first}\nsheet.rng('n')")
    checked = run("sheet[1].recall = 67; sheet[1].F1 = 1; sheet.check(1)")
    assert "That is a percentage" in checked and "Write sheet[1].f1" in checked
    assert "That is NaN" in run("sheet[1].recall = float('nan'); sheet.check(1)")
    assert "double(3) returned 9" in run("sheet[2].double = lambda x: x * x; sheet.check(2)")
    assert "in the call double(3)" in run("sheet[2].double = lambda x: x[0]; sheet.check(2)")
    assert "dropped your answers" in run(first)
    assert "ID has changed" in run(first.replace("'a')", "'b')"))
    assert "since this exercise's data were printed" in run("sheet.check(1)")


@pytest.mark.parametrize(
    ("solution", "is_posted"),
    [
        ("import math\ndef draw(rng):\n    return (math.floor(rng.random()),)", True),
        ("def draw(rng):\n    return (double(rng.random()),)", False),
        ("top = 7\ndef draw(rng):\n    return (rng.integers(top),)", False),
    ],
)
def test_the_inputs_are_posted_without_the_solution(write_sheet, capsys, solution, is_posted):
    path = write_sheet(*SHEET[4:7], solution, 'expect.function("double", "?", double, inputs=draw)')
    (exercise,) = read_sheet(path).exercises
    code = inputs_code(exercise, exercise.parts[0])
    assert code == (f"{solution}\ninputs = draw" if is_posted else "")
    assert main(["assign", str(path), "--out", str(path.with_name("hw"))]) == 0
    assert ("are not posted" in capsys.readouterr().out) != is_posted


@pytest.mark.parametrize(
    ("given", "key", "cause"),
    [
        ("n = 1", 'expect.number("x", 3, n)', "must be text"),
        ("n = 1", 'expect.numbers("x", "?", [n], shape=(1,))', "must be a length"),
        ("n = 1", 'expect.number(None, "?", n)', "valid Python name"),
        ("raise SystemExit", 'expect.number("x", "?", 1)', "SystemExit"),
        ('flaw = sheet.vary("a", 3)', 'expect.number("x", "?", 1)', "list of one or more names"),
        (
            'flaw = sheet.vary("a", ["b"])\nif flaw > 1:\n    n = 1',
            'expect.number("x", "?", 1)',
            "fails",
        ),
    ],
)
def test_a_malformed_sheet_gets_a_plain_message(write_sheet, capsys, given, key, cause):
    path = write_sheet(SHEET[0], given, HELP, key)
    assert main(["assign", str(path), "--out", str(path.with_name("hw"))]) == 1
    assert cause in capsys.readouterr().err
