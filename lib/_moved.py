"""Keep each released path of a module working, for the programs that import it."""

import sys
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

HELPERS = {
    "metrics": ["classes", "lists", "measures", "ties", "undefined"],
    "splits": ["dealing", "sequence"],
    "validation": ["inputs", "results", "scoring", "tables"],
    "generalization": ["refits", "simulation"],
    "inference": ["levels", "resampling", "results"],
}
COURSE = {
    "sheets": ["model", "parts", "reader", "wording", "writer"],
    "checking": ["answers", "forms", "judge", "solving", "trial"],
}
MOVED = {
    **{f"lib.{part}.{m}": f"lib.{part}._{m}" for part, modules in HELPERS.items() for m in modules},
    **{f"lib.course.{m}": f"lib.course.{part}.{m}" for part, ms in COURSE.items() for m in ms},
    "lib.course.sources": "lib.course.sheets.bundled",
    "lib.course.variants": "lib.course.sheets.studies",
    "lib.course.marking.gradebooks": "lib.course.marking.roster_columns",
    "lib.course.marking.grades": "lib.course.marking.reports.summary",
    "lib.course.marking.hand_marks": "lib.course.marking.by_hand.marks",
    "lib.course.marking.pages": "lib.course.marking.reports.pages",
    "lib.course.marking.summary": "lib.course.marking.reports.summary",
    "lib.course.marking.inside": "lib.course.sandbox.inside",
    "lib.course.marking.limits": "lib.course.sandbox.limits",
    "lib.course.marking.students": "lib.course.marking.class_list",
    "lib.course.submitted": "lib.course.marking.work",
    "lib.course.marking.sandbox": "lib.course.sandbox.isolation",
    "lib.course.marking.supervisor": "lib.course.sandbox.supervisor",
    "lib.course.marking.syscalls": "lib.course.sandbox.syscalls",
    "lib.generalization.display": "lib.generalization._simulation",
    "lib.inference.disagreements": "lib.inference.mcnemar_test",
    "lib.inference.folds": "lib.inference.corrected_t",
    "lib.inference.multiple": "lib.inference.holm_correction",
    "lib.inference.proportions": "lib.inference.wilson",
    "lib.splits.schemes": "lib.splits",
    "lib.validation.procedures": "lib.validation",
}


class FormerPaths(Loader):
    """Python asks this for a module that it has not found."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
