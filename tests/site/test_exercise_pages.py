"""The page that the book makes of a sheet, and its judge beside the notebook's."""

import itertools
import json
import re
from functools import partial

import nbformat
import numpy as np
import pytest

from lib.course import Sheet
from lib.course.checking.judge import practice_verdict
from lib.course.checking.solving import solve
from lib.course.sheets.bundled import bundled_sheets
from lib.course.sheets.model import code_of
from lib.course.sheets.reader import read_sheet
from lib.site import exercise_page, exercises
from lib.site.exercise_page import part_for_script
from lib.site.theme import STATIC

DATA = re.compile(r'<script type="application/json">(.*)</script>')
NOT_CHECKED = ("function", "written", "figure")
JUDGE = "cases => cases.map(each => evalbook.judge(...each).message)"


@pytest.fixture(scope="module", params=bundled_sheets(), ids=lambda path: path.stem)
def worksheet(request):
    return read_sheet(request.param)


@pytest.fixture(scope="module")
def sections(worksheet, site):
    """Each exercise, with its HTML on the built page and the data for the script."""
    built = site / "notebooks" / "exercises" / f"{worksheet.name}.html"
    texts = built.read_text(encoding="utf-8").split('<div class="exercise">')[1:]
    pairs = zip(worksheet.exercises, texts, strict=True)
    return [(each, DATA.sub("", text), json.loads(DATA.search(text)[1])) for each, text in pairs]


@pytest.fixture(scope="module")
def scripts(browser):
    tab = browser.new_page()
    tab.evaluate("window.evalbook = {}")
    tab.add_script_tag(path=STATIC / "sheet/judge.js")
    tab.add_script_tag(path=STATIC / "sheet/typed.js")
    return tab


def test_the_questions_are_in_view_and_the_solutions_folded(worksheet, monkeypatch):
    only_one = partial(exercise_page.solved_variants, count=1)
    monkeypatch.setattr(exercise_page, "solved_variants", only_one)
    [cell] = exercises.page(worksheet).cells
    for exercise, text in zip(worksheet.exercises, cell.source.split("\n## ")[1:], strict=True):
        question, solution = DATA.sub("", text).split("<details><summary>Solution</summary>")
        assert f"<summary>Hint</summary>\n\n{exercise.hint}" in question
        assert all(part.terms in question for part in exercise.parts)
        prose = [cell.source for cell in exercise.solution if cell.cell_type == "markdown"]
        assert all(source in solution and source not in question for source in prose)
        assert ">vary<" not in question
        needing = sum(
            part.needs_python or part.form in ("function", "figure") for part in exercise.parts
        )
        assert question.count("This part needs Python") == needing


def test_each_exercise_links_to_a_heading_of_a_chapter_by_its_title(worksheet):
    for exercise in worksheet.exercises:
        assert exercise.taught_in, exercise.title
        for title, address in exercise.taught_in.items():
            chapter = bundled_sheets()[0].parents[1] / re.fullmatch(r"\.\./(.+)#.+", address)[1]
            text = "\n".join(cell.source for cell in nbformat.read(chapter, 4).cells)
            headings = re.findall(r"^##+ (.+)", text, re.MULTILINE)
            assert title in headings


def test_an_exercise_with_data_has_ten_variants_or_more_and_every_flaw(sections):
    for exercise, _, data in sections:
        different = {json.dumps(variant["slots"]) for variant in data["variants"]}
        assert len(different) == len(data["variants"])
        has_data = code_of(exercise.given) and exercise.kind != "write the function"
        assert len(different) >= 10 or not has_data
        if study := exercise.study:
            shown = {study.for_student(Sheet(variant["id"]))[0] for variant in data["variants"]}
            assert shown == {name for name, _ in study.variants}


def attempts(expected, rng):
    """Right answers, known mistakes, near misses at each tolerance's edge, and wild guesses."""
    part = expected.part
    if part.options:
        sizes = [1] if part.form == "choice" else range(len(part.options) + 1)
        return [list(some) for size in sizes for some in itertools.combinations(part.options, size)]
    right = np.array(expected.value, dtype=float)
    centres = [right, *(np.array(wrong, dtype=float) for wrong in expected.mistakes.values())]
    found = [
        100 * right,
        *(np.round(100 * right, digits) for digits in (0, 1)),
        -right,
        right / 100,
    ]
    for centre in centres:
        limit = np.maximum(part.tol, part.rel * abs(centre)) + (not part.tol + part.rel)
        found += [centre + k * limit for k in (0, -1, 1.001, 5, -5.001)]
        found += [centre.round(2), centre + limit * rng.normal(0, 3, centre.shape)]
    return [x.tolist() for x in found if x.shape == right.shape and np.isfinite(x).all()]


def as_given(part, value):
    """A flat list of numbers, or the ticked options in the order in which the page has them."""
    flat = np.ravel(value).tolist()
    return [option for option in part.options if option in flat] if part.options else flat


def test_the_page_replies_as_the_notebook_does(worksheet, sections, scripts):
    rng = np.random.default_rng(0)
    cases, wanted = [], []
    for exercise, _, data in sections:
        # A lab trains models for each variant, and its answers are judged like any others.
        for variant in data["variants"][: 2 if exercise.kind == "lab" else None]:
            sheet = Sheet(variant["id"])
            [solved] = solve(worksheet, sheet, only=exercise.number, fingerprints=False).values()
            for part in data["parts"]:
                if part["form"] in NOT_CHECKED:
                    continue
                expected, answer = solved.expected[part["name"]], variant["answers"][part["name"]]
                for value in attempts(expected, rng):
                    cases.append([part, answer, np.ravel(value).tolist()])
                    wanted.append(practice_verdict(expected, {"value": value}).message)
                for case in (case for case in expected.followed if case.after):
                    for after in (case.after, case.after[1:]):
                        mistaken = {
                            p.name: {"part": part_for_script(p), "given": as_given(p, x)}
                            for p, x in after
                        }
                        cases.append([part, answer, as_given(expected.part, case.value), mistaken])
                        given = {p.name: x for p, x in after}
                        wanted.append(
                            practice_verdict(expected, {"value": case.value}, given).message
                        )
    assert len(set(wanted)) > 10
    assert scripts.evaluate(f"text => ({JUDGE})(JSON.parse(text))", json.dumps(cases)) == wanted


def test_the_answer_that_is_shown_is_accepted_when_typed(sections, scripts):
    reply = """([part, answer, text]) => {
      const read = part.form === "number" ? evalbook.readNumber : evalbook.readNumbers;
      return evalbook.judge(part, answer, read(text, part.count).numbers).message;
    }"""
    for _, text, data in sections:
        folds = re.findall(r'<summary>Answer.*</summary>\s+<p data-slot="(\d+)"', text)
        parts = [part for part in data["parts"] if part["form"] not in NOT_CHECKED]
        cases = [
            [part, variant["answers"][part["name"]], variant["slots"][int(slot)]]
            for part, slot in zip(parts, folds, strict=True)
            for variant in data["variants"]
            if not part["options"]
        ]
        assert set(scripts.evaluate(f"cases => cases.map({reply})", cases)) <= {"Right."}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(
            (text, 0.58)
            for text in ["0.58", " .58 ", "0,58", ",58", "58%", "58 %", "+0.58", "0.58."]
        ),
        *(
            (text, 0.58)
            for text in ["０．５８", "０。５８", "５８％", "٠٫٥٨", "5.8e-1", "= 0.58", "[0.58]"]
        ),
        *((text, -3.5) for text in ["-3.5", "−3.5", "–3,5", "－３．５", "- 3.5", "-7/2", "-3½"]),
        *((text, 1234.5) for text in ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1234,5"]),
        ("31/71", 31 / 71),
        ("15,5 / 20", 0.775),
        ("3 1/2", 3.5),
        ("0,583", 0.583),
        ("1.250", 1.25),
        ("1,234,567", 1234567),
        ("\u200e0.5", 0.5),
    ],
)
def test_a_number_is_read_as_people_type_it(scripts, typed, value):
    assert scripts.evaluate("evalbook.readNumber", typed) == {"numbers": [pytest.approx(value)]}


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "abc",
        "1/0",
        "1-0.2",
        "10²",
        "0.5 0.6",
        "1.2.3",
        "4 min",
        "0x10",
        "1e999",
        "--1",
        "1/2/3",
    ],
)
def test_what_is_not_one_number_gets_no_verdict(scripts, typed):
    assert "Give one number" in scripts.evaluate("evalbook.readNumber", typed)["ask"]


@pytest.mark.parametrize(
    ("typed", "count", "read"),
    [
        *((text, 2, [0.33, 0.5]) for text in ["[0.33, 0.5]", "0.33,0.5", "(0.33 0.5)", "33% 1/2"]),
        *(
            (text, 2, [0.33, 0.5])
            for text in ["0,33; 0,5", "0,33 0,5", "0,33, 0,5", "０.３３、０.５"]
        ),
        *((text, 4, [2, 4, 1, 9]) for text in ["[[2,4],[1,9]]", "[[2,4], [1,9]]", "2,4;1,9"]),
        ("222,176,169", 3, [222, 176, 169]),
        ("−1,−2", None, [-1, -2]),
        ("1 2 3", 2, "Give a list"),
        ("0,33,0,5", 2, "Give a list"),
        ("1 two", 2, "Give a list"),
        ("1,250; 3", 2, "Does 1,250 mean 1.25 or 1250?"),
        ("1,5 2,5", None, "decimal commas?"),
    ],
)
def test_a_list_is_read_or_gets_a_question_back(scripts, typed, count, read):
    result = scripts.evaluate("each => evalbook.readNumbers(...each, 'a list')", [typed, count])
    assert read in result["ask"] if isinstance(read, str) else result == {"numbers": read}


def test_a_comma_that_may_group_thousands_gets_a_question_back(scripts):
    assert "mean 2.34 or 2340?" in scripts.evaluate("evalbook.readNumber", "2,340")["ask"]
