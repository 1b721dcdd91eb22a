"""Who sent a file, as the names in a Canvas or Moodle download tell it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

# The student chooses only the end of each name, so the leftmost match is the LMS's own.
# Canvas keeps a name's combining marks, which are not among Python's word characters.
_CANVAS = re.compile(
    r"(?P<name>[A-Za-z0-9_\x80-\U0010ffff-]*?)_?(?P<late>LATE_)?(?<![^_])"
    r"(?P<number>\d+|anon_[^\W_]{5})_(?:(?P<upload>\d+)_.+|text\.html|link\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_")


@dataclass(frozen=True)
class Sender:
    """``number`` is Canvas's user ID, or Moodle's participant number for this assignment.

    ``path`` is the file's path as the LMS named it.
    """

    lms: str
    number: str
    name: str
    late: bool = False
    upload: int = 0  # Canvas numbers uploads in the order they arrive.
    path: str = field(default="", compare=False, repr=False)


def sender(path: str, lms: str) -> Sender | None:
    """Read a path inside a download by the naming rule of ``lms``.

    >>> sender("studenta_LATE_101_9001_hw-1.ipynb", "canvas")
    Sender(lms='canvas', number='101', name='studenta', late=True, upload=9001)
    >>> sender("Student A_17_assignsubmission_file/hw.ipynb", "moodle").number
    '17'
    """
    parts = PurePosixPath(unicodedata.normalize("NFC", path)).parts
    for i, part in enumerate(parts):
        if lms == "moodle" and (found := _MOODLE.match(part)):
            return Sender(lms, found["number"], found["name"], path=path)
        # Canvas names files, zips among them, but no folder.
        is_file = i == len(parts) - 1 or part.lower().endswith(".zip")
        if lms == "canvas" and is_file and (found := _CANVAS.fullmatch(part)):
            late, upload = bool(found["late"]), int(found["upload"] or 0)
            return Sender(lms, found["number"], found["name"], late, upload, path)
    return None


def recognise(typed_ids: Mapping[str, str], assignment: str = "", earlier: str = "none") -> str:
    """The LMS that named most of these notebooks, or "none". One odd name decides nothing.

    ``typed_ids`` is by path. The LMS of an ``earlier`` run needs no majority.
    """
    named = {lms: _named_by(lms, typed_ids, assignment) for lms in ("moodle", "canvas")}
    lms = max(named, key=named.__getitem__)
    if 2 * named[lms] > len(typed_ids):
        return lms
    return earlier if named.get(earlier) else "none"


def _named_by(lms: str, typed_ids: Mapping[str, str], assignment: str) -> int:
    """People's own names can look like Canvas's, as ``hw_1_102930_a.ipynb`` does.

    Then one number has several names or IDs, or the assignment's name stands for the student's.
    """
    sent: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for path, typed in typed_ids.items():
        if (who := sender(path, lms)) and who.name.casefold() != (assignment.casefold() or None):
            sent[who.number].append((who.name, typed))
    return sum(
        len(files)
        for files in sent.values()
        if lms == "moodle"
        or len({name for name, _ in files}) == 1 >= len({typed for _, typed in files if typed})
    )
