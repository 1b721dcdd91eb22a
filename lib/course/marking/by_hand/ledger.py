"""All that people have entered by hand, kept so that no file can undo what it has not seen.

An entry is one value for one cell, and names the entries that its author saw there and replaced.
Nothing is ever removed. So reading a file twice, or an older copy of it, changes nothing, and two
people who mark one answer without seeing each other's mark leave two entries in force.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from lib.course.marking.store import write

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """``code`` names the row. An empty ``value`` withdraws what the entry replaces.

    ``about`` holds the row's other cells as the author saw them, and ``ticks`` the rubric's lines.
    """

    id: str
    code: str
    column: str
    value: str
    replaces: list[str]
    by: str
    about: dict[str, str]
    ticks: list[int] = field(default_factory=list)


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, Entry] = {}
        if not path.exists():
            return
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] <= FORMAT:
                self.add(Entry(**entry) for entry in stored["entries"])
                return
        except (ValueError, LookupError, TypeError):
            raise ValueError(
                f"{path} is damaged. Restore it, or delete it to keep only the marks that "
                "marks.csv, adjustments.csv and the saved files hold now."
            ) from None
        raise ValueError(f"{path} is in a newer format. Upgrade evalbook.")

    def add(self, entries: Iterable[Entry]) -> int:
        """Return how many were new."""
        before = len(self.entries)
        for entry in entries:
            self.entries.setdefault(entry.id, entry)
        return len(self.entries) - before

    def in_force(self, kind: str) -> list[Entry]:
        """The values that nobody has replaced, in the rows whose code begins with ``kind``."""
        entries = [entry for entry in self.entries.values() if entry.code.startswith(kind)]
        replaced = {(entry.column, old) for entry in entries for old in entry.replaces}
        return [e for e in entries if e.value and (e.column, e.id) not in replaced]

    def withdrawals(self) -> dict[str, list[str]]:
        """By row, the entries that emptied a cell."""
        found = defaultdict(list)
        for entry in self.entries.values():
            if not entry.value:
                found[entry.code].append(entry.id)
        return found

    def save(self) -> None:
        entries = [vars(entry) for entry in self.entries.values()]
        write(self.path, json.dumps({"format": FORMAT, "entries": entries}))


def slot_of(code: str) -> str:
    """The first half of a code says whose row it is. The second changes with their work."""
    return code.partition("-")[0]


def cells_of(entries: Iterable[Entry]) -> dict[str, str]:
    """What the entries say, by column. Two people's comments are both kept."""
    values: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        if entry.value:
            values[entry.column][entry.value] = None
    return {column: "\n\n".join(texts) for column, texts in values.items()}


def disagreement(entries: list[Entry], column: str) -> str:
    """Who entered what in this column, if they differ."""
    given = [entry for entry in entries if entry.column == column]
    if len({entry.value for entry in given}) < 2:
        return ""
    return " and ".join(dict.fromkeys(f"{entry.value} ({entry.by})" for entry in given))
