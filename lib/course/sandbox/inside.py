"""What runs in the sandbox: a notebook's cells, and a report of each answer as it is given.

The job comes on stdin, and the report leaves on stdout as lines of JSON. The submission can tamper
with everything here, but only to change its own answers: the key and the judge are outside.
"""

import ast
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lib.course.checking.answers import is_blank, read_answer, source_of, within_limits
from lib.course.marking.statuses import Status
from lib.course.sandbox.limits import OUTPUT_BYTES, Limits, impose
from lib.course.student import Sheet


class Shell(InteractiveShell):
    """The shell of a Jupyter kernel, with no screen. Lines such as ``%pip install`` do nothing."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[str, str]:
        return "agg", "agg"

    def system(self, cmd: str) -> None:
        pass

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        pass


class ForgiveImports(ast.NodeTransformer):
    """A module that only the student's computer has must not stop the rest of its cell."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for i, statement in enumerate(node.body):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if is_import and getattr(statement, "module", "") != "__future__":
                handled = "except ImportError as _error: get_ipython().report_import(_error)"
                node.body[i] = ast.parse(f"try: {ast.unparse(statement)}\n{handled}").body[0]
        return node


class Drain(io.TextIOBase):
    """Counts what a cell prints, and keeps none of it."""

    def __init__(self, notebook: "Notebook") -> None:
        self.notebook, self.written = notebook, 0

    def write(self, text: str) -> int:
        if self.written <= OUTPUT_BYTES < self.written + len(text):
            self.notebook.send("problem", Status.OUTPUT_FLOOD, "")
        self.written += len(text)
        if stamp := re.fullmatch(r"Data fingerprint (\d{1,4}): (\w{8})", text):
            self.notebook.send("fingerprint", int(stamp[1]), stamp[2])
        return len(text)


class Notebook:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.report = os.fdopen(os.dup(1), "w", buffering=1)
        self.drain = Drain(self)
        shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.ast_transformers.append(ForgiveImports())
        shell.report_import = lambda error: self.problem(f"{type(error).__name__}: {error}")
        self.shell: Any = shell
        self.seen: dict[str, Any] = {}
        self.answered: set[str] = set()
        self.postponed: dict[str, str] = {}
        self.sheet: Sheet | None = None

    def run(self) -> None:
        self.begin("the start")
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        sys.stdout = sys.stderr = self.drain
        for place in self.job["cells"]:
            self.run_cell(place)
            self.read_answers()
            while ready := [p for p, name in self.postponed.items() if name in self.shell.user_ns]:
                del self.postponed[ready[0]]
                self.run_cell(ready[0], again=True)
                self.read_answers(replace=False)
        first_to_lack: dict[str, str] = {}
        for place, name in self.postponed.items():
            first_to_lack.setdefault(name, place)
        for place, name in self.postponed.items():
            self.begin(place)
            self.send("failed")
            if first_to_lack[name] == place:
                self.problem(f"NameError: name {name!r} is not defined")
        self.read_answers(last=True)
        self.send("end")

    def run_cell(self, place: str, again: bool = False) -> None:
        """A cell that lacks a name waits until a later cell defines it."""
        if not self.begin(place):
            return
        # The cell is not silent, so that `_` is its last value. But no answer is to be recorded.
        self.shell.events.callbacks["post_run_cell"].clear()
        result = self.shell.run_cell(self.job["cells"][place], store_history=True)
        error = result.error_before_exec or result.error_in_exec
        name = getattr(error, "name", None) if isinstance(error, NameError) else None
        if name and name not in self.shell.user_ns:
            self.postponed[place] = name
        elif isinstance(error, SyntaxError):
            self.problem(f"SyntaxError in line {error.lineno}: {error.msg}")
        elif error is not None:
            self.problem(f"{type(error).__name__}: {error}")
        elif again:
            self.send("problem", Status.OUT_OF_ORDER, "")
        # A traceback would keep a failed cell's arrays alive.
        if error is not None:
            error.__traceback__ = None
            if place not in self.postponed:
                self.send("failed")

    def read_answers(self, replace: bool = True, last: bool = False) -> None:
        """Report each new answer. At the end, read again those that may have changed in place."""
        sheet = self.shell.user_ns.get("sheet")
        if isinstance(sheet, Sheet) and sheet is not self.sheet:
            self.sheet = sheet
            self.send("sheet", sheet.student_id)
        for question, answer, calls in self.given():
            new = question not in self.seen or self.seen[question] is not answer
            self.seen[question] = answer
            settled = question in self.answered
            if last and not isinstance(answer, Iterator):
                new = not (settled and callable(answer))
            if not new or (settled and not replace) or not self.begin(f"the answer to {question}"):
                continue
            reply = within_limits(read_answer(answer, calls))
            if "error" in reply:
                self.answered.discard(question)
                if last:
                    self.problem(reply["error"])
            else:
                self.answered.add(question)
            self.send("answer", question, reply, source_of(answer))

    def given(self) -> Iterator[tuple[str, Any, Any]]:
        """Each answer that is not blank, with the inputs to call it on if it is a function."""
        if self.sheet is None:
            return
        for request in self.job["requests"]:
            for name, calls in request["parts"].items():
                answer = getattr(self.sheet[request["exercise"]], name, ...)
                if not is_blank(answer):
                    yield f"{request['exercise']}.{name}", answer, calls

    def begin(self, step: str) -> bool:
        """Announce a step, unless an earlier attempt had to be stopped at it."""
        if step in self.job["skip"]:
            return False
        self.drain.written = 0
        self.send("step", step)
        return True

    def problem(self, error: str) -> None:
        memory = error.partition(":")[0].endswith("MemoryError")
        self.send("problem", Status.OUT_OF_MEMORY if memory else Status.ERROR, error[:300])

    def send(self, *message: Any) -> None:
        self.report.write(json.dumps(message) + "\n")


if __name__ == "__main__":
    job = json.load(sys.stdin)
    impose(Limits(**job["limits"]), sandboxed=job["sandboxed"])
    Notebook(job).run()
