"""Print the built site as one PDF, with a cover, contents and links that stay inside it."""

import argparse
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

from bs4 import BeautifulSoup, Tag
from jinja2 import Template
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from lib.inputs import as_path
from lib.site import pdf_link
from lib.site.chromium import MISSING, find_chromium

TEMPLATE = Path(__file__).with_name("print.html")
# What only a screen can use. Folded code goes too, since the text is whole without it.
CONTROLS = (
    ".launch, .headerlink, .explorer-live, .on-screen, details.hide, "
    "a[download], button, input, select, textarea, script, picture > source"
)


@dataclass
class Line:
    """A line of the contents. Its ``kind`` is a class in ``print.html``. A part has no anchor."""

    kind: str
    title: str
    anchor: str = ""


def pages_in_order(site: Path) -> Iterator[tuple[str, BeautifulSoup]]:
    """Each page and its address, met as a reader would who kept pressing "next"."""
    address = (site / "index.html").as_uri()
    while True:
        path = Path(url2pathname(urlsplit(address).path))
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        if redirect := page.select_one('meta[http-equiv="refresh" i]'):
            address = urljoin(address, str(redirect["content"]).partition("url=")[2])
            continue
        yield address, page
        if not (following := page.select_one('link[rel="next"]')):
            return
        address = urljoin(address, str(following["href"]))


def article(address: str, page: BeautifulSoup, anchors: dict[str, str]) -> Tag:
    """A page's text, made fit to stand among the others. ``anchors`` names each page's start."""
    text = page.select("article.bd-article")[0]
    for unwanted in text.select(CONTROLS):
        unwanted.extract()
    for element in text.select("[id]"):
        element["id"] = f"{anchors[address]}-{element['id']}"
    text["id"] = anchors[address]
    for image in text.select("img"):
        image["src"] = urljoin(address, str(image["src"]))
    for drop_down in text.select("details"):
        drop_down["open"] = ""
    for link in text.select("a[href]"):
        target, part = urldefrag(urljoin(address, str(link["href"])))
        if target in anchors:
            link["href"] = f"#{anchors[target]}" + (f"-{unquote(part)}" if part else "")
        elif target.startswith("file:"):
            link.unwrap()  # a download, which would point at this machine's disk
    return text


def contents(root: str, menu: Tag, articles: dict[str, Tag]) -> Iterator[Line]:
    """The parts and pages of the first page's sidebar, and the sections of numbered chapters."""
    for entry in menu.select(".caption, li > a"):
        if entry.name != "a":
            yield Line("book-part", entry.decode_contents())
        elif text := articles.get(urldefrag(urljoin(root, str(entry["href"]))).url):
            title = text.select("h1")[0]
            kind = "page" if len(entry.find_parents("li")) == 1 else "subpage"
            if title.select(".section-number"):
                yield Line(f"{kind} chapter", title.decode_contents(), str(text["id"]))
                for section in text.select("section:has(> h2)"):
                    heading = section.select("h2")[0].decode_contents()
                    yield Line("subpage", heading, str(section["id"]))
            else:
                yield Line(kind, title.decode_contents(), str(text["id"]))


def one_page(site: Path) -> str:
    """The whole book as a single HTML page."""
    pages = dict(pages_in_order(site))
    anchors = {address: f"page{number}" for number, address in enumerate(pages)}
    root, first = next(iter(pages.items()))
    sheets = [urljoin(root, str(link["href"])) for link in first.select('link[rel="stylesheet"]')]
    articles = {address: article(address, page, anchors) for address, page in pages.items()}
    template: Template = Template(TEMPLATE.read_text(encoding="utf-8"), autoescape=True)
    return template.render(
        title=first.select(".logo__title")[0].get_text(),
        author=first.select(".component-author")[0].get_text(),
        sheets=sheets,
        mathjax=(site / "_static/mathjax/tex-chtml.js").as_uri(),
        contents=contents(root, first.select(".bd-docs-nav")[0], articles),
        articles=articles.values(),
    )


def page_numbers(pdf: bytes) -> dict[str, int]:
    """The page of each anchor that something links to."""
    reader = PdfReader(BytesIO(pdf))
    return {
        unquote(name.removeprefix("/")): index + 1
        for name, place in reader.named_destinations.items()
        if (index := reader.get_destination_page_number(place)) is not None
    }


def print_book(site: Path, pdf: Path, chromium: str) -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        whole = Path(folder, "book.html")
        whole.write_text(one_page(site.resolve()), encoding="utf-8")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.emulate_media(media="print")
        page.goto(whole.as_uri(), timeout=0)
        page.evaluate("readyToPrint()")
        # Only printing tells where the pages break. The numbers then fill room that was kept free.
        page.evaluate("numberContents", page_numbers(page.pdf(prefer_css_page_size=True)))
        page.pdf(
            path=pdf, prefer_css_page_size=True, print_background=True, outline=True, tagged=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=as_path, help="the folder that `make book` fills")
    parser.add_argument("pdf", type=as_path, help="the file to write")
    parser.add_argument("--link", action="store_true", help="copy it into the site, and link to it")
    arguments = parser.parse_args()
    if not (arguments.site / "index.html").exists():
        parser.error(f"{arguments.site} holds no built book: run `make book` first")
    print_book(arguments.site, arguments.pdf, find_chromium() or parser.error(MISSING))
    print(f"wrote {arguments.pdf}")
    if arguments.link:
        copy = arguments.site / pdf_link.NAME
        if copy.resolve() != arguments.pdf.resolve():
            shutil.copyfile(arguments.pdf, copy)
        pdf_link.update(arguments.site)
        print(f"the site links to {copy}")


if __name__ == "__main__":
    main()
