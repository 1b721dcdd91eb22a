"""The ``execute:`` block of ``_config.yml``, and the metadata of a notebook that overrule it."""

from pathlib import Path

import pytest
from myst_nb.core.config import NbParserConfig
from nbformat.v4 import new_code_cell, new_notebook, new_output
from sphinx.errors import ConfigError

from lib.site.settings import settings_of

MARKDOWN = """\
---
file_format: mystnb
kernelspec: {name: python3, language: python}
---
# Start

"""
# What the cells print is not in their source, so a page that has it was run.
ANSWER, SHOWN = "print(111 * 1111)", "123321"


def settings(stored=0, metadata=None, **book):
    """For a notebook of two cells, of which ``stored`` have an output."""
    cells = [new_code_cell("1", outputs=[new_output("stream")] * (i < stored)) for i in range(2)]
    notebook = new_notebook(cells=cells, metadata=metadata or {})
    config = NbParserConfig(**{f"execution_{name}": value for name, value in book.items()})
    return settings_of(notebook, Path("/book/notebooks/13_audit.ipynb"), config)


@pytest.mark.parametrize(
    ("given", "mode"),
    [
        ({"mode": "auto", "stored": 1}, "cache"),
        ({"mode": "auto", "stored": 2}, "off"),
        ({"mode": "cache", "stored": 2}, "cache"),
        ({"mode": "force", "excludepatterns": ["notebooks/13_*"]}, "off"),
        ({"mode": "force", "excludepatterns": ["12_*"]}, "force"),
        ({"mode": "force", "metadata": {"mystnb": {"execution_mode": "off"}}}, "off"),
    ],
)
def test_whether_a_notebook_runs(given, mode):
    assert settings(**given).mode == mode


@pytest.mark.parametrize(
    "metadata",
    [
        {"mystnb": {"execution_timeout": 5, "execution_allow_errors": True}},
        {"execution": {"timeout": 5, "allow_errors": True}},
    ],
)
def test_a_notebooks_own_metadata_overrule_the_book(metadata):
    own = settings(metadata=metadata, timeout=600, allow_errors=False)
    assert (own.timeout, own.allow_errors) == (5, True)


@pytest.mark.parametrize(
    ("own", "cause"), [({"execution_mode": "never"}, "never"), ({"timout": 5}, "timout")]
)
def test_a_bad_setting_in_a_notebook_is_refused(own, cause):
    with pytest.raises(ConfigError, match=f"13_audit.ipynb has a bad setting.*{cause}"):
        settings(metadata={"mystnb": own})


@pytest.fixture
def book(new_book):
    book = new_book()
    book.contents("index", "one", "two")
    book.write("index.md", "# Start\n")
    return book


def test_off_runs_only_a_notebook_that_asks_and_force_runs_it_after_any_edit(book):
    count = "with open('runs.log', 'a') as log: log.write('x')"
    book.execute(execute_notebooks=False)  # YAML reads `off` so
    book.write("index.md", f"{MARKDOWN}```{{code-cell}}\n1 / 0\n```\n")
    book.notebook("one", "# One", "1 / 0")
    for runs, title in enumerate(["# Two", "# New prose"], start=1):
        book.notebook("two", title, count, ANSWER)
        book.describe("two", mystnb={"execution_mode": "force"})
        book.built()
        assert (book.folder / "runs.log").read_text() == "x" * runs
    assert SHOWN in book.page("two")


def test_allowed_errors_an_empty_folder_removed_stderr_and_an_excluded_file(book):
    book.execute(
        allow_errors=True,
        run_in_temp=True,
        stderr_output="remove",
        exclude_patterns=["tw*"],
        cache=str(book.folder / ".kept"),
    )
    book.write("index.md", f"{MARKDOWN}```{{code-cell}}\n1 / 0\n```\n")
    listing = "import os, sys; print('files', os.listdir()); print(7 * 11111, file=sys.stderr)"
    book.notebook("one", "# One", "1 / 0", ANSWER, listing)
    book.notebook("two", "# Two", ANSWER)
    book.built()
    assert all(text in book.page("one") for text in ("ZeroDivisionError", SHOWN, "files []"))
    assert "77777" not in book.page("one")
    assert SHOWN not in book.page("two")
    assert [path.name for path in (book.folder / ".kept").iterdir()] == ["one.json"]

    # The kept run holds an error, so it does not serve once errors are forbidden.
    book.write("index.md", "# Start\n")
    book.execute(run_in_temp=True, exclude_patterns=["tw*"], cache=str(book.folder / ".kept"))
    assert "one: An error occurred" in book.build().stdout


def test_a_timeout_is_only_a_warning_without_raise_on_error(book):
    book.execute(timeout=1, raise_on_error=False)
    book.notebook("one", "# One", "import time; time.sleep(60)")
    book.notebook("two", "# Two", "import time; time.sleep(2)", ANSWER)
    book.describe("two", execution={"timeout": 600})
    result = book.build()
    assert result.returncode != 0
    assert "one.ipynb: WARNING: Executing notebook failed: CellTimeoutError" in result.stdout
    assert SHOWN in book.page("two")


def test_a_bad_setting_of_the_book_is_refused(book):
    book.execute(execute_notebooks="sometimes")
    result = book.build()
    assert result.returncode != 0
    assert "'execution_mode' must be in" in result.stdout
