"""Turn a cell that branches on ``flaw = sheet.vary(...)`` into one plain study for each variant."""

import ast

from lib.course.sheets.model import SheetError, Study


def read_study(source: str) -> Study | None:
    """The study in this cell, or None if the cell is the same for everybody."""
    tree = ast.parse(source)
    calls = [n for n in ast.walk(tree) if isinstance(n, ast.Call) and _is_vary(n)]
    if not calls:
        return None
    match tree.body[0]:
        case ast.Assign(targets=[ast.Name(id=variable)], value=call) if calls == [call]:
            pass
        case _:
            raise SheetError("a study's cell must begin with `flaw = sheet.vary(...)`, once")
    try:
        label, names = map(ast.literal_eval, calls[0].args)
        keywords = {keyword.arg: ast.literal_eval(keyword.value) for keyword in calls[0].keywords}
    except ValueError as error:
        raise SheetError("sheet.vary takes a label and a list of names, all literal") from error
    if not (isinstance(names, list | tuple) and names and all(type(n) is str for n in names)):
        raise SheetError("sheet.vary takes a list of one or more names, as text")
    body = "\n".join(source.split("\n")[tree.body[0].end_lineno :]).strip("\n")
    variants = [(name, resolve(body, variable, name)) for name in names]
    if len({text for _, text in variants}) < len(set(names)):
        raise SheetError("two variants of the study have the same code")
    return Study(label, variable, variants, keywords.get("show_code", True), body)


def resolve(source: str, variable: str, value: str) -> str:
    """The source with every test of ``variable`` decided, and the other branches removed.

    >>> print(resolve('if f == "a":\\n    x = 1\\nelse:\\n    x = 2 if f == "b" else 3', "f", "b"))
    x = 2
    """
    while True:
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise SheetError(f"variant {value!r} is not valid Python: {error.msg}") from error
        branches = (node for node in ast.walk(tree) if isinstance(node, ast.If | ast.IfExp))
        node = next((node for node in branches if names_in(node.test) == {variable}), None)
        if node is None:
            break
        try:
            holds = eval(ast.unparse(node.test), {variable: value})
        except Exception as error:
            raise SheetError(f"the test `{ast.unparse(node.test)}` fails: {error}") from error
        if isinstance(node, ast.If):
            source = _keep_block(source, node, holds)
        else:
            source = _keep_expression(source, node, holds)
    if variable in names_in(tree):
        raise SheetError(f"a study may use `{variable}` only in tests of it alone, after `if`")
    return source.strip("\n")


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _is_vary(call: ast.Call) -> bool:
    return ast.unparse(call.func) == "sheet.vary"


def _keep_block(source: str, node: ast.If, holds: bool) -> str:
    """Work on lines, not on the tree, so that the study keeps its comments and its layout."""
    lines = source.split("\n")
    block = node.body if holds else node.orelse
    if lines[node.lineno - 1].lstrip().startswith("elif") or node.body[0].lineno == node.lineno:
        raise SheetError("give each test of the variant its own `if`, with the body on new lines")
    kept = []
    if block:
        first = block[0].lineno - 1
        while lines[first - 1].lstrip().startswith("#"):
            first -= 1
        indent = " " * (block[0].col_offset - node.col_offset)
        if not indent:
            first = block[0].lineno - 1
            lines[first] = lines[first].replace("elif", "if", 1)
        kept = [line.removeprefix(indent) for line in lines[first : block[-1].end_lineno]]
    return "\n".join(lines[: node.lineno - 1] + kept + lines[node.end_lineno :])


def _keep_expression(source: str, node: ast.IfExp, holds: bool) -> str:
    whole = ast.get_source_segment(source, node)
    kept = ast.get_source_segment(source, node.body if holds else node.orelse)
    if "\n" in str(kept):
        kept = f"({kept})"
    lines = source.split("\n")
    before = "".join(f"{line}\n" for line in lines[: node.lineno - 1])
    before += lines[node.lineno - 1].encode()[: node.col_offset].decode()  # offsets count bytes
    return before + source.removeprefix(before).replace(str(whole), str(kept), 1)
