"""An assignment as a flat list of the parts that earn credit separately."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from lib.course.assignment import Assignment
from lib.course.sheets.model import Exercise, Part
from lib.course.sheets.posted import Posted


@dataclass(frozen=True)
class Question:
    """``letter`` is empty for the only part of an exercise."""

    exercise: Exercise
    part: Part
    letter: str

    @property
    def id(self) -> str:
        """As the files name it, such as "3.recall"."""
        return f"{self.exercise.number}.{self.part.name}"

    @property
    def label(self) -> str:
        """As the sheet names it, such as "3(b)"."""
        return f"{self.exercise.number}{self.letter and f'({self.letter})'}"

    @property
    def wording(self) -> str:
        """The question and its options, in Markdown."""
        options = [f"- `{name}`{text and ': '}{text}" for name, text in self.part.options.items()]
        return "\n".join([self.part.ask, "", *options])


def questions_of(
    assignment: Assignment, posted: Mapping[int, Posted] | None = None
) -> list[Question]:
    """With ``posted``, a part keeps its letter when one before it is deleted from the key."""
    questions = []
    for exercise in assignment.exercises:
        names = posted[exercise.number].parts if posted else [p.name for p in exercise.parts]
        letters = dict(zip(names, ascii_lowercase, strict=False)) if len(names) > 1 else {}
        questions += [Question(exercise, p, letters.get(p.name, "")) for p in exercise.parts]
    return questions


def left_out(questions: list[Question], posted: Mapping[int, Posted]) -> list[str]:
    """The labels of the posted exercises and parts that are not among ``questions``."""
    labels = []
    for number, exercise in posted.items():
        kept = {q.part.name for q in questions if q.exercise.number == number}
        lettered = zip(exercise.parts, ascii_lowercase, strict=False)
        gone = [f"{number}({letter})" for name, letter in lettered if name not in kept]
        labels += gone if kept else [f"{number}"]
    return labels


def named_by(names: Sequence[str], questions: list[Question]) -> list[Question]:
    """The questions that names such as "3", "3b", "3(b)" and "3.recall" stand for."""
    chosen = set()
    for name in names:
        plain = re.sub(r"[()]", "", name).lower()
        found = {
            q.id
            for q in questions
            if name == q.id or plain in (f"{q.exercise.number}", f"{q.exercise.number}{q.letter}")
        }
        if not found:
            labels = ", ".join(f"{q.exercise.number}{q.letter}" for q in questions)
            raise ValueError(f"There is no question {name!r}. The assignment has {labels}.")
        chosen |= found
    return [question for question in questions if question.id in chosen]
