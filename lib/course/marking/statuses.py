"""The words in the ``status`` column of grades.csv, most pressing first."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

LOST_ZEROS = (
    "A spreadsheet drops leading zeros, and the LMS may not know an ID without them. "
    "Export the roster again, and use it without opening it."
)


class Status(StrEnum):
    MISSING = auto()
    NO_NOTEBOOK = auto()
    CORRUPT = auto()
    TOO_LARGE = auto()
    WRONG_NOTEBOOK = auto()
    NEEDS_REVIEW = auto()
    CONFLICT = auto()
    KEY_CHANGED = auto()
    BLANK = auto()
    DRAFT = auto()
    MISSING_ID = auto()
    DUPLICATE_ID = auto()
    ID_MISMATCH = auto()
    UNKNOWN_STUDENT = auto()
    REPLACED = auto()
    LEADING_ZEROS = auto()
    TIMEOUT = auto()
    OUT_OF_MEMORY = auto()
    CRASHED = auto()
    OUTPUT_FLOOD = auto()
    ERROR = auto()
    OUT_OF_ORDER = auto()
    ANSWER_CHANGED = auto()
    TO_MARK = auto()
    RESUBMITTED = auto()
    LATE = auto()


# With one of these, a score stays out of the files for the LMS until a person accepts it.
HELD = {Status.BLANK, Status.DRAFT, Status.TIMEOUT, Status.OUT_OF_MEMORY, Status.CRASHED}
HELD |= {Status.MISSING_ID, Status.DUPLICATE_ID, Status.ID_MISMATCH, Status.UNKNOWN_STUDENT}
HELD |= {Status.REPLACED}


@dataclass(frozen=True)
class Flag:
    """A status and its cause.

    The student sees ``note``, so whatever could name a classmate or quote the key is ``private``.
    """

    status: Status
    note: str
    private: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.note} {self.private}".strip()


def status_of(flags: Iterable[Flag]) -> str:
    """Every status that applies, or "ok".

    >>> status_of([Flag(Status.LATE, ""), Flag(Status.TIMEOUT, "")]), status_of([])
    ('timeout; late', 'ok')
    """
    raised = {flag.status for flag in flags}
    return "; ".join(status for status in Status if status in raised) or "ok"
