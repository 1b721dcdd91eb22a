"""The names from ``lib`` link to the API reference, and its entries link back."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

REFERENCE = "# API\n\n```{eval-rst}\n.. automodule:: lib.metrics\n   :members:\n```\n"
TEXT = """# One

## Early

`metrics.accuracy`, `roc_auc(y, scores)` and `lib.metrics.mae` are ours.
`recall` is a variable, `precision` a word, and `np.mean` is NumPy's.

## In scikit-learn

It has `log_loss` too.

## Taught
"""
CODE = """from lib import metrics
from lib.notebook import show_source

recall = metrics.accuracy([0, 1], [0, 1]) + metrics.accuracy([0, 1], [1, 1])
show_source(metrics.accuracy)
"""


def parsed(book, name):
    return BeautifulSoup(book.page(name), "html.parser")


def links(page, where):
    return {link.text: link["href"].partition("#")[2] for link in page.select(f"{where} .api-link")}


def way_back(book, name):
    entry = parsed(book, "book/api/metrics").find(id=f"lib.metrics.{name}").parent
    return [(line.text, line.a["href"]) for line in entry.select(".api-section")]


@pytest.fixture(scope="module")
def book(new_book):
    book = new_book()
    book.contents("index", "notebooks/one", "book/api/metrics")
    book.write("index.md", "# Start\n")
    book.write("book/api/metrics.md", REFERENCE)
    book.notebook("notebooks/one", TEXT, CODE)
    book.built()
    return book


def test_only_the_names_that_mean_lib_are_linked(book):
    page = parsed(book, "notebooks/one")
    assert links(page, "p") == {
        "metrics.accuracy": "lib.metrics.accuracy",
        "roc_auc(y, scores)": "lib.metrics.roc_auc",
        "lib.metrics.mae": "lib.metrics.mae",
    }
    assert links(page, "pre")["metrics.accuracy"] == "lib.metrics.accuracy"
    assert page.select_one(".cell_input pre").text == CODE


def test_an_entry_links_to_its_source_or_else_its_first_use_and_follows_an_edit(book):
    page = "../../notebooks/one.html"
    assert way_back(book, "accuracy") == [("Taught in Taught (One).", f"{page}#taught")]
    assert way_back(book, "mae") == [("First used in Early (One).", f"{page}#early")]
    assert way_back(book, "log_loss") == []
    book.notebook("notebooks/one", TEXT.replace("Early", "Sooner"), CODE)
    book.built()
    assert way_back(book, "mae") == [("First used in Sooner (One).", f"{page}#sooner")]


@pytest.mark.parametrize(
    ("start", "entry", "section"),
    [
        ("notebooks/03_dcg.html", "lib.metrics.ndcg", "normalized-dcg-ndcg"),
        ("book/guide.html", "lib.validation.tune", "model-selection-by-grid-search"),
    ],
)
def test_a_reader_goes_to_the_entry_and_on_to_the_section(open_tab, site, start, entry, section):
    tab = open_tab(site.as_uri() + "/", start, viewport={"width": 390, "height": 800})
    tab.page.locator(f"a.api-link[title='{entry}']:visible").first.press("Enter")
    expect(tab.page.locator(f"dt[id='{entry}']")).to_be_in_viewport(timeout=60_000)
    tab.page.locator("dt:target + dd > .api-section a").press("Enter")
    expect(tab.page.locator(f"#{section} > h2")).to_be_in_viewport(timeout=60_000)
    assert tab.faults == []
