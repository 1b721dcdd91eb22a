"""An assignment as a flat list of the parts that earn credit separately."""

from dataclasses import dataclass

from lib.course.assignment import Assignment
from lib.course.sheets.model import Exercise, Part


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    part: Part

    @property
    def id(self) -> str:
        return f"{self.exercise.number}.{self.part.name}"


def questions_of(assignment: Assignment) -> list[Question]:
    return [Question(each, part) for each in assignment.exercises for part in each.parts]
