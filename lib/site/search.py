"""Write the search page, and the book's text by section for ``static/search`` to look through."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search.en import SearchEnglish

from lib.site.api_links import links_of
from lib.site.contents import is_chapter
from lib.site.exercises import FOLDER

GLOSSARY = "book/glossary"
INDEX = "_static/search/index.js"
# Every drop-down but folded code holds a hint, a solution or an answer. Most options are false.
NOT_INDEXED = (
    "details:not(.hide), .quick-question > ul, summary, .on-screen, [hidden], script, style, svg, "
    ".explorer, .launch, .needs-python, .headerlink, .section-number, .toctree-wrapper, "
    ".api-section, div.math"
)
END_OF_BLOCK = "\x1e"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_template)
    app.connect("builder-inited", turn_off_sphinx_search)
    app.connect("html-collect-pages", lambda app: [("search", {}, "book-search.html")])
    app.connect("doctree-read", give_terms_anchors)
    app.connect("html-page-context", store_page)
    app.connect("build-finished", write_index)


def add_template(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def turn_off_sphinx_search(app: Sphinx) -> None:
    builder: Any = app.builder
    builder.search = False


def give_terms_anchors(app: Sphinx, tree: nodes.document) -> None:
    if app.env.docname == GLOSSARY:
        for term in tree.findall(nodes.term):
            anchor = nodes.make_id(f"term {term.astext()}")
            if tree.ids.setdefault(anchor, term) is term:
                term["ids"].append(anchor)


def store_page(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Keep a page's part of the index, since a later build writes only the pages that change."""
    if tree is None:
        return
    body = BeautifulSoup(context["body"], "html.parser")
    for unwanted in body.select(NOT_INDEXED):
        unwanted.extract()
    for math in body.select("span.math"):
        math.string = f"⟦{math.get_text()[2:-2]}⟧"
    address = app.builder.get_target_uri(page)
    names = list(glossary_names(body, address)) if page == GLOSSARY else []
    path = _stored(app, page)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"names": names, "sections": sections(body)}))


def glossary_names(body: Tag, address: str) -> Iterator[dict[str, Any]]:
    """Each name, with the standard name and the section that its entry links to."""
    for term, definition in zip(body.select("dt"), body.select("dt + dd"), strict=True):
        links = definition.select("a.internal")
        if not links:
            continue
        text, section = definition.get_text(), unquote(urljoin(address, str(links[-1]["href"])))
        # "Average precision (AP)" is two names.
        own = [name.strip() for name in re.split(r" \((.*)\)$", term.get_text()) if name]
        see = re.match(r"See (.*?)\.\s", text)
        others = re.search(r"Other names?: (.*)\.$", text, re.M)
        for name in own + (re.sub(r" \(.*?\)", "", others[1]).split(", ") if others else []):
            standard = see[1] if see else own[0]
            yield {"name": name, "standard": standard, "section": section, "own": name in own}
        if see:
            del term["id"]
            term.clear()
            definition.clear()


def sections(body: Tag) -> list[dict[str, Any]]:
    """Each section, API entry and glossary entry, with its text less that of those inside it."""
    for cell in body.select("td:not(:last-child), th:not(:last-child)"):
        cell.append(" · ")
    for block in body.select(":is(p, li, dt, dd):not(td *, th *), tr"):
        block.append(END_OF_BLOCK)
    found = []
    for start in reversed(body.select("section[id], dt[id]")):
        is_entry = start.name == "dt"
        heading = start if is_entry else start.select_one("h1, h2, h3, h4, h5, h6")
        content = start.find_next_sibling("dd") if is_entry else start
        if heading is None or content is None:
            continue
        title = heading.extract().get_text()
        if "sig" in heading.get_attribute_list("class"):
            title = str(heading["id"])
        covered = [cell.extract().get_text() for cell in content.select(".tag_covered")]
        code = [box.extract().get_text() for box in content.select("pre, .text_html")]
        found.append(
            {
                "anchor": start["id"],
                "title": " ".join(title.split()),
                "text": _tidy(content.extract().get_text().split(END_OF_BLOCK)),
                "code": _tidy([line for box in code for line in _lines(box)]),
                # A prediction's result can be found, but is never quoted.
                "covered": _tidy(covered),
            }
        )
    return found[::-1]


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    index: dict[str, Any] = {"pages": [], "names": [], "taught": {}}
    for page in sorted(app.env.found_docs):
        if _stored(app, page).exists():
            stored = json.loads(_stored(app, page).read_bytes())
            number = ".".join(map(str, app.env.toc_secnumbers.get(page, {}).get("", ())))
            about = {"address": app.builder.get_target_uri(page), "kind": _kind(page)}
            index["pages"].append(about | {"number": number, "sections": stored["sections"]})
            index["names"] += stored["names"]
    for name, (page, _, mention) in links_of(app.env).taught.items():
        index["taught"][name] = f"{unquote(app.builder.get_target_uri(page))}#{mention.anchor}"
    # A script, because a page that is opened from disk cannot fetch JSON.
    data = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    script = f"{SearchEnglish.js_stemmer_code}\nconst BOOK = {data};\n"
    Path(app.outdir, INDEX).write_text(script, encoding="utf-8")


def _kind(page: str) -> str:
    if is_chapter(page):
        return "chapter"
    if page.startswith(FOLDER):
        return "sheet"
    return "api" if page.startswith("book/api/") else "other"


def _stored(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir, "search", f"{page}.json")


def _lines(box: str) -> list[str]:
    """A table's rows, or else the lines of the text, less the TeX of figures' labels."""
    return re.sub(r"\$.*?\$", "…", box).split(END_OF_BLOCK if END_OF_BLOCK in box else "\n")


def _tidy(blocks: list[str]) -> list[str]:
    return [" ".join(block.split()) for block in blocks if re.search(r"[^\W\d]", block)]
