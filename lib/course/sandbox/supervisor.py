"""Watch a submission run, from outside the sandbox. Nothing that it sends is trusted."""

import json
import queue
import tempfile
import threading
import time
from dataclasses import asdict, dataclass, field
from typing import IO, Any

from lib.course.checking.answers import within_limits
from lib.course.marking.statuses import Flag, Status
from lib.course.sandbox.isolation import Sandbox
from lib.course.sandbox.limits import ALL_ANSWERS_BYTES, ANSWER_BYTES, MB, OUTPUT_BYTES, Limits

MAX_RESTARTS = 10
MAX_FLAGS = 20


class BusyTimeout(Exception):
    """A submission ran out of time while others were running, which may not be its fault."""


@dataclass
class Run:
    """``replies`` and the ``sources`` of functions are by question, such as "3.recall".

    ``ids`` are those from which the notebook drew its data, ``fingerprints`` are those that a
    notebook of format 1 printed, and ``failed`` has the steps that did not finish.
    """

    ids: set[str] = field(default_factory=set)
    replies: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)
    fingerprints: dict[int, str] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)

    def flag(self, status: Status, note: str) -> None:
        flag = Flag(status, note)
        if flag not in self.flags and sum(f.status == status for f in self.flags) < MAX_FLAGS:
            self.flags.append(flag)


def run_notebook(
    cells: dict[str, str], requests: list[Any], sandbox: Sandbox, limits: Limits, *, alone: bool
) -> Run:
    """Run the cells and gather the answers. After a fatal step, start again without that step."""
    run, skip = Run(), list[str]()
    job: dict[str, Any] = {"cells": cells, "requests": requests, "skip": skip}
    job |= {"limits": asdict(limits), "sandboxed": sandbox.enabled}
    deadline = time.monotonic() + limits.notebook_seconds
    while stopped := _attempt(job, run, sandbox, limits, deadline):
        step, status = stopped
        if status == Status.TIMEOUT and not alone:
            raise BusyTimeout
        run.failed.append(step)
        if time.monotonic() >= deadline:
            total = f"{limits.notebook_seconds:g}"
            run.flag(Status.TIMEOUT, f"The notebook was stopped at {step}, after {total} s in all.")
            break
        run.flag(status, _note(status, step, limits))
        if step in skip or len(skip) == MAX_RESTARTS:
            run.flag(status, f"Nothing after {step} was run.")
            break
        skip.append(step)
    return run


def _attempt(
    job: dict[str, Any], run: Run, sandbox: Sandbox, limits: Limits, deadline: float
) -> tuple[str, Status] | None:
    """The step at which Python had to be stopped and why, or None if it reached the end."""
    lines: queue.SimpleQueue[bytes | Status] = queue.SimpleQueue()
    with tempfile.TemporaryFile(buffering=0) as stdin:
        stdin.write(json.dumps(job).encode())
        stdin.seek(0)
        with sandbox.python(["-m", "lib.course.sandbox.inside"], stdin) as process:
            threading.Thread(target=_listen, args=(process.stdout, lines), daemon=True).start()
            step, said, stop = None, b"", deadline
            while True:
                try:
                    line = lines.get(timeout=max(stop - time.monotonic(), 0))
                except queue.Empty:
                    return step or "the start", Status.TIMEOUT
                if isinstance(line, Status):
                    if step is None:
                        cause = said.decode(errors="replace").strip()
                        raise ValueError(f"Python stopped before it ran a submission: {cause}")
                    return step, line
                said = line
                match _parsed(line):
                    case ["step", str(name)]:
                        step = name[:80]
                        stop = min(time.monotonic() + limits.cell_seconds, deadline)
                    case ["sheet", str(student_id)]:
                        run.ids.add(student_id)
                    case ["answer", str(question), dict(reply), str(source)]:
                        run.replies[question] = within_limits(reply)
                        run.sources[question] = source
                    case ["fingerprint", int(exercise), str(stamp)]:
                        run.fingerprints[exercise] = stamp
                    case ["failed"] if step and step not in run.failed:
                        run.failed.append(step)
                    case ["problem", str(kind), str(detail)] if kind in _REPORTED and step:
                        run.flag(Status(kind), _note(Status(kind), step, limits, detail[:300]))
                    case ["end"]:
                        return None


def _listen(pipe: IO[bytes], lines: queue.SimpleQueue[bytes | Status]) -> None:
    with pipe:
        allowance = ALL_ANSWERS_BYTES
        while line := pipe.readline(ANSWER_BYTES):
            allowance -= len(line) + 100  # Empty lines cost memory too.
            if allowance < 0 or len(line) == ANSWER_BYTES:
                lines.put(Status.OUTPUT_FLOOD)
                return
            lines.put(line)
    lines.put(Status.CRASHED)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


_REPORTED = (Status.ERROR, Status.OUT_OF_MEMORY, Status.OUTPUT_FLOOD, Status.OUT_OF_ORDER)


def _note(status: Status, step: str, limits: Limits, detail: str = "") -> str:
    happened = {
        Status.ERROR: f"raised {detail.strip().removesuffix('.')}.",
        Status.TIMEOUT: f"was stopped after {limits.cell_seconds:g} s.",
        Status.OUT_OF_MEMORY: f"needed more than {limits.memory_mb:,} MB of memory.",
        Status.OUTPUT_FLOOD: f"produced more than {OUTPUT_BYTES // MB} MB of output.",
        Status.CRASHED: "made Python stop.",
        Status.OUT_OF_ORDER: "needs a later cell, so it was run again after that one.",
    }
    return f"{step[:1].upper()}{step[1:]} {happened[status]}"
