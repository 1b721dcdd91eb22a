"""Link every page to the PDF if the site holds one. It is printed after the pages are written."""

import re
from pathlib import Path

from sphinx.application import Sphinx

NAME = "evalbook.pdf"
START, END = "<!--pdf-->", "<!--/pdf-->"
SLOT = START + END
LINK = '<ul class="nav bd-sidenav pdf-link"><li><a href="{}">The book as a PDF ({})</a></li></ul>'


def setup(app: Sphinx) -> None:
    app.connect("build-finished", lambda app, error: update(Path(app.outdir)))


def update(site: Path) -> None:
    """Fill or empty each page's slot for the link."""
    pdf = site / NAME
    size = f"{pdf.stat().st_size / 1e6:.1f} MB" if pdf.exists() else None
    for path in site.rglob("*.html"):
        address = "../" * (len(path.relative_to(site).parts) - 1) + NAME
        slot = START + (LINK.format(address, size) if size else "") + END
        before = path.read_bytes()
        after = re.sub(f"{START}.*?{END}".encode(), slot.encode(), before, count=1)
        if after != before:
            path.write_bytes(after)
