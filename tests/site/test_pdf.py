"""The book as one PDF."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect
from pypdf import PdfReader

from lib.site.pdf import one_page

# Two of these do not fit on one sheet, so each must move to the next rather than be cut.
FIGURE = """\
svg = '''<svg xmlns="http://www.w3.org/2000/svg" width="400" height="640">
<text y="20">top{0}</text><text y="630">foot{0}</text></svg>'''
display({{"image/svg+xml": svg}}, raw=True)
"""
CONTENTS = """\
format: jb-book
root: book/index
parts:
- {caption: I. Early, numbered: 1, chapters: [file: notebooks/one]}
- {caption: II. Later, numbered: 1, chapters: [file: notebooks/two]}
"""
QUESTIONS = '# Two\n\n## A question\n\n<p class="on-screen">Move the slider.</p>'


@pytest.fixture(scope="module")
def book(new_book):
    book = new_book()
    book.write("_toc.yml", CONTENTS)
    book.notebook("notebooks/two", QUESTIONS, "loop = 6 * 7\nloop", tags=["hide-input", "covered"])
    chapter = nbformat.read(book.folder / "notebooks/two.ipynb", 4)
    guesses = {"evalbook": {"guesses": [{"ask": "The product", "result": "42"}]}}
    chapter.cells.insert(1, new_markdown_cell("> **Predict.** How much?", metadata=guesses))
    book.write("notebooks/two.ipynb", nbformat.writes(chapter))
    book.write("book/index.md", "# Start\n\n## Summary\n\n[On](../notebooks/one.ipynb#summary)\n")
    text = "# One\n\n## Summary\n\n$\\alpha$\n\n<details><summary>Hint</summary>folded</details>"
    figures = map(FIGURE.format, range(3))
    book.notebook(
        "notebooks/one", text, *figures, tags=["remove-input"], mystnb={"image": {"alt": "Tall"}}
    )
    book.built()
    return book


@pytest.fixture(scope="module")
def html(book):
    return book.html


@pytest.fixture(scope="module")
def pdf(html, chromium, tmp_path_factory):
    """Printed by the command of ``make pdf``."""
    pdf = tmp_path_factory.mktemp("pdf") / "book.pdf"
    assert "evalbook.pdf" not in (html / "book/index.html").read_text(encoding="utf-8")
    subprocess.run([sys.executable, "-m", "lib.site.pdf", html, pdf, "--link"], check=True)
    return pdf


@pytest.fixture(scope="module")
def sheets(pdf):
    return [sheet.extract_text() for sheet in PdfReader(pdf).pages]


def test_a_link_finds_its_own_chapters_heading(html):
    whole = BeautifulSoup(one_page(html), "html.parser")
    (target,) = whole.select(whole.find("a", string="On")["href"])
    assert target.find_parent("article").h1.text == "1. One"


def test_the_pdf_has_the_math_the_drop_downs_and_whole_figures(pdf, sheets):
    text = "".join(sheets)
    assert "α" in text
    assert "alpha" not in text
    assert "folded" in text
    ends = [re.findall(r"top\d|foot\d", sheet) for sheet in sheets]
    assert list(filter(None, ends)) == [[f"top{n}", f"foot{n}"] for n in range(3)]
    assert b"file:" not in pdf.read_bytes()


def test_the_contents_have_the_parts_and_the_right_page_numbers(sheets):
    lines = [" ".join(line.split()) for line in sheets[1].splitlines()]
    assert lines.index("II. Later") > lines.index("I. Early")
    for title in ("1. One", "Summary", "2. Two", "A question"):
        (number,) = [line.removeprefix(title) for line in lines if line.startswith(title)]
        assert title in sheets[int(number) - 1].splitlines()


def test_a_covered_result_is_printed_and_nothing_that_needs_a_screen(sheets):
    (sheet,) = [sheet for sheet in sheets if "How much?" in sheet]
    assert "42" in sheet
    assert re.findall("Show|Hide|Skip|Download|loop|slider", sheet) == []


def test_the_whole_book_prints_no_control(site):
    whole = BeautifulSoup(one_page(site), "html.parser").body
    controls = "form, button, input, select, textarea, details:not([open]), [hidden], [download]"
    assert whole.select(controls) == []
    assert re.findall("Show the code|Download (?:the )?notebook\\.", whole.get_text()) == []


def test_the_site_links_to_the_pdf_for_as_long_as_it_holds_one(book, pdf, open_tab, tmp_path):
    book.write("book/index.md", "# Start again\n")
    book.built()
    moved = shutil.copytree(book.html, tmp_path / "moved")
    assert (moved / "evalbook.pdf").read_bytes() == pdf.read_bytes()
    for name in ("book/index.html", "notebooks/two.html", "search.html"):
        link = open_tab(moved.as_uri() + "/", name).page.get_by_role("link", name="as a PDF")
        expect(link).to_have_js_property("href", (moved / "evalbook.pdf").as_uri())

    (book.html / "evalbook.pdf").unlink()
    book.built()
    assert not any(b"evalbook.pdf" in page.read_bytes() for page in book.html.rglob("*.html"))
