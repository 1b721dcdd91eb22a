"""The files that have arrived so far, kept with the results so that a later run can add one."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

from lib.course.marking.lms import Sender, sender
from lib.course.marking.store import Store, write

FORMAT = 1


@dataclass(frozen=True)
class Arrival:
    """``source`` is the folder, zip or file that was marked, and ``run`` the run that first saw it.

    ``content`` names the stored copy of a notebook. Where there is none, ``status`` and ``note``
    say why.
    """

    path: str
    source: str
    modified: list[int]
    content: str = ""
    status: str = ""
    note: str = ""
    typed_id: str = ""
    lms: str = "none"
    run: int = 0

    @property
    def sender(self) -> Sender | None:
        return sender(self.path, self.lms)

    @property
    def identity(self) -> tuple[str, Sender | None]:
        """A notebook stays the same file when it is moved, or downloaded again."""
        return self.content or self.path, self.sender


class Arrivals:
    def __init__(self, store: Store, *, forget: bool) -> None:
        self.folder = store.folder / "submissions"
        self.index = self.folder / "index.json"
        self.files: list[Arrival] = []
        # Results of format 1 kept no files, only a page for each student.
        self._unkept = 0
        if not (forget or self.index.exists()):
            self._unkept = len(list(store.folder.parent.glob("feedback/*.html")))
            self._unkept = min(self._unkept, len(list(store.folder.glob("*.json"))) - 1)
        if forget or not self.index.exists():
            return
        try:
            stored = json.loads(self.index.read_bytes())
            if not (newer := stored["format"] > FORMAT):
                self.files = [Arrival(**file) for file in stored["files"]]
        except (ValueError, LookupError, TypeError):
            raise ValueError(
                f"{self.index} is damaged. Restore it, or mark the whole class with --forget."
            ) from None
        if newer:
            raise ValueError(f"{self.index} is in a newer format. Upgrade evalbook.")

    @property
    def lms(self) -> str:
        return next((file.lms for file in self.files if file.sender), "none")

    def copy(self, content: bytes) -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:24]}.ipynb"
        if not (self.folder / name).exists():
            write(self.folder / name, content)
        return name

    def add(self, files: list[Arrival]) -> list[tuple[str, str]]:
        """Take in one upload. Return the path of each earlier file that it removes, and why."""
        if 2 * len(files) < self._unkept:
            raise ValueError(
                "These results do not hold the earlier submissions, so most students would lose "
                "their scores. Mark the whole class once more first, or add --forget."
            )
        run = 1 + max((file.run for file in self.files), default=0)
        first_seen = {file.identity: file.run for file in self.files}
        kept, removed = [], []
        for file, reason in self._not_among(files):
            if reason:
                removed.append((file.path, reason))
            else:
                kept.append(file)
        self.files = kept + [replace(f, run=first_seen.get(f.identity, run)) for f in files]
        return removed

    def save(self) -> None:
        files = [asdict(file) for file in self.files]
        write(self.index, json.dumps({"format": FORMAT, "files": files}))
        in_use = {file.content for file in self.files}
        for copy in self.folder.glob("*.ipynb"):
            if copy.name not in in_use:
                copy.unlink()

    def _not_among(self, files: list[Arrival]) -> Iterator[tuple[Arrival, str]]:
        """Each earlier file that has not come again, and the reason if it no longer counts."""
        same = {file.identity for file in files}
        copies = {(file.content, file.path) for file in files}
        by_place = {(file.source, file.path): file for file in files}
        again = [f for f in self.files if f.identity in same or (f.content, f.path) in copies]
        # A folder that still has some of its files was edited. One that has none is a new batch.
        edited = {file.source for file in again} & {file.source for file in files}
        for file in self.files:
            new = by_place.get((file.source, file.path))
            is_new_version = new and (file.sender or file.typed_id in ("", new.typed_id))
            if file not in again and not is_new_version:
                gone = file.source in edited
                yield file, f"It is no longer in {file.source}, so it no longer counts." * gone
