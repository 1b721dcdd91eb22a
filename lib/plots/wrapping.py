"""Break a figure's text into lines that fit a width. All lengths are in points."""

import re
from functools import cache

from matplotlib.cbook import is_math_text
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

WORD = re.compile(r"(?:\$[^$]*\$|\S)+")  # a formula is one word, even with spaces in it


def width_of(label: Text) -> float:
    """The width of the label's longest line."""
    lines = label.get_text().split("\n")
    return max(_width(line, label.get_fontproperties(), label.get_parse_math()) for line in lines)


def wrapped(label: Text, room: float) -> str:
    """The label's text in the fewest lines that fit, made about equally long."""
    if width_of(label) <= room:
        return label.get_text()
    words = WORD.findall(label.get_text())
    font, math = label.get_fontproperties(), label.get_parse_math()
    space = _width("x x", font, False) - _width("xx", font, False)
    widths = [_width(word, font, math) + space for word in words]

    def lines(limit: float) -> list[list[str]]:
        made: list[list[str]] = []
        used = 0.0
        for word, width in zip(words, widths, strict=True):
            if not made or used + width - space > limit:
                made.append([])
                used = 0
            made[-1].append(word)
            used += width
        return made

    fewest = len(lines(room))
    while room > max(widths) and len(lines(room - 4)) == fewest:
        room -= 4
    return "\n".join(map(" ".join, lines(room)))


def wrap(label: Text, room: float) -> None:
    label.set_text(wrapped(label, room))


@cache
def _measured(line: str, font: FontProperties, math: bool) -> float:
    return float(text_to_path.get_text_width_height_descent(line, font, math)[0])


def _width(line: str, font: FontProperties, parse_math: bool) -> float:
    # A font can be changed later, so the cache keeps its own copy.
    return _measured(line, font.copy(), parse_math and is_math_text(line)) if line else 0.0
