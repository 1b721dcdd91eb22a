"""What a posted notebook must know of its sheet to record answers. No right answer is in it."""

import ast
from typing import Any

from lib.course.checking.names import names_read, names_set
from lib.course.sheets.model import Exercise, Part, code_of


def layout_of(exercise: Exercise, data_cell: str) -> dict[str, Any]:
    """``data_cell`` is the hash of the last cell that makes the exercise's data."""
    parts = {
        part.name: {"form": part.form, "detail": part.detail, "inputs": inputs_code(exercise, part)}
        for part in exercise.parts
    }
    return {"data": exercise.data_names, "cell": data_cell, "parts": parts}


def inputs_code(exercise: Exercise, part: Part) -> str:
    """Code that sets ``inputs`` for a function's part, or "" if it would show the solution.

    It may take along the solution's imports, and functions that serve only to draw the inputs.
    """
    call = ast.parse(part.call, mode="eval").body
    keywords = call.keywords if isinstance(call, ast.Call) else []
    lines = [f"inputs = {ast.unparse(k.value)}" for k in keywords if k.arg == "inputs"]
    if not lines:
        return ""
    others = [node for source in code_of(exercise.solution) for node in ast.parse(source).body]
    imports = [ast.unparse(n) for n in others if isinstance(n, ast.Import | ast.ImportFrom)]
    for _ in list(others):
        needed = names_read("\n".join(lines))
        for node in [n for n in others if isinstance(n, ast.FunctionDef) and n.name in needed]:
            lines.insert(0, ast.unparse(node))
            others.remove(node)
    code, solution = "\n".join(lines), "\n".join(map(ast.unparse, others))
    answers = (_without_inputs(other.call) for other in exercise.parts)
    used_by_answers = names_read("\n".join([solution, *answers]))
    if names_read(code) & names_set(solution) or (names_set(code) - {"inputs"}) & used_by_answers:
        return ""
    needed = names_read(code)
    return "\n".join([*(line for line in imports if _imported(line) & needed), code])


def _without_inputs(source: str) -> str:
    call = ast.parse(source, mode="eval").body
    assert isinstance(call, ast.Call)
    call.keywords = [keyword for keyword in call.keywords if keyword.arg != "inputs"]
    return ast.unparse(call)


def _imported(line: str) -> set[str]:
    aliases = (node for node in ast.walk(ast.parse(line)) if isinstance(node, ast.alias))
    return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
