"""Offer each notebook for download and, given a repository, in Colab and Binder."""

import json
import os
import re
from html import escape
from pathlib import Path
from urllib.parse import quote

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.osutil import relative_uri

from lib.course.sheets.bundled import without_outputs

SETTING = "EVALBOOK_REPOSITORY"
# The site's folder of runnable copies. Colab opens only notebooks that are in a repository, so
# the workflow also pushes this folder to a branch of the same name.
LAUNCH = "launch"

INSTALL = """\
import importlib.metadata

if not any(importlib.metadata.distributions(name="evalbook")):
    %pip install --quiet "evalbook @ https://github.com/{repository}/archive/HEAD.zip"\
"""


def setup(app: Sphinx) -> None:
    app.add_config_value("evalbook_repository", "", "html")
    app.connect("config-inited", read_setting)
    app.connect("doctree-resolved", offer_notebook)


def read_setting(app: Sphinx, config: Config) -> None:
    config.evalbook_repository = repository_name(os.environ.get(SETTING, ""))


def repository_name(address: str) -> str:
    """``OWNER/NAME`` from a repository's address, or nothing from none."""
    if not address.strip():
        return ""
    found = re.fullmatch(r"https://github\.com/([\w-]+/[\w.-]+?)(\.git)?/?", address.strip())
    if not found:
        raise ConfigError(f"{SETTING} must read https://github.com/OWNER/NAME, not {address!r}")
    return found[1]


def runnable_copy(source: Path, repository: str) -> NotebookNode:
    """The notebook with no outputs. Given a repository, its first code cell installs ``lib``."""
    notebook = without_outputs(source)
    code = [place for place, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    if repository and code:
        install = nbformat.v4.new_code_cell(INSTALL.format(repository=repository), id="install")
        notebook.cells.insert(code[0], install)
    return notebook


def hosted_links(page: str, repository: str) -> dict[str, str]:
    if not repository:
        return {}
    path = quote(f"{page}.ipynb")
    colab = f"https://colab.research.google.com/github/{repository}/blob/{LAUNCH}/{path}"
    binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/{path}"
    return {"Open in Colab": colab, "Open in Binder": binder}


def offer_notebook(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Write a notebook page's runnable copy, and put the links to it under the page's title."""
    source, title = Path(app.env.doc2path(page)), tree.next_node(nodes.title)
    if source.suffix != ".ipynb" or title is None:
        return
    repository, name = app.config.evalbook_repository, f"{LAUNCH}/{page}.ipynb"
    text = nbformat.writes(runnable_copy(source, repository)) + "\n"
    _write(Path(app.outdir, name), text)
    # A page that is opened from disk may load a script, and no other file. See download.js.
    script = f"document.currentScript.notebook = {json.dumps(text)};\n"
    _write(Path(app.outdir, "_static", f"{name}.js"), script)

    download = quote(relative_uri(page, name))
    links = [f'<a href="{download}" download>Download notebook</a>']
    for label, address in hosted_links(page, repository).items():
        links.append(f'<a href="{escape(address)}">{label}</a>')
    title.parent.insert(1, nodes.raw("", f'<p class="launch">{"".join(links)}</p>', format="html"))


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
