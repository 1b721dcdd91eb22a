"""The sheet format: what the reader makes of a notebook, and what it refuses."""

import re

import pytest

from lib.course import Sheet
from lib.course.checking.solving import solve
from lib.course.checking.trial import try_sheet
from lib.course.sheets import wording
from lib.course.sheets.bundled import ROOT
from lib.course.sheets.model import SheetError, code_of
from lib.course.sheets.reader import read_sheet
from lib.course.sheets.studies import resolve

TITLE = "## One\n\n*by hand, 5 minutes*"
HELP = "### Hint\n\nCount.\n\n### Solution\n\nAdd."
KEY = 'expect.number("n", "How many?", 3)'
VARY = 'flaw = sheet.vary("x", ["none", "a"])\n'
STUDY = VARY + 'x = 1 if flaw == "a" else 2'


def test_the_sheet_in_the_manual_passes_its_trial(write_sheet):
    manual = (ROOT / "book" / "writing_sheets.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:python|markdown)\n(.*?)\n```", manual, re.DOTALL)
    _, title, data, help_, number, definition, function, study = blocks
    key = f"{number}\n{function}"
    sheet = read_sheet(
        write_sheet("import numpy as np", title, data, study, help_, definition, key)
    )
    [exercise] = sheet.exercises
    assert (exercise.kind, exercise.minutes, exercise.core) == ("by hand", 5, True)
    assert wording.questions(exercise)[0].removeprefix("**(a)** ") in manual
    assert try_sheet(sheet, ids=30).problems == []


def test_the_stated_terms_are_the_ones_used(write_sheet):
    key = """
expect.number("a", "", 0.5, points=1.5, tol=1e-6, rel=0.02)
expect.numbers("b", "", [1, 2], shape=2)
expect.written("c", "", rubric={"x": 1, "y": 2})
"""
    [exercise] = read_sheet(write_sheet(TITLE, HELP, key)).exercises
    assert [part.terms for part in exercise.parts] == [
        "1.5 points; within 0.000001 or 2% of the right value",
        "1 point; a list of 2 numbers, each exact",
        "3 points; marked by hand",
    ]
    assert exercise.points == 5.5


def test_a_sheet_saved_on_windows_with_empty_cells_reads_the_same(write_sheet):
    clean = read_sheet(write_sheet(TITLE, STUDY, HELP, KEY)).exercises[0]
    cells = [source.replace("\n", "\r\n") for source in (TITLE, STUDY, HELP, " ", KEY, "")]
    path = write_sheet(*cells)
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    [saved] = read_sheet(path).exercises
    assert (saved.title, saved.hint, saved.parts) == (clean.title, clean.hint, clean.parts)
    assert (saved.study, code_of(saved.given)) == (clean.study, code_of(clean.given))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([], "there is no exercise"),
        (["## One", HELP, KEY], r"exercise 1 \(One\): the title needs a line like"),
        ([TITLE, "### Solution", KEY], "one `### Hint` and then"),
        ([TITLE, "### Hint\n\nSee:", "x = 1", "### Solution", KEY], "no code cell"),
        ([TITLE, HELP], "must end with a code cell"),
        ([TITLE, KEY, HELP, KEY], "would show students the answer"),
        ([KEY, TITLE, HELP, KEY], "would show students the answer"),
        ([f"{TITLE}\n\n{HELP}\n\n## Two", KEY], "must begin a cell"),
        ([TITLE, "%time 1", HELP, KEY], "not plain Python, at `%time 1`"),
        ([TITLE, HELP, f"x = 1\n{KEY}"], "only `expect` calls, not `x = 1`"),
        ([TITLE, HELP, f"{KEY}\n{KEY}"], "a different name for each"),
        ([TITLE, HELP, 'expect.count("n", "", 3)'], "expect.count is not one of"),
        ([TITLE, HELP, 'expect.number("n", "", 3, toll=1)'], "toll"),
        ([TITLE, HELP, 'expect.number("n", f"{x}", 3)'], "`ask` is printed on the sheet"),
        ([TITLE, HELP, 'expect.number("a b", "", 3)'], "valid Python name"),
        ([TITLE, HELP, 'expect.number("n", "", 3, points=-1)'], "at least 0"),
        ([TITLE, HELP, 'expect.written("n", "", rubric=["x"])'], "rubric"),
        ([TITLE, HELP, 'expect.choice("n", "", "a", options=["a", "A"])'], "options"),
        ([TITLE, HELP, 'expect.choice("n", "", "a", options="ab")'], "options"),
        ([TITLE, HELP, 'expect.function("f", "", abs, inputs=id)'], "define the function `abs`"),
        ([TITLE, f"x = 1\n{STUDY}", HELP, KEY], "must begin with `flaw = sheet.vary"),
        ([TITLE, VARY + "x = 1", HELP, KEY], "the same code"),
        ([TITLE, VARY + "print(flaw)", HELP, KEY], "only in tests of it alone"),
        ([TITLE, VARY + 'if flaw == "a": x = 1', HELP, KEY], "body on new lines"),
        ([TITLE, VARY + 'for i in y:\n  if flaw == "a":\n    x = 1', HELP, KEY], "variant 'none'"),
        ([TITLE, STUDY, "print(flaw)", HELP, KEY], "only one cell"),
    ],
)
def test_a_broken_sheet_is_refused_with_the_cause(write_sheet, cells, cause):
    with pytest.raises(SheetError, match=cause):
        read_sheet(write_sheet(*cells))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"nbformat": 4, "cells": 3}', "\x00"])
def test_a_file_that_is_no_notebook(tmp_path, text):
    (tmp_path / "x.ipynb").write_text(text)
    with pytest.raises(SheetError, match="is not a Jupyter notebook"):
        read_sheet(tmp_path / "x.ipynb")


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ('expect.number("n", "", 1 / 0)', "exercise 2, ID 'me': ZeroDivisionError"),
        ('expect.number("n", "", earlier)', "name 'earlier' is not defined"),
        ('expect.number("n", "", 0.5)', "needs a tolerance"),
        ('expect.number("n", "", float("nan"), tol=1)', "not finite"),
        ('expect.numbers("n", "", [1, 2], shape=3)', "wrong form"),
        ('expect.choice("n", "", "c", options=["a", "b"])', "wrong form"),
    ],
)
def test_an_ill_posed_exercise_is_refused_when_it_runs(write_sheet, key, cause):
    sheet = read_sheet(write_sheet(TITLE, "earlier = 1", HELP, KEY, TITLE, HELP, key))
    with pytest.raises(SheetError, match=cause):
        solve(sheet, Sheet("me"))


def test_the_fingerprint_covers_what_every_student_still_has(write_sheet):
    data = "rng = sheet.rng('x')\n(a, b), scratch = rng.random(2), 0\ndel scratch"
    study = VARY + 'c = 1\nif flaw == "a":\n    d = 2'
    [exercise] = read_sheet(write_sheet(TITLE, data, study, HELP, KEY)).exercises
    assert exercise.data_names == ["a", "b", "c"]


BRANCHES = """\
def f(x):
    if flaw == "a":
        # First.
        x += 1
    elif flaw in ("b", "c"):
        if x > 0:
            x -= 1
    else:
        # Last.
        x = 0
    return "τ", 2 * ((x + 1) if flaw == "b" else x)"""


@pytest.mark.parametrize(
    ("variant", "body"),
    [
        ("a", '    # First.\n    x += 1\n    return "τ", 2 * (x)'),
        ("b", '    if x > 0:\n        x -= 1\n    return "τ", 2 * (x + 1)'),
        ("none", '    # Last.\n    x = 0\n    return "τ", 2 * (x)'),
    ],
)
def test_a_variant_keeps_its_own_branch_with_its_comments(variant, body):
    assert resolve(BRANCHES, "flaw", variant) == f"def f(x):\n{body}"


def test_a_branch_over_several_lines_keeps_its_brackets():
    source = 'x = (\n    1\n    + 2\n) if flaw == "a" else 0'
    namespace = {}
    exec(resolve(source, "flaw", "a"), namespace)
    assert namespace["x"] == 3
