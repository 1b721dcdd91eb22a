"""Each answer under "Things to try" quotes only numbers that its explorer shows."""

import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

CHAPTERS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
ANSWER = re.compile(r"<details><summary>Answer</summary>(.+?)</details>", re.DOTALL)


def lists_to_try():
    """Each list, with the module and the name of the explorer above it.

    An explorer that a chapter makes from its own results is checked there, by ``text_says``.
    """
    for path in CHAPTERS:
        cells = nbformat.read(path, 4).cells
        for cell in cells:
            if "<Explorer: " in str(cell.get("outputs")):
                name = cell.source
            elif "Things to try:" in cell.source and name.isidentifier():
                imports = "\n".join(c.source for c in cells if c.cell_type == "code")
                module = re.search(rf"from (lib\.explorers\.\w+) import .*\b{name}\b", imports)[1]
                yield pytest.param(module, name, cell, id=f"{path.stem}-{name}")


def numbers(text):
    """The numbers as they are written, apart from those in math, links and chapter names."""
    prose = re.sub(r"\$[^$]+\$|\]\([^)]+\)|[Cc]hapter \d+", "", text).replace("−", "-")
    return set(re.findall(r"(?<![\w.@-])-?\d+(?:[.,]\d+)*%?(?!-[A-Za-z]|\w)", prose))


def shown(frames, settings):
    """The explorer's sentence at these settings, and the texts of its controls."""
    assert settings.keys() <= frames.controls.keys()
    position = tuple(
        control._position(settings[name]) if name in settings else control.start
        for name, control in frames.controls.items()
    )
    texts = [c.texts[index] for c, index in zip(frames.controls.values(), position, strict=True)]
    return frames.at(position).reading, " ".join(texts)


def test_numbers_are_read_as_written():
    text = "From −0.5 to 1,000, 5-fold F1 is 0.25, or 25%, as $1/4$ in [chapter 2](02_a.ipynb)."
    assert numbers(text) == {"-0.5", "1,000", "0.25", "25%"}


@pytest.mark.parametrize(("module", "name", "cell"), list(lists_to_try()))
def test_each_item_has_an_answer_that_the_explorer_bears_out(module, name, cell):
    frames = getattr(import_module(module), name).frames
    items = re.split(r"^\d\. ", cell.source, flags=re.MULTILINE)[1:]
    for item, positions in zip(items, cell.metadata.evalbook.positions, strict=True):
        [answer] = ANSWER.findall(item)
        readings, controls = zip(*(shown(frames, at) for at in positions), strict=True)
        assert numbers(answer) & numbers(" ".join(readings)), (answer, readings)
        assert numbers(answer) <= numbers(" ".join(readings + controls)), (answer, readings)
