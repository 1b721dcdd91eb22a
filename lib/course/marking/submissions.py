"""From the files of an upload, and those of earlier runs, to one submission for each sender."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path

import nbformat
from nbformat.v4.rwbase import rejoin_lines

from lib.course.assignment import Assignment
from lib.course.marking.arrivals import Arrival, Arrivals
from lib.course.marking.lms import Sender, recognise
from lib.course.marking.questions import questions_of
from lib.course.marking.roster import Roster
from lib.course.marking.statuses import Flag, Status
from lib.course.marking.upload import File
from lib.course.marking.work import Work, quoted_in, read_work
from lib.course.sandbox.limits import CODE_BYTES, MB, NOTEBOOK_BYTES
from lib.course.sheets.model import code_of
from lib.course.sheets.posted import Posted
from lib.course.student import normal_id


@dataclass(frozen=True)
class Submission:
    """``work`` is None where the file cannot be marked, and ``flags`` then says why."""

    path: str
    sender: Sender | None
    work: Work | None
    flags: list[Flag] = field(default_factory=list)
    run: int = 0
    source: str = ""

    @property
    def typed_id(self) -> str:
        return normal_id(self.work.typed_id) if self.work else ""

    @property
    def owner(self) -> str:
        """Whose work this is, in a form that does not depend on a roster."""
        if self.sender:
            return f"{self.sender.lms} {self.sender.number}"
        return f"typed {self.typed_id}" if self.typed_id else f"file {self.path}"


class Inbox:
    """Every file ends up as a submission, or in ``skipped`` with the reason."""

    def __init__(
        self, assignment: Assignment, posted: dict[int, Posted], arrivals: Arrivals
    ) -> None:
        self.assignment, self.arrivals = assignment, arrivals
        self.questions = questions_of(assignment, posted)
        self.submissions: list[Submission] = []
        self._received: set[tuple[str, str]] = set()
        self.skipped: list[tuple[str, str]] = []
        self._parsed: dict[str, Work | Flag] = {}

    @property
    def kept(self) -> int:
        """How many submissions come from earlier runs."""
        return sum((s.source, s.path) not in self._received for s in self.submissions)

    def receive(self, files: list[File], upload: Path, lms: str | None) -> None:
        arrived = [self._arrival(file, str(upload.resolve())) for file in files]
        typed = {a.path: a.typed_id for a in arrived if a.status != Status.NO_NOTEBOOK}
        if not typed:
            raise ValueError(f"{upload} holds no notebook (.ipynb).")
        readable = (isinstance(self._parse(a), Work) for a in arrived)
        if any(earlier.typed_id for earlier in self.arrivals.files) and not any(readable):
            cause = self._read(next(a for a in arrived if a.path in typed)).flags[0].note
            raise ValueError(f"{upload} holds no notebook that can be marked. {cause}")
        lms = lms or recognise(typed, self.assignment.name, self.arrivals.lms)
        arrived = [replace(arrival, lms=lms) for arrival in arrived]
        wanted = [a for a in arrived if a.sender or a.path in typed]
        self.skipped += [(a.path, a.note) for a in arrived if not (a.sender or a.path in typed)]
        self.skipped += self.arrivals.add(wanted)
        self._received = {(arrival.source, arrival.path) for arrival in wanted}

    def choose(self, roster: Roster | None) -> list[Submission]:
        """Each sender's latest notebook, and each one with no sender that nothing replaces."""
        by_sender: defaultdict[tuple[str, str], list[Arrival]] = defaultdict(list)
        unsent = []
        for arrival in self.arrivals.files:
            if who := arrival.sender:
                by_sender[who.lms, who.number].append(arrival)
            else:
                unsent.append(self._read(arrival))
        self.submissions = [self._latest(sent) for sent in by_sender.values()]

        whose = _whose(roster)
        places: defaultdict[Hashable, list[int]] = defaultdict(list)
        for i, submission in enumerate(self.submissions):
            places[whose(submission)].append(i)
        for new in sorted(unsent, key=lambda submission: submission.run):
            same = places[whose(new)] if new.typed_id else []
            if len(same) == 1 and (one := self._newer(self.submissions[same[0]], new)):
                self.submissions[same[0]] = one
            else:
                same.append(len(self.submissions))
                self.submissions.append(new)
        return self.submissions

    def _latest(self, sent: list[Arrival]) -> Submission:
        def age(arrival: Arrival) -> tuple[int, int, list[int]]:
            return arrival.sender.upload if arrival.sender else 0, arrival.run, arrival.modified

        def is_sheet(arrival: Arrival) -> bool:
            found = self._parse(arrival)
            others = (Status.WRONG_NOTEBOOK, Status.NO_NOTEBOOK)
            return isinstance(found, Work) or found.status not in others

        # A scratch notebook sent along with the sheet must not take its place.
        latest = max(sent, key=lambda a: (is_sheet(a), a.status != Status.NO_NOTEBOOK, age(a)))
        submission = self._read(latest)
        for other in (arrival for arrival in sent if arrival is not latest):
            found = self._parse(other)
            cause = found.note if isinstance(found, Flag) else f"{latest.path} counts instead."
            self.skipped.append((other.path, cause))
        copies = [a for a in sent if is_sheet(a) and a.content != latest.content]
        if copies:
            note = (
                f"Of the {len(copies) + 1} copies of the sheet that were sent, the latest counts."
            )
            submission.flags.append(Flag(Status.RESUBMITTED, note))
        if any(age(a) == age(latest) or a.typed_id not in ("", latest.typed_id) for a in copies):
            note = "The copies have the same date, or different IDs."
            submission.flags.append(Flag(Status.REPLACED, note, f"Check {latest.path}."))
        return submission

    def _newer(self, old: Submission, new: Submission) -> Submission | None:
        """The one that counts of two with one ID, or None if they may be two people's work.

        ``new`` has no sender, so its ID may be a classmate's, mistyped.
        """
        same_author = bool(self._written(old) & self._written(new))
        if not old.sender and (
            old.run == new.run or (old.source == new.source and not same_author)
        ):
            return None
        if old.work == new.work:
            self.skipped.append((new.path, f"It is a copy of {old.path}."))
            return old
        counts, other = (old, new) if old.run > new.run else (new, old)
        self.skipped.append((other.path, f"{counts.path} has the same ID, and counts instead."))
        flags = [Flag(Status.RESUBMITTED, "Two notebooks have this ID, and the later one counts.")]
        if old.run == new.run or not same_author:
            private = f"Check that {counts.path} is this student's, and is to replace {other.path}."
            flags.append(Flag(Status.REPLACED, "It is not certain which should count.", private))
        held = [flag for flag in old.flags if flag.status == Status.REPLACED]
        flags = list(dict.fromkeys([*counts.flags, *held, *flags]))
        return replace(counts, sender=old.sender, flags=flags)

    def _written(self, submission: Submission) -> set[str]:
        entered = submission.work.entered if submission.work else {}
        asked = (q.id for q in self.questions if q.part.by_hand and q.id in entered)
        return {
            text
            for q in asked
            for text in [*(quoted_in(c, q) or c for c in entered[q].cells), *entered[q].nearby]
        }

    def _arrival(self, file: File, source: str) -> Arrival:
        arrival = Arrival(file.path, source, list(file.modified))
        try:
            if not file.is_notebook():
                return replace(arrival, status=Status.NO_NOTEBOOK, note=file.why_not)
            if file.size > NOTEBOOK_BYTES:
                note = f"The notebook is over the limit of {NOTEBOOK_BYTES // MB} MB."
                return replace(arrival, status=Status.TOO_LARGE, note=note)
            content = file.read()
        except OSError as error:
            return replace(
                arrival, status=Status.CORRUPT, note=f"The file cannot be read: {error}."
            )
        arrival = replace(arrival, content=self.arrivals.copy(content))
        return replace(arrival, typed_id=self._read(arrival).typed_id)

    def _read(self, arrival: Arrival) -> Submission:
        found = self._parse(arrival)
        work, flags = (found, []) if isinstance(found, Work) else (None, [found])
        return Submission(arrival.path, arrival.sender, work, flags, arrival.run, arrival.source)

    def _parse(self, arrival: Arrival) -> Work | Flag:
        if not arrival.content:
            return Flag(Status(arrival.status), arrival.note)
        if arrival.content not in self._parsed:
            self._parsed[arrival.content] = self._work_in(self.arrivals.folder / arrival.content)
        return self._parsed[arrival.content]

    def _work_in(self, path: Path) -> Work | Flag:
        try:
            # Jupyter opens many notebooks that break its schema, so none is validated here.
            notebook = rejoin_lines(nbformat.from_dict(json.loads(path.read_bytes())))
            code = "\n".join(code_of(notebook.cells))
            if len(code) > CODE_BYTES:
                note = f"The notebook's code is over the limit of {CODE_BYTES // MB} MB."
                return Flag(Status.TOO_LARGE, note)
            if self.assignment.salt not in code:
                note = "The notebook lacks the first code cell of this assignment."
                return Flag(Status.WRONG_NOTEBOOK, note)
            return read_work(notebook, {question.label: question.id for question in self.questions})
        except FileNotFoundError:
            return Flag(Status.CORRUPT, "The copy that was kept of this file is gone.")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return Flag(Status.CORRUPT, "The file is cut short, or is not a notebook.")


def _whose(roster: Roster | None) -> Callable[[Submission], Hashable]:
    def whose(submission: Submission) -> Hashable:
        typed, who = submission.typed_id, submission.sender
        if not (roster and roster.can_check(typed)):
            return typed
        return (roster.who_sent(who) if who else roster.with_id(typed)) or typed

    return whose
