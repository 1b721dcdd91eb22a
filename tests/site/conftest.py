"""A browser, the built site on a loopback server, and tiny books to build."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
import pytest
import yaml
from playwright.sync_api import Page

from lib.site.refresh import KERNEL

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("EVALBOOK_SITE", ROOT / "_build/html")).resolve()
# The top-level index.html only redirects to the welcome page.
PAGES = sorted(
    name.as_posix()
    for name in (path.relative_to(SITE) for path in SITE.rglob("*.html"))
    if not name.parts[0].startswith("_") and name != Path("index.html")
)


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        metafunc.parametrize("name", PAGES or ["no page"], scope="module")


@pytest.fixture(scope="module")
def site():
    if not PAGES:
        pytest.skip(f"there is no book in {SITE}: run `make book`")
    return SITE


@pytest.fixture(scope="session")
def open_everything():
    """Open each fold of a page, and show each covered cell."""
    script = """() => {
      document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
      document.querySelectorAll(".tag_covered").forEach((cell) => (cell.hidden = false));
    }"""
    return lambda page: page.evaluate(script)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address(site):
    """The site under a sub-path, as on GitHub Pages."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()
    server.server_close()


@dataclass
class Tab:
    """A page, with each script error, failed request and blocked outside request in ``faults``."""

    page: Page
    faults: list[str] = field(default_factory=list)

    def confine(self, home):
        def block(route):
            self.faults.append(f"outside request: {route.request.url}")
            route.abort()

        def note_error(message):
            if message.type == "error":
                self.faults.append(f"console: {message.text} {message.location['url']}")

        self.page.route(lambda url: not url.startswith(home), block)
        self.page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        self.page.on("console", note_error)

    def settle(self):
        """Wait for the math and the explorers."""
        self.page.evaluate("async () => { await window.MathJax?.startup.promise; }")
        self.page.wait_for_function("!document.querySelector('.explorer:not(.explorer-ready)')")


@pytest.fixture(scope="module")
def open_tab(browser):
    def open_tab(home, path, window=browser, **options):
        tab = Tab(window.new_page(**options))
        tab.page.set_default_timeout(60_000)
        tab.confine(home)
        tab.page.goto(home + path)
        return tab

    return open_tab


class TinyBook:
    """A book with the real settings and its own copy of ``lib``, which a test may edit."""

    def __init__(self, folder):
        self.folder, self.html = folder, folder / "_build/html"
        shutil.copy(ROOT / "_config.yml", folder)
        shutil.copytree(ROOT / "lib", folder / "lib")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def contents(self, root, *chapters):
        files = "".join(f"- file: {chapter}\n" for chapter in chapters)
        self.write("_toc.yml", f"format: jb-book\nroot: {root}\nchapters:\n{files}")

    def notebook(self, name, text, *code, **metadata):
        cells = [nbformat.v4.new_code_cell(source, metadata=metadata) for source in code]
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text), *cells])
        notebook.metadata.kernelspec = KERNEL
        self.write(f"{name}.ipynb", nbformat.writes(notebook))

    def describe(self, name, **metadata):
        """Add to a notebook's own metadata."""
        notebook = nbformat.read(self.folder / f"{name}.ipynb", 4)
        notebook.metadata.update(metadata)
        self.write(f"{name}.ipynb", nbformat.writes(notebook))

    def execute(self, **settings):
        """Change these settings of the real ``execute:`` block."""
        config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
        config["execute"] |= settings
        self.write("_config.yml", yaml.safe_dump(config))

    def build(self, repository=""):
        """Build as ``make book`` does. The result's ``stdout`` holds all that was said."""
        program = shutil.which("jupyter-book", path=Path(sys.executable).parent)
        return subprocess.run(
            [program, "build", self.folder, "--warningiserror", "--nitpick", "--keep-going"],
            env=os.environ | {"PYTHONPATH": str(self.folder), "EVALBOOK_REPOSITORY": repository},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def built(self, **options):
        result = self.build(**options)
        assert result.returncode == 0, result.stdout

    def page(self, name):
        return (self.html / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def new_book(tmp_path_factory):
    return lambda: TinyBook(tmp_path_factory.mktemp("book"))
