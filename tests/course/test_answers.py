"""Answers as students give them, and the verdicts on them."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib import metrics
from lib.course import Sheet
from lib.course.checking.answers import is_blank, read_answer
from lib.course.checking.judge import PERCENTAGE, judge
from lib.course.checking.solving import Expected
from lib.course.expect import Declared
from lib.course.sheets.model import Part
from lib.course.student import fingerprint


def expected(form, value, mistakes=None, calls=None, **terms):
    part = Part(form, "x", "", "", points=2, **terms)
    return Expected(part, Declared(value), value, mistakes or {}, calls)


def verdict(target, answer):
    return judge(target, read_answer(answer, target.calls))


SHARE = expected("number", 0.75, {"That is recall.": 0.6}, tol=0.01)
MATRIX = expected("numbers", [[1, 0], [1, 1]], shape=(2, 2))
ONE = expected("choice", "leak", {"Look again.": "none"}, options={"leak": "", "none": ""})
SOME = expected("choices", ["a", "c"], options=dict.fromkeys("abc", ""))
TEXT = expected("written", None)
DOUBLE = expected(
    "function",
    [[2, 4], [6]],
    {"That is the square.": [[1, 4], [9]]},
    [[{"array": [1, 2], "dtype": "<i8"}], [{"array": [3], "dtype": "<i8"}]],
)
FORMS = [SHARE, MATRIX, ONE, SOME, TEXT, DOUBLE]


@pytest.mark.parametrize(
    ("target", "answer"),
    [
        *((SHARE, x) for x in (0.74, 0.76, np.float32(0.75), Fraction(3, 4), Decimal("0.75"))),
        *((SHARE, x) for x in ([0.75], np.array(0.75), np.array([[0.75]]), pd.Series([0.75]))),
        (MATRIX, ((1, 0), (1.0, np.int8(1)))),
        (MATRIX, np.array([[True, False], [True, True]])),
        (MATRIX, pd.DataFrame([[1, 0], [1, 1]], dtype="Int64")),
        (MATRIX, metrics.confusion_matrix([0, 1, 1], [0, 0, 1])),
        (ONE, " Leak "),
        (ONE, np.str_("leak")),
        (ONE, ["leak"]),
        (expected("choice", "none", options={"leak": "", "none": ""}), None),
        *(
            (SOME, x)
            for x in ({"c", "a"}, ("C", "a"), pd.Index(["a", "c"]), {"a": 1, "c": 2}.keys())
        ),
        (DOUBLE, lambda x: x[...] * 2),
        (DOUBLE, lambda x: map(lambda item: 2 * item, x)),  # noqa: C417
        (DOUBLE, lambda x: np.multiply(x, 2, out=x)),
        (expected("number", 200.0, rel=0.01), 202),
        (expected("number", 0.3), 0.1 + 0.2),
    ],
)
def test_right_answers(target, answer):
    assert (verdict(target, answer).status, verdict(target, answer).points) == ("right", 2)


@pytest.mark.parametrize(
    ("target", "answer", "status", "mistake"),
    [
        (SHARE, 0.7601, "wrong", None),
        (SHARE, np.nan, "wrong", None),
        (SHARE, 0.605, "wrong", "That is recall."),
        (SHARE, 75, "wrong", PERCENTAGE),
        (SHARE, "0.75", "malformed", None),
        (SHARE, None, "malformed", None),
        (DOUBLE, None, "malformed", None),
        (SHARE, (0, 75), "malformed", None),
        (SHARE, 10**400, "malformed", None),
        (SHARE, metrics.accuracy, "error", None),
        (MATRIX, [[1, 1], [0, 1]], "wrong", None),
        (MATRIX, [1, 0, 1, 1], "malformed", None),
        (MATRIX, [[1, 0], [1]], "malformed", None),
        (ONE, "none", "wrong", "Look again."),
        (ONE, ["leak", "none"], "malformed", None),
        (ONE, "leaks", "malformed", None),
        (SOME, ["a"], "wrong", None),
        (SOME, [], "wrong", None),
        (TEXT, "Because.", "by hand", None),
        (TEXT, 3, "malformed", None),
        (DOUBLE, lambda x: x**2, "wrong", "That is the square."),
        (DOUBLE, lambda x: x[1], "error", None),
        (DOUBLE, 4, "malformed", None),
        (DOUBLE, [[2, 4], [6]], "malformed", None),
        (expected("number", 200.0, rel=0.01), 202.1, "wrong", None),
        (expected("number", 10**10), 10**10 + 1, "wrong", None),
    ],
)
def test_answers_that_earn_nothing(target, answer, status, mistake):
    found = verdict(target, answer)
    assert (found.status, found.points, found.mistake) == (status, 0, mistake)


@pytest.mark.parametrize("target", FORMS)
@pytest.mark.parametrize("answer", [..., "\n\n", lambda x: ...])
def test_blanks(target, answer):
    assert verdict(target, answer).status == "blank"


def test_a_function_is_not_blank_for_keeping_the_dots_below_its_own_return():
    def double(x):
        """Twice x."""
        return 2 * x
        return ...

    assert not is_blank(double)


def test_a_wrong_function_is_shown_an_input_and_its_own_result():
    message = verdict(DOUBLE, lambda x: np.minimum(2 * x, 4)).message
    assert message == "Not right on 1 of 2 inputs. For instance, x(array([3])) returned [4]."


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3)
JSON = st.recursive(LEAVES, lambda x: st.lists(x, max_size=3) | st.dictionaries(st.just("a"), x))


@given(st.sampled_from(FORMS), JSON)
def test_any_json_gets_a_verdict(target, value):
    found = judge(target, {"value": value})
    assert found.points == (2 if found.status == "right" else 0)


def test_one_long_string_among_many_is_refused_without_padding_the_rest():
    assert judge(MATRIX, {"value": ["a"] * 50_000 + ["b" * 10**7]}).status == "malformed"


def test_a_check_of_the_form_says_the_same_of_any_value(capsys):
    sheet = Sheet("a", salt="s")
    vars(sheet[1]).update(a=0.1, b=0.9, c="x", d=[1, 2, 3], e=abs)
    sheet.check_form(
        1, a="number", b="number", c=("choice", ["y"]), d=("numbers", 2), e="function", f="written"
    )
    fine = "The form is right. The answer itself is marked later."
    assert capsys.readouterr().out.splitlines() == [
        f"a: {fine}",
        f"b: {fine}",
        "c: Give one of 'y'.",
        "d: Give a list of 2 numbers.",
        f"e: {fine}",
        "f: No answer yet.",
    ]


def test_data_follow_the_id_the_salt_and_the_label_but_not_case_or_spaces():
    def draw(student_id, salt="s", label="x"):
        return Sheet(student_id, salt=salt).rng(label).random()

    assert draw("007ab") == draw(" 007 AB\n")
    assert draw(42) == draw("42")
    assert len({draw("07"), draw("7"), draw("7", salt="t"), draw("7", label="y")}) == 4


def test_a_fingerprint_ignores_the_last_digits_and_whatever_is_not_data():
    data = np.array([0.0, 0.25, 1.5])
    assert fingerprint([data]) == fingerprint([data - 1e-13, np.random.default_rng(0), len])
    assert fingerprint([data]) != fingerprint([data + 1e-4])
