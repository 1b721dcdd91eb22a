"""CSV files that pass through a spreadsheet: read as re-saved, and written so text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?")
# A spreadsheet that expects another separator starts a new cell in the middle of ours.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r'(?=[ "]*[=+@-])'
_SIGNS = frozenset("=+@-")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls


@dataclass(frozen=True)
class Spreadsheet:
    """``rows`` are as wide as ``header``, and keep their spaces. ``numbers`` are their rows'."""

    path: Path
    separator: str
    header: list[str]
    rows: list[list[str]]
    numbers: list[int]

    def column(self, *names: str) -> int | None:
        """The position of the first of ``names`` that is a heading."""
        headings = [heading(cell) for cell in self.header]
        return next((headings.index(heading(n)) for n in names if heading(n) in headings), None)


@lru_cache(maxsize=1024)
def heading(text: str) -> str:
    """A heading without the differences that mean nothing.

    >>> heading(" Student_ID ")
    'student id'
    """
    return " ".join(re.sub("[_-]", " ", unicodedata.normalize("NFKC", text)).casefold().split())


def read_table(
    path: Path, *, encoding: str, option: str, is_header: Callable[[set[str]], bool], wanted: str
) -> Spreadsheet:
    """Read from the first row that ``is_header`` accepts, with the separator that reveals it."""
    content = path.read_bytes()
    if content.startswith(_WORKBOOKS):
        raise ValueError(
            f'{path} is a workbook or a zip, not CSV. Export or save it as "CSV UTF-8".'
        )
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise ValueError(
            f'{path} is not {encoding.removesuffix("-sig")} text. Save it as "CSV UTF-8", or name '
            f"its encoding: {option} cp1252 (Excel in Western Europe and the Americas), "
            f"{option} cp932 (Excel in Japan) or {option} utf-16."
        ) from None
    for separator in ",;\t|":
        rows = _parse(path, text, separator, spaced=True)
        for start, row in enumerate(rows):
            if is_header({heading(cell) for cell in row}):
                # Spaces belong to the cells, unless the headings have them after the separator too.
                exact = _parse(path, text, separator, spaced=False)
                return _table(path, separator, exact if row in exact[start:][:1] else rows, start)
    raise ValueError(
        f"{path}, read as {encoding.removesuffix('-sig')}, has no row of headings with {wanted}. "
        f"If it is in another encoding, name that with {option}."
    )


def _parse(path: Path, text: str, separator: str, *, spaced: bool) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=spaced))
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as CSV: {error}.") from None


def _table(path: Path, separator: str, rows: list[list[str]], start: int) -> Spreadsheet:
    header = [cell.strip() for cell in rows[start]]
    width = len(header)
    body = {n: row for n, row in enumerate(rows[start + 1 :], start + 2) if "".join(row).strip()}
    for n, row in body.items():
        if "".join(row[width:]).strip():
            raise ValueError(
                f"Row {n} of {path} has more cells than there are headings. "
                "A value that holds the separator needs double quotes around it."
            )
    padded = [row + [""] * (width - len(row)) for row in body.values()]
    used = [i for i in range(width) if header[i] or any(row[i].strip() for row in padded)]
    header, *cells = ([row[i] for i in used] for row in [header, *padded])
    return Spreadsheet(path, separator, header, cells, list(body))


def number(cell: str) -> float | None:
    """A mark written with a decimal point or a decimal comma. Marks have no thousands.

    >>> number(" 1,5"), number("two")
    (1.5, None)
    """
    plain = unicodedata.normalize("NFKC", cell).strip()
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def points(value: float | None) -> str:
    """A mark to two decimals at most, or nothing where there is none yet."""
    return "" if value is None else f"{round(value, 2):g}"


def as_text(cell: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text("a;=1+1"), as_text("-0.5")
    ("'=1+1", "a;'=1+1", '-0.5')
    """
    if _SIGNS.isdisjoint(cell) or cell.strip() == "-" or number(cell) is not None:
        return cell
    return re.sub(f"{_CELL_START}{_FORMULA}", r"\1'", cell)


def from_text(cell: str) -> str:
    """Undo ``as_text``."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell) if "'" in cell else cell


def csv_text(rows: Iterable[Sequence[str]], *, for_spreadsheet: bool = True) -> str:
    """An LMS would keep the apostrophes that a spreadsheet needs, so its file has none added."""
    if for_spreadsheet:
        rows = ([as_text(cell.replace("\0", "")) for cell in row] for row in rows)
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
