"""A trial finds each kind of fault that it looks for."""

import pytest

from lib.course.checking.trial import try_sheet
from lib.course.cli import main
from lib.course.sheets.reader import read_sheet

TITLE = "## One\n\n*find the flaw, 5 minutes*"
HELP = "### Hint\n\nCount.\n\n### Solution\n\nAdd."
STUDY = """flaw = sheet.vary("x", ["none", "a", "b"])
x = int(sheet.rng("x").integers(100, 10_000))
print(x if flaw == "none" else 1 if flaw == "a" else 2)"""
CHOICE = 'expect.choice("flaw", "", flaw, options=["none", "a", "b"], mistakes={"No.": "a"})'
DRAW = "import random\ndef f(x):\n    return random.random()"


@pytest.fixture
def trial(write_sheet):
    def run(key, study=STUDY, choice=CHOICE, ids=40):
        return try_sheet(read_sheet(write_sheet(TITLE, study, HELP, DRAW, f"{choice}\n{key}")), ids)

    return run


def test_a_sound_sheet(trial):
    found = trial('expect.number("n", "", x, mistakes={"Off by one.": x + 1})')
    assert (found.problems, found.notes) == ([], [])
    assert found.variants[1].total() == 40
    assert 0.05 < found.copied_share < 0.3  # a third of the choice's point, out of two points


def test_every_variant_comes_up_however_few_the_ids(trial):
    assert set(trial("", ids=2).variants[1]) == {"none", "a", "b"}


@pytest.mark.parametrize(
    ("key", "problem"),
    [
        ('expect.number("n", "", x, tol=1, mistakes={"m": x + 1 + x % 2})', "passes as right"),
        ('expect.number("n", "", x, mistakes={"m": 0, "again": 0})', "'again' is named for no ID"),
        ('expect.number("n", "", x, mistakes={"m": [1, 2]})', "does not have the form"),
        ('expect.number("n", "", 3)', "a classmate's answer is right for 100%"),
        ('expect.function("f", "", f, inputs=lambda rng: 1)', "the right answer fails"),
    ],
)
def test_a_faulty_part(trial, key, problem):
    [found] = trial(key).problems
    assert problem in found


def test_a_rare_coincidence_is_a_note(trial):
    found = trial('expect.number("n", "", x, mistakes={"m": x * (STUDENT_ID == "student3")})')
    assert found.problems == []
    assert found.notes == ["exercise 1, n: the mistake 'm' passes as right for 1 of 40 IDs"]


def test_a_warning_that_students_would_see_is_a_note(trial):
    found = trial("", study=f"{STUDY}\nimport warnings\nwarnings.warn('Careful')")
    assert found.notes == ["exercise 1: 40 of 40 IDs see UserWarning: Careful"]


def test_a_flaw_must_sometimes_be_absent_and_must_decide_an_answer(trial):
    always = trial("", study=STUDY.replace('["none", ', "["))
    assert always.problems[0].endswith("with a variant 'none'")
    ignored = trial('expect.number("n", "", x)', choice="")
    assert ignored.problems == ["exercise 1: no choice has an answer that varies with the flaw"]


def test_the_command_fails_on_a_problem_and_still_tries_the_other_sheets(write_sheet, capsys):
    sound = write_sheet(TITLE, STUDY, HELP, CHOICE, name="sound")
    broken = write_sheet(TITLE, STUDY, HELP, 'expect.number("n", "", 1 / 0)', name="broken")
    assert main(["try", str(sound), "--ids", "5"]) == 0
    assert main(["try", str(broken), str(sound), "--ids", "5"]) == 1
    printed = capsys.readouterr().out
    assert "ZeroDivisionError" in printed and printed.count("sound: passes with 5 IDs") == 2
