"""From the files of an upload to one submission for each sender."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbformat.v4.rwbase import rejoin_lines

from lib.course.marking.lms import Sender, sender
from lib.course.marking.statuses import Flag, Status
from lib.course.marking.upload import File
from lib.course.marking.work import saved_fingerprints, typed_id, written_text
from lib.course.sandbox.limits import CODE_BYTES, MB, NOTEBOOK_BYTES
from lib.course.student import normal_id


@dataclass(frozen=True)
class Work:
    """All that marking uses of a notebook. ``cells`` holds the code, by a name for its place."""

    cells: dict[str, str]
    typed_id: str
    fingerprints: dict[int, str]
    written: dict[str, tuple[str, str]]


@dataclass(frozen=True)
class Submission:
    """``work`` is None where the file cannot be marked, and ``flags`` then says why."""

    path: str
    sender: Sender | None
    work: Work | None
    flags: list[Flag] = field(default_factory=list)

    @property
    def typed_id(self) -> str:
        return normal_id(self.work.typed_id) if self.work else ""

    @property
    def owner(self) -> str:
        """Whose work this is, in a form that does not depend on a roster."""
        if self.sender:
            return f"{self.sender.lms} {self.sender.number}"
        return f"typed {self.typed_id}" if self.typed_id else f"file {self.path}"


def submissions_in(files: list[File], lms: str, salt: str) -> list[Submission]:
    """Each sender's latest notebook for this assignment, and every notebook with no sender."""
    by_sender: defaultdict[str, list[tuple[Sender, File]]] = defaultdict(list)
    unsent = []
    for file in files:
        if who := sender(file.path, lms):
            by_sender[who.number].append((who, file))
        elif file.is_notebook:
            unsent.append(_read(file, None, salt))
    return [_latest(sent, salt) for sent in by_sender.values()] + unsent


def _latest(sent: list[tuple[Sender, File]], salt: str) -> Submission:
    sent = sorted(sent, key=lambda pair: (pair[0].upload, pair[1].modified), reverse=True)
    notebooks = [_read(file, who, salt) for who, file in sent if file.is_notebook]
    if not notebooks:
        who, file = sent[0]
        return _refused(file, who, Status.NO_NOTEBOOK, "No file that was sent is a notebook.")
    # A scratch notebook sent along with the sheet must not take its place.
    sheets = (n for n in notebooks if all(f.status != Status.WRONG_NOTEBOOK for f in n.flags))
    latest = next(sheets, notebooks[0])
    if len(notebooks) > 1:
        note = f"Of the {len(notebooks)} notebooks sent, the latest copy of the sheet counts."
        latest.flags.append(Flag(Status.RESUBMITTED, note))
    return latest


def _read(file: File, who: Sender | None, salt: str) -> Submission:
    if file.size > NOTEBOOK_BYTES:
        note = f"The notebook is over the limit of {NOTEBOOK_BYTES // MB} MB. Clear its outputs."
        return _refused(file, who, Status.TOO_LARGE, note)
    try:
        # Jupyter opens many notebooks that break its schema, so none is validated here.
        notebook = rejoin_lines(nbformat.from_dict(json.loads(file.read())))
        cells = _code_cells(notebook)
        if sum(map(len, cells.values())) > CODE_BYTES:
            note = f"The notebook's code is over the limit of {CODE_BYTES // MB} MB."
            return _refused(file, who, Status.TOO_LARGE, note)
        work = Work(cells, typed_id(notebook), saved_fingerprints(notebook), written_text(notebook))
    except OSError as error:
        return _refused(file, who, Status.CORRUPT, f"The file cannot be read: {error}.")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return _refused(file, who, Status.CORRUPT, "The file is cut short, or is not a notebook.")
    if not any(salt in source for source in cells.values()):
        note = "The notebook lacks the first code cell of this assignment."
        return _refused(file, who, Status.WRONG_NOTEBOOK, note)
    return Submission(file.path, who, work)


def _code_cells(notebook: Any) -> dict[str, str]:
    """A cell that the student added counts towards the exercise above it."""
    cells, within = {}, ""
    for place, cell in enumerate(notebook["cells"], 1):
        match cell:
            case {"metadata": {"evalbook": {"exercise": int(exercise)}}} if 0 < exercise < 1000:
                within = f" (exercise {exercise})"
        if cell["cell_type"] == "code":
            cells[f"cell {place}{within}"] = "".join(cell["source"])
    return cells


def _refused(file: File, who: Sender | None, status: Status, note: str) -> Submission:
    return Submission(file.path, who, None, [Flag(status, note)])
