"""Find where a page names something from ``lib``. A name that may mean something else is left."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from docutils import nodes
from IPython.core.inputtransformer2 import TransformerManager

# Inline code that is a name, or a call of one.
NAME = re.compile(r"([A-Za-z_]\w*(?:\.\w+)*)(?:\(.*\))?")


@dataclass(frozen=True)
class Mention:
    """``name`` is a path from ``lib`` or a bare name. ``shown`` is whether its source is there."""

    name: str
    anchor: str
    heading: str
    shown: bool


@dataclass
class Namespace:
    """What the names in a page's code stand for."""

    imports: dict[str, str] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    # Strings, keywords, and the variables of listings: any of these may be a column or an argument.
    labels: set[str] = field(default_factory=set)

    def read(self, code: ast.AST, *, listing: bool) -> None:
        bound = self.labels if listing else self.variables
        for node in ast.walk(code):
            match node:
                case ast.ImportFrom(module=module, names=names):
                    self.imports |= {n.asname or n.name: f"{module}.{n.name}" for n in names}
                case ast.Import(names=names):
                    self.imports |= {n.asname or n.name: n.name for n in names}
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    bound.add(name)
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if not listing:
                    bound.add(name)
                case ast.keyword(arg=str(name)) | ast.Constant(value=str(name)):
                    self.labels.add(name)

    def from_lib(self) -> dict[str, str]:
        """The imports from ``lib`` whose names the page uses for nothing else."""
        return {
            name: path
            for name, path in self.imports.items()
            if path.partition(".")[0] == "lib" and name not in self.variables
        }


def full_path(name: str, imports: dict[str, str]) -> str | None:
    first, dot, rest = name.partition(".")
    return imports[first] + dot + rest if first in imports else None


def find_mentions(page: nodes.document) -> tuple[list[Mention], dict[str, str]]:
    """The mentions in order, and the page's imports. Inline code gets its name as ``lib_name``."""
    space, cells = Namespace(), {}
    for block in page.findall(nodes.literal_block):
        is_cell = "cell_input" in block.parent["classes"]
        if is_cell or block.get("language") == "python":
            code = _parsed(block.astext())
            space.read(code, listing=not is_cell)
            if is_cell:
                cells[block] = code
    imports = space.from_lib()
    used = {block: list(_used(code, imports)) for block, code in cells.items()}
    known = {path.rpartition(".")[2] for paths in used.values() for path, _ in paths}
    known |= {n.astext() for n in page.findall(nodes.literal) if _is_said_to_be_lib(n)}

    mentions = []
    for node in page.findall(nodes.Element):
        found = used.get(node, []) if isinstance(node, nodes.literal_block) else []
        if isinstance(node, nodes.literal) and (name := _meant_by(node, space, known)):
            node["lib_name"] = name
            found = [(name, False)]
        if found and (section := next(_around(node, nodes.section), None)):
            place = section["ids"][0], section[0].astext()
            mentions += [Mention(name, *place, shown) for name, shown in found]
    return mentions, imports


def _parsed(source: str) -> ast.AST:
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:  # a cell that fails on purpose, or a fragment in the text
        return ast.parse("")


def _used(code: ast.AST, imports: dict[str, str]) -> Iterator[tuple[str, bool]]:
    shown = {
        argument
        for call in ast.walk(code)
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "show_source"
        for argument in call.args
    }
    for node in ast.walk(code):
        is_name = isinstance(node, ast.Name | ast.Attribute)
        if is_name and (path := full_path(ast.unparse(node), imports)):
            yield path, node in shown


def _meant_by(literal: nodes.literal, space: Namespace, known: set[str]) -> str | None:
    found = NAME.fullmatch(literal.astext())
    if not found or any(_around(literal, nodes.reference, nodes.title)):
        return None
    name = found[1]
    first = name.partition(".")[0]
    path = full_path(name, space.from_lib())
    if not path and (first in space.variables or first in space.imports):
        return None
    if "." in name:
        return path or name
    # A plain word, such as "precision", may be anything unless the page shows that it is lib's.
    if re.fullmatch(r"[a-z0-9]+", name) and (name not in known or name in space.labels):
        return None
    if name in _scikit_learn_names() and _is_about_scikit_learn(literal):
        return None
    return path or name


def _is_said_to_be_lib(literal: nodes.literal) -> bool:
    """Whether it stands in a table column whose heading names ``lib``."""
    for cell, table in zip(
        _around(literal, nodes.entry), _around(literal, nodes.table), strict=True
    ):
        headings = next(table.findall(nodes.row))
        return bool(re.search(r"\blib\b", headings[cell.parent.index(cell)].astext()))
    return False


def _is_about_scikit_learn(literal: nodes.literal) -> bool:
    if _is_said_to_be_lib(literal):
        return False
    near = [*_around(literal, nodes.paragraph, nodes.table)]
    headings = [section[0] for section in _around(literal, nodes.section)]
    return any(re.search("scikit-learn|sklearn", node.astext(), re.I) for node in near + headings)


@cache
def _scikit_learn_names() -> set[str]:
    from sklearn import metrics, model_selection  # slow, and most builds read no chapter

    return {*metrics.__all__, *model_selection.__all__, *metrics.get_scorer_names()}


def _around(node: nodes.Element, *kinds: type[nodes.Element]) -> Iterator[nodes.Element]:
    """The elements of these kinds that hold the node, from the inside out."""
    while (node := node.parent) is not None:
        if isinstance(node, kinds):
            yield node
