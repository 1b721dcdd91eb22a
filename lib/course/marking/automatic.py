"""The automatic marks of one notebook: its answers, judged against the key's for that ID."""

import json
import threading
from dataclasses import dataclass
from typing import Any, Self

from lib.course.assignment import Assignment
from lib.course.checking.judge import judge
from lib.course.checking.solving import Expected, Solved
from lib.course.marking.statuses import Flag, Status
from lib.course.marking.submissions import Work
from lib.course.sandbox.isolation import Sandbox
from lib.course.sandbox.limits import Limits
from lib.course.sandbox.supervisor import Run, run_notebook
from lib.course.student import normal_id

# A spreadsheet's cell holds 32,767 characters.
SHOWN_CHARACTERS = 20_000

# The key runs in this process, and redirects its output while it does.
_ONE_KEY_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Judged:
    """One answer, as text, and its verdict. ``points`` is None where a person must decide."""

    answer: str
    verdict: str
    points: float | None
    message: str
    mistake: str | None = None
    right: str = ""
    released_answer: str | None = None


@dataclass(frozen=True)
class Worked:
    """What an exercise's given cells and its solution print for one student."""

    given: str
    solution: str
    variant: str | None


@dataclass(frozen=True)
class Marked:
    """``parts`` is by question, such as "3.recall"."""

    parts: dict[str, Judged]
    flags: list[Flag]
    limits: Limits

    def stands_under(self, limits: Limits) -> bool:
        """Whether marking again with these limits is needless."""
        cut_short = {Status.TIMEOUT, Status.OUT_OF_MEMORY, Status.CRASHED}
        return limits == self.limits or cut_short.isdisjoint(flag.status for flag in self.flags)

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        parts = {question: Judged(**part) for question, part in record["parts"].items()}
        flags = [Flag(**flag | {"status": Status(flag["status"])}) for flag in record["flags"]]
        return cls(parts, flags, Limits(**record["limits"]))


def mark(
    work: Work, assignment: Assignment, sandbox: Sandbox, limits: Limits, *, alone: bool
) -> Marked:
    try:
        with _ONE_KEY_AT_A_TIME:
            key = assignment.solve(work.typed_id)
    except ValueError as error:
        flag = Flag(Status.NEEDS_REVIEW, "The key fails for this ID.", private=str(error))
        return Marked({}, [flag], limits)
    requests = [solved.request for solved in key.values()]
    run = run_notebook(work.cells, requests, sandbox, limits, alone=alone)
    if not run.ids:
        note = "The cell with STUDENT_ID did not run, so no answer could be read."
        return Marked({}, [Flag(Status.NEEDS_REVIEW, note), *run.flags], limits)

    parts = {}
    for number, solved in key.items():
        doubt = _other_data(work, run, solved)
        for name, expected in solved.expected.items():
            question = f"{number}.{name}"
            judged = _judged(question, expected, work, run)
            if doubt and judged.verdict in ("wrong", "error"):
                judged = Judged(judged.answer, "to review", None, "")
                run.flag(Status.NEEDS_REVIEW, doubt)
            parts[question] = judged
    return Marked(parts, run.flags, limits)


def _other_data(work: Work, run: Run, solved: Solved) -> str | None:
    """The reason to think that the student worked on other data than the key did."""
    if normal_id(work.typed_id) not in run.ids:
        return "The data were not drawn from STUDENT_ID, which belongs in the first code cell."
    if work.fingerprints.get(solved.number, solved.fingerprint) != solved.fingerprint:
        return f"Exercise {solved.number} was answered on data that differ from the marker's."
    return None


def _judged(question: str, expected: Expected, work: Work, run: Run) -> Judged:
    reply = run.replies.get(question)
    verdict = judge(expected, reply)
    answer = (run.sources.get(question) or _shown(reply))[:SHOWN_CHARACTERS]
    if verdict.status == "malformed" and isinstance((reply or {}).get("value"), str):
        answer = f'"{answer}"'  # The quotes may be all that is wrong with it.
    if expected.part.by_hand:
        # A person can read text that Python never saw: in a text cell, or with a stray quote.
        inside, below = work.written.get(question, ("", ""))
        text = f"{answer or inside}\n\n{below}".strip()[:SHOWN_CHARACTERS]
        if verdict.status == "by hand" or text != answer:
            return Judged(text, "by hand", None, "")
    return Judged(answer, verdict.status, verdict.points, verdict.message[:1000], verdict.mistake)


def _shown(reply: dict[str, Any] | None) -> str:
    """An answer as text. Rounding keeps the text, and so a mark given to it, across machines.

    >>> _shown({"value": [0.1 + 0.2, 2]})
    '[0.3, 2]'
    """
    value = (reply or {}).get("value")
    if value is None or isinstance(value, str):
        return (value or "").strip()
    rounded = json.loads(json.dumps(value), parse_float=lambda x: float(f"{float(x):.6g}"))
    return json.dumps(rounded, ensure_ascii=False)
