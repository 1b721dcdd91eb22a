"""Hold an edited key to the notebook that was posted, whose numbers the students' answers carry."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from lib.course.sheets.model import Exercise, SheetError, Worksheet

_HEADING = re.compile(r"\s*## (?:(\d+)\. )?(.+)")
_ANSWER = re.compile(r"^sheet\[(\d+)\]\.(\w+) =", re.MULTILINE)


@dataclass(frozen=True)
class Posted:
    """An exercise as the class saw it."""

    title: str
    parts: list[str]


def read_posted(folder: Path, name: str) -> dict[int, Posted]:
    """The posted notebook's exercises by number. There are none if only the key was kept."""
    path = folder / "student" / f"{name}.ipynb"
    if not path.exists():
        return {}
    answers = dict.fromkeys(_ANSWER.findall("\n".join(_sources(path, "code"))))
    return {
        number: Posted(title, [part for n, part in answers if int(n) == number])
        for number, title in _headings(path)
        if any(int(n) == number for n, _ in answers)
    }


def numbered_as_posted(worksheet: Worksheet, folder: Path) -> Worksheet:
    """The key's exercises under their posted numbers, whichever were deleted or moved since."""
    key, posted = folder / "key" / "solution.ipynb", read_posted(folder, worksheet.name)
    numbered: dict[int, Exercise] = {}
    for exercise, (headed, _) in zip(worksheet.exercises, _headings(key), strict=True):
        namesakes = [n for n in posted if posted[n].title == exercise.title]
        number = namesakes[0] if len(namesakes) == 1 else headed or exercise.number
        if any(other.number == number for other in numbered.values()):
            raise SheetError(f"{key} has two exercises numbered {number}. Number them as posted.")
        asked = posted[number].parts if number in posted else []
        if posted and (new := [part.name for part in exercise.parts if part.name not in asked]):
            raise SheetError(
                f"{key} expects sheet[{number}].{new[0]}, which the notebook in "
                f"{folder / 'student'} does not ask for. Keep the posted numbers and names."
            )
        numbered[exercise.number] = replace(exercise, number=number)
    sections = [
        replace(section, exercises=[numbered[e.number] for e in section.exercises])
        for section in worksheet.sections
    ]
    return replace(worksheet, sections=sections)


def _headings(path: Path) -> list[tuple[int, str]]:
    """Each exercise's number, or 0 if it has none, and its title."""
    found = filter(None, map(_HEADING.match, _sources(path, "markdown")))
    return [(int(heading[1] or 0), heading[2].strip()) for heading in found]


def _sources(path: Path, kind: str) -> list[str]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]
    except (ValueError, LookupError, TypeError):
        raise SheetError(f"{path} is not a Jupyter notebook. Restore it from a copy.") from None
