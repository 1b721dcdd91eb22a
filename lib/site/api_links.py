"""Link ``lib``'s names to their API entries, and each entry to the section that teaches it."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any, cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from lib.site.contents import is_chapter
from lib.site.mentions import Mention, find_mentions, full_path

GUIDES = ("book/guide", "book/recipes")
# A cell's code, and a dotted name in it, as Pygments writes them.
CELL = re.compile(r'<div class="cell_input\b.*?</pre>', re.S)
DOTTED = re.compile(
    r'(?<!\.</span>)(?:<span class="n">\w+</span><span class="o">\.</span>)*'
    r'<span class="n">\w+</span>(?!<span class="o">=)'
)


@dataclass
class Links:
    """Each API entry's page and anchor, and the page, chapter number and mention that teach it."""

    entries: dict[str, tuple[str, str]] = field(default_factory=dict)
    taught: dict[str, tuple[str, str, Mention]] = field(default_factory=dict)

    def entry_for(self, name: str) -> str | None:
        """The entry for a path from ``lib``, or for the end of the path of just one entry."""
        parts = name.split(".")
        if parts[0] != "lib":
            found = [e for e in self.entries if e.split(".")[2:] == parts or e == f"lib.{name}"]
            # A bare word is a function or a class, and a sheet's own names are in no chapter.
            found = [e for e in found if e.count(".") > 1 and not e.startswith("lib.course")]
            return found[0] if len(found) == 1 else None
        if name in self.entries:
            return name
        # The reference lists lib.plots.curves.plot_roc as lib.plots.plot_roc.
        listed = ".".join(parts[:2] + parts[3:])
        in_submodule = len(parts) > 3 and ".".join(parts[:3]) not in self.entries
        return listed if in_submodule and listed in self.entries else None


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", note_mentions)
    # After the chapters have been numbered.
    app.connect("env-get-updated", collect_links, priority=900)
    app.connect("doctree-resolved", link_inline_code)
    app.connect("doctree-resolved", link_back)
    app.connect("html-page-context", link_code_cells)


def links_of(env: BuildEnvironment) -> Links:
    return getattr(env, "evalbook_links", Links())


def note_mentions(app: Sphinx, tree: nodes.document) -> None:
    page = app.env.docname
    if is_chapter(page) or page in GUIDES:
        mentions, imports = find_mentions(tree)
        app.env.metadata[page].update(lib_mentions=mentions, lib_imports=imports)


def collect_links(app: Sphinx, env: Any) -> list[str]:
    """Work out the links, and name the pages that must be written again for a change in them."""
    before, links = links_of(env), Links()
    for name, entry in env.domaindata["py"]["objects"].items():
        if not entry.aliased:
            links.entries[name] = entry.docname, entry.node_id
    pages = [page for page, data in env.metadata.items() if "lib_mentions" in data]
    pages.sort(key=lambda page: (not is_chapter(page), page))
    mentions = [(page, mention) for page in pages for mention in env.metadata[page]["lib_mentions"]]
    for page, mention in sorted(mentions, key=lambda item: not item[1].shown):
        if name := links.entry_for(mention.name):
            number = ".".join(map(str, env.toc_secnumbers.get(page, {}).get("", ())))
            links.taught.setdefault(name, (page, number, mention))
    env.evalbook_links = links
    reference = sorted({page for page, _ in links.entries.values()})
    return reference * (links != before) + pages * (links.entries != before.entries)


def link_inline_code(app: Sphinx, tree: nodes.document, page: str) -> None:
    links = links_of(app.env)
    for literal in list(tree.findall(nodes.literal)):
        if "lib_name" in literal and (name := links.entry_for(literal["lib_name"])):
            link = make_refnode(app.builder, page, *links.entries[name], literal.deepcopy(), name)
            literal.replace_self(link)
            link["classes"] = ["api-link"]


def link_back(app: Sphinx, tree: nodes.document, page: str) -> None:
    taught = links_of(app.env).taught
    for signature in tree.findall(addnodes.desc_signature):
        for name in taught.keys() & set(signature["ids"]):
            target, number, mention = taught[name]
            where = f"chapter {number}" if number else app.env.titles[target].astext()
            heading = nodes.Text(mention.heading)
            line = nodes.paragraph(classes=["api-section"])
            line += nodes.Text("Taught in " if mention.shown else "First used in ")
            line += make_refnode(app.builder, page, target, mention.anchor, heading)
            line += nodes.Text(f" ({where}).")
            # After the first sentence, since a class's members come between that and its end.
            description = cast(addnodes.desc_content, signature.parent[-1])
            description.insert(min(1, len(description)), line)


def link_code_cells(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Link the first use of a name in each cell."""
    links, imports = links_of(app.env), app.env.metadata.get(page, {}).get("lib_imports")
    if not imports:
        return

    def link_cell(cell: re.Match[str]) -> str:
        linked: set[str] = set()

        def link_name(dotted: re.Match[str]) -> str:
            path = full_path(re.sub("<.*?>", "", dotted[0]), imports)
            name = links.entry_for(path) if path else None
            if not name or name in linked or name.startswith("lib.notebook"):
                return dotted[0]
            linked.add(name)
            target, anchor = links.entries[name]
            address = escape(f"{app.builder.get_relative_uri(page, target)}#{anchor}")
            return f'<a class="api-link" href="{address}" title="{name}">{dotted[0]}</a>'

        return DOTTED.sub(link_name, cell[0])

    context["body"] = CELL.sub(link_cell, context["body"])
