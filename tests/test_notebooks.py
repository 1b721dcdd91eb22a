"""The committed chapters keep the book's conventions, and nbval really guards their numbers."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))
EVERY = sorted((ROOT / "notebooks").glob("*/*.ipynb")) + CHAPTERS


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def quick_questions(path):
    text = cells(path, "markdown")
    return [cell.source for cell in text if "quick-question" in cell.metadata.get("tags", [])]


@pytest.mark.parametrize("path", EVERY, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_outputs_are_text_and_markdown_is_plain(path):
    for cell in cells(path, "code"):
        assert all(list(output.get("data", {})) in ([], ["text/plain"]) for output in cell.outputs)
    for cell in cells(path, "markdown"):
        assert not re.search(r"(```|:::)\{|\{[a-z]+\}`", cell.source), "Jupyter shows MyST raw"


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_only_shown_source_escapes_nbval(path):
    for cell in cells(path, "code"):
        exemptions = [tag for tag in cell.metadata.get("tags", []) if tag.startswith("nbval")]
        assert exemptions == ["nbval-ignore-output"] * cell.source.splitlines()[-1].startswith(
            "show_source("
        )
        assert "NBVAL_" not in cell.source


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_opens_with_the_fix_for_a_missing_lib_and_ends_with_any_sheet(path):
    text = [cell.source for cell in cells(path, "markdown")]
    assert "No module named 'lib'" in text[1]
    has_sheet = (path.parent / "solutions" / path.name).exists()
    ending = ["Summary"] + ["Quick questions"] * bool(quick_questions(path)) + ["Sources"]
    ending += ["Exercises"] * has_sheet
    assert re.findall(r"^## (.*)", "\n".join(text), re.MULTILINE)[-len(ending) :] == ending
    assert (f"(exercises/{path.name})" in text[-1]) == has_sheet


@pytest.mark.parametrize("path", EVERY, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_no_output_has_a_negative_zero(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    text = "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)
    assert re.findall(r".*[-−]0\.0*(?![\d.]).*", text) == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_prediction_takes_a_guess_and_every_explorers_name_is_folded(path):
    for cell in cells(path, "markdown"):
        assert ("**Predict.**" in cell.source) == ("guesses" in cell.metadata.get("evalbook", {}))
    for cell in cells(path, "code"):
        if "<Explorer: " in str(cell.outputs):
            assert "hide-input" in cell.metadata.tags


def test_the_right_option_cannot_be_told_by_its_letter_or_its_length():
    letters, ranks = Counter(), Counter()
    for path in CHAPTERS:
        assert len(quick_questions(path)) in (0, 3, 4, 5)
        for question in quick_questions(path):
            options = dict(
                re.findall(r"\*\*([A-Z])\.\*\* (.+)", question.partition("<details>")[0])
            )
            [right] = re.findall(r"\*\*([A-Z])\.\*\* Right\.", question)
            letters[right] += 1
            lengths = sorted(map(len, options.values()))
            tied = [rank for rank, length in enumerate(lengths) if length == len(options[right])]
            ranks.update(dict.fromkeys(tied, 1 / len(tied)))
    # Among four options, each letter and each rank by length would be right one time in four.
    assert max(*letters.values(), *ranks.values()) < 0.4 * letters.total()


def bare_asserts(node):
    """The asserts that would stop a student who changed ``SEED``."""
    if isinstance(node, ast.Assert):
        return [ast.unparse(node)]
    if isinstance(node, ast.With) and ast.unparse(node.items[0]).startswith("text_says(SEED, "):
        return []
    return [found for child in ast.iter_child_nodes(node) for found in bare_asserts(child)]


def test_an_assert_is_bare_unless_it_is_under_text_says_with_the_seed():
    source = """
with text_says(SEED, "it holds"):
    for x in xs:
        assert a
with text_says(0, "it holds"):
    assert b
for x in xs:
    assert c
"""
    assert bare_asserts(ast.parse(source)) == ["assert b", "assert c"]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_asserts_only_under_text_says(path):
    sources = [TransformerManager().transform_cell(cell.source) for cell in cells(path, "code")]
    assert bare_asserts(ast.parse("\n".join(sources))) == []


def test_a_wrong_formula_in_lib_changes_an_output_that_nbval_compares(tmp_path):
    shutil.copytree(ROOT / "lib", tmp_path / "lib")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    chapter = shutil.copy(ROOT / "notebooks" / "01_confusion_matrices.ipynb", tmp_path)
    source = tmp_path / "lib" / "metrics" / "agreement.py"
    right = source.read_text(encoding="utf-8")
    source.write_text(right.replace("(true == predicted)", "(true >= predicted)"), encoding="utf-8")

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x", chapter],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == pytest.ExitCode.TESTS_FAILED
    assert "Cell outputs differ" in run.stdout
