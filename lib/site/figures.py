"""Give each figure its drawing for a phone, and keep in files what a page may never need.

A page that is opened from disk cannot fetch a file, but it can run one. So an explorer's frames,
and the copy of a figure that is saved, are scripts, which ``figures.js`` loads on demand.
"""

import mimetypes
import re
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

FOLDER = "_images"
DRAWING = re.compile(r'\b(src|srcset)="data:image/svg\+xml;base64,([^"]+)"')
FRAMES = re.compile(r'(<script type="application/gzip" class="explorer-\w+")>([^<]+)')


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", pair_drawings)
    app.connect("doctree-resolved", write_files)


def pair_drawings(app: Sphinx, page: nodes.document) -> None:
    """Put the two outputs of ``lib.plots.svg.both_drawings`` into one ``<picture>``."""
    for source in list(page.findall(nodes.raw)):
        if source.parent.get("mime_type") and source.astext().startswith("<source "):
            bundle = source.parent.parent
            bundle.remove(source.parent)
            for image in list(bundle.findall(nodes.image)):
                image.parent.insert(0, _html(f"<picture>{source.astext()}"))
                image.parent.append(_html("</picture>"))


def write_files(app: Sphinx, page: nodes.document, name: str) -> None:
    folder = Path(app.outdir, FOLDER)

    def link(file: str) -> str:
        return relative_uri(name, f"{FOLDER}/{file}")

    def drawing(found: re.Match[str]) -> str:
        content = b64decode(found[2])
        file = f"{sha256(content).hexdigest()}.svg"
        (folder / file).write_bytes(content)
        _write_copy(folder / file, content)
        return f'{found[1]}="{link(file)}"'

    def frames(found: re.Match[str]) -> str:
        file = f"{sha256(found[2].encode()).hexdigest()}.js"
        _write_script(folder / file, found[2])
        return f'{found[1]} data-file="{link(file)}">'

    for output in list(page.findall(nodes.container)):
        if "cell_output" in output["classes"]:
            folder.mkdir(exist_ok=True)
            for raw in output.findall(nodes.raw):
                raw[:] = [nodes.Text(FRAMES.sub(frames, DRAWING.sub(drawing, raw.astext())))]
            for image in output.findall(nodes.image):
                if image["uri"] in app.env.images:
                    _, file = app.env.images[image["uri"]]
                    _write_copy(folder / file, Path(app.srcdir, image["uri"]).read_bytes())


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _write_copy(image: Path, content: bytes) -> None:
    # It loads matplotlib and scikit-learn, which a build that writes no figure can spare.
    from lib.plots.svg import packed

    address = f"data:{mimetypes.guess_type(image)[0]};base64,{b64encode(content).decode()}"
    _write_script(image.with_name(f"{image.name}.js"), packed(address))


def _write_script(path: Path, data: str) -> None:
    path.write_text(f'document.currentScript.packed = "{data}";\n', encoding="utf-8")
