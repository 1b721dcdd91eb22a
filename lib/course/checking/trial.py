"""Try a sheet on many IDs, and report where it is unfair, uncheckable or easy to copy."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import shorten

from tqdm import tqdm

from lib.course.checking.answers import read_answer
from lib.course.checking.elsewhere import elsewhere
from lib.course.checking.judge import agree, judge
from lib.course.checking.solving import Expected, Solved, solve
from lib.course.sheets.files import data_files
from lib.course.sheets.model import NO_FLAW, Exercise, Worksheet
from lib.course.student import Sheet

# Shares of the IDs. Fewer than FEW cases are put down to chance, whatever their share.
MOST_COINCIDENCES = 0.1
MOST_COPIES = 0.5
FEW = 4
IDS_TO_JUDGE_VARIETY = 30


@dataclass
class Trial:
    """``problems`` must be mended, and ``notes`` are worth a look."""

    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    variants: dict[int, Counter[str | None]] = field(default_factory=dict)
    copied_share: float = 0


def try_sheet(worksheet: Worksheet, ids: int) -> Trial:
    """Solve the sheet for ``ids`` students, and for more if a variant has not come up."""
    with elsewhere(worksheet) as moved:
        trial = _try_sheet(moved, ids)
    for name in sorted(data_files(worksheet).keys() - data_files(worksheet, for_students=True)):
        trial.notes.append(f"only the solutions name {name}, so students will not get it")
    return trial


def _try_sheet(worksheet: Worksheet, ids: int) -> Trial:
    sheets = [Sheet(f"student{i}", salt="trial") for i in range(ids)]
    progress = tqdm(sheets, worksheet.name, leave=False, disable=None)
    runs = [solve(worksheet, sheet, fingerprints=False) for sheet in progress]
    trial = Trial()
    copied = available = 0.0
    for exercise in worksheet.exercises:
        solved = [run[exercise.number] for run in runs]
        solved += _missing_variants(worksheet, exercise, solved)
        _try_exercise(exercise, solved, trial)
        for part in exercise.parts:
            where = f"exercise {exercise.number}, {part.name}"
            cases = [case.expected[part.name] for case in solved]
            _try_part(where, cases, trial)
            if part.form != "function" and not part.by_hand:
                copied += part.points * _try_copying(where, cases, trial)
                available += part.points
    trial.copied_share = copied / available if available else 0
    return trial


def _missing_variants(
    worksheet: Worksheet, exercise: Exercise, solved: list[Solved]
) -> Iterator[Solved]:
    if exercise.study is None:
        return
    missing = {name for name, _ in exercise.study.variants} - {case.variant for case in solved}
    i = len(solved)
    while missing:
        sheet = Sheet(f"student{i}", salt="trial")
        if (name := exercise.study.for_student(sheet)[0]) in missing:
            missing.remove(name)
            yield solve(worksheet, sheet, only=exercise.number)[exercise.number]
        i += 1


def _try_exercise(exercise: Exercise, solved: list[Solved], trial: Trial) -> None:
    where = f"exercise {exercise.number}"
    for warning, count in Counter(w for case in solved for w in set(case.warnings)).items():
        trial.notes.append(f"{where}: {count} of {len(solved)} IDs see {warning}")
    if exercise.study:
        trial.variants[exercise.number] = Counter(case.variant for case in solved)
    if exercise.kind != "find the flaw":
        return
    variants = {case.variant for case in solved}
    if NO_FLAW not in variants or len(variants) < 2:
        trial.problems.append(f"{where}: it needs a study that varies, with a variant {NO_FLAW!r}")
    elif len({repr([e.value for e in c.expected.values() if e.part.options]) for c in solved}) < 2:
        trial.problems.append(f"{where}: no choice has an answer that varies with the flaw")


def _try_part(where: str, cases: list[Expected], trial: Trial) -> None:
    part = cases[0].part
    if any(judge(case, read_answer(..., case.calls)).status != "blank" for case in cases):
        trial.problems.append(f"{where}: a blank does not count as one")
    if part.by_hand:
        return
    if any(judge(c, read_answer(c.declared.value, c.calls)).status != "right" for c in cases):
        trial.problems.append(f"{where}: the right answer fails; does it draw random numbers?")
    if not all(agree(part, f.value, c.value) for c in cases for f in c.followed if not f.after):
        trial.problems.append(f"{where}: follows= does not lead from right answers to this one")
    elif cases[0].declared.follows and not any(f.after for c in cases for f in c.followed):
        trial.problems.append(f"{where}: follows= finds no declared mistake to follow from")
    for message in dict.fromkeys(m for case in cases for m in case.declared.mistakes):
        verdicts = [
            judge(c, {"value": c.mistakes[message]}) for c in cases if message in c.mistakes
        ]
        statuses = Counter(verdict.status for verdict in verdicts)
        named = sum(verdict.mistake == message for verdict in verdicts)
        about = f"{where}: the mistake {shorten(message, 50)!r}"
        if statuses["malformed"]:
            trial.problems.append(f"{about} does not have the form of an answer")
        elif not named and len(cases) >= IDS_TO_JUDGE_VARIETY:
            trial.problems.append(f"{about} is named for no ID")
        elif hidden := statuses["wrong"] - named:
            trial.notes.append(
                f"{about} looks like an earlier one for {hidden} of {len(cases)} IDs"
            )
        # An option that is a mistake in one variant is the answer in another.
        if (passes := statuses["right"]) and not part.options:
            often = passes >= FEW and passes > MOST_COINCIDENCES * len(cases)
            found = f"{about} passes as right for {passes} of {len(cases)} IDs"
            (trial.problems if often else trial.notes).append(found)


def _try_copying(where: str, cases: list[Expected], trial: Trial) -> float:
    """The share of the students for whom the previous student's answer is right."""
    part = cases[0].part
    pairs = zip(cases, cases[1:] + cases[:1], strict=True)
    share = sum(agree(part, theirs.value, mine.value) for theirs, mine in pairs) / len(cases)
    if len(cases) >= IDS_TO_JUDGE_VARIETY and share > MOST_COPIES:
        found = f"{where}: a classmate's answer is right for {share:.0%} of IDs"
        if not part.options:
            trial.problems.append(found)
        elif share > 0.75:
            trial.notes.append(found)
    return share
