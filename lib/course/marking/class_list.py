"""One row of the class's results: whose work it is, and what it has earned so far."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from lib.course.marking.automatic import Judged, Worked
from lib.course.marking.roster import Person, Roster
from lib.course.marking.statuses import LOST_ZEROS, Flag, Status
from lib.course.marking.submissions import Submission


@dataclass
class Student:
    """``parts``, and the ``marks`` and ``comments`` given by hand, are by question."""

    id: str
    name: str
    person: Person | None
    submission: Submission | None
    flags: list[Flag]
    parts: dict[str, Judged] = field(default_factory=dict)
    worked: dict[int, Worked] = field(default_factory=dict)
    marks: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    page: str = ""

    def points(self, question: str) -> float | None:
        return self.marks.get(question, self.parts[question].points)

    def total(self, exercise: int) -> float | None:
        """An exercise's points, or None while any part of it waits for a person."""
        earned = [self.points(q) for q in self.parts if q.startswith(f"{exercise}.")]
        return None if not earned or None in earned else sum(filter(None, earned))

    @property
    def waiting(self) -> list[str]:
        return [question for question in self.parts if self.points(question) is None]

    @property
    def score(self) -> float | None:
        """The points so far. None, and never zero, where the marker could not judge the work."""
        if not self.parts or any(self.parts[q].verdict != "by hand" for q in self.waiting):
            return None
        return sum(self.points(question) or 0 for question in self.parts)


def identify(submissions: list[Submission], roster: Roster | None) -> list[Student]:
    """A student for each submission, in order, then those of the roster who sent nothing."""
    students = [_owner(submission, roster) for submission in submissions]

    claims = Counter(student.person or student.id for student in students)
    typed = Counter(submission.typed_id for submission in submissions)
    for student, submission in zip(students, submissions, strict=True):
        if not submission.sender:
            shared = student.id and claims[student.person or student.id] > 1
        else:
            # With a roster, the sender who typed the wrong ID is known, and only they are flagged.
            checked = roster and student.person and roster.can_check(submission.typed_id)
            shared = not checked and submission.typed_id and typed[submission.typed_id] > 1
        if shared:
            student.flags.append(Flag(Status.DUPLICATE_ID, "Another notebook has the same ID."))

    for person in roster.people if roster else []:
        if person not in claims:
            flag = Flag(Status.MISSING, "No submission was found.")
            students.append(Student(person.id, person.name, person, None, [flag]))
    return students


def scores_by_person(students: list[Student]) -> dict[Person, float]:
    """What the LMS says a person sent counts. Among typed claims to one ID, the best does."""
    senders = {s.person for s in students if s.submission and s.submission.sender}
    claims: defaultdict[Person, list[float | None]] = defaultdict(list)
    for student in students:
        person, sent = student.person, student.submission
        if person and sent and (sent.sender or person not in senders):
            claims[person].append(student.score)
    # A claim with no score yet could be the best one.
    return {p: max(s or 0 for s in scores) for p, scores in claims.items() if None not in scores}


def _owner(submission: Submission, roster: Roster | None) -> Student:
    sender, typed, flags = submission.sender, submission.typed_id, list(submission.flags)
    person = None
    if roster:
        person = roster.who_sent(sender) if sender else roster.with_id(typed)

    if sender and sender.late:
        flags.append(Flag(Status.LATE, "Canvas calls this submission late."))
    if submission.work and not typed:
        flags.append(Flag(Status.MISSING_ID, "STUDENT_ID is not filled in."))
    if roster and sender and not person:
        note = "The sender is not on the roster, or has the same name as someone else on it."
        flags.append(Flag(Status.UNKNOWN_STUDENT, note))
    elif roster and typed and not person:
        flags.append(Flag(Status.UNKNOWN_STUDENT, "STUDENT_ID is not on the roster."))
    elif roster and person and typed and typed not in person.ids and roster.can_check(typed):
        flags.append(_mismatch(typed, person))

    if person:
        return Student(person.id, person.name, person, submission, flags)
    if sender:
        return Student(sender.number, sender.name, None, submission, flags)
    return Student(typed, "", None, submission, flags)


def _mismatch(typed: str, person: Person) -> Flag:
    listed = person.but_for_zeros(typed)
    if listed is None:
        return Flag(Status.ID_MISMATCH, "STUDENT_ID is not the sender's own.")
    note = f"The roster has STUDENT_ID as {listed}, with other leading zeros."
    return Flag(Status.LEADING_ZEROS, note, private=LOST_ZEROS if len(listed) < len(typed) else "")
