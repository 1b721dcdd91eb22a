"""Put each sheet into the contents under its chapter, unless ``_toc.yml`` gives it a place."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx_external_toc.api import Document, FileItem, TocTree

from lib.site.exercises import FOLDER


def setup(app: Sphinx) -> None:
    # Just after _toc.yml is read.
    app.connect("config-inited", add_sheets, priority=901)


def is_chapter(page: str) -> bool:
    return page.rpartition("/")[0] == "notebooks"


def add_sheets(app: Sphinx, config: Config) -> None:
    contents = config.external_site_map
    listed = {name.removesuffix(".ipynb"): entry for name, entry in contents.items()}
    for blank in sorted(Path(app.srcdir, FOLDER).glob("*.ipynb")):
        page, chapter = f"{FOLDER}{blank.stem}", f"notebooks/{blank.stem}"
        if chapter in listed and page not in listed:
            listed[chapter].subtrees.append(TocTree([FileItem(page)], titlesonly=True))
            contents[page] = Document(page)
            config.exclude_patterns = [p for p in config.exclude_patterns if p != f"{page}.ipynb"]
