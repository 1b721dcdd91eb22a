"""The record that a posted notebook leaves under a cell, from which it is marked.

Saved notebooks hold these, so a field may be added, with a default, but none may change.
"""

import hashlib
import html
import json
import re
from dataclasses import asdict, dataclass, field

from lib.course.checking.answers import ANSWER_BYTES, Reply, within_limits

_ATTRIBUTE = re.compile(r"data-evalbook='([^']*)'")
_STRING_OR_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#.*""")


@dataclass(frozen=True)
class Record:
    """``about`` is a question, such as "3.recall", or "3" for that exercise's data.

    ``cell`` is the hash of the cell that ran, and ``uses`` has those of the cells whose variables
    it used. ``data`` is the fingerprint of the exercise's data, or "" if the kernel had not drawn
    them. A function has its ``source``, and the fingerprint of the ``inputs`` that it was given.
    """

    about: str
    student_id: str
    cell: str
    data: str = ""
    reply: Reply = field(default_factory=dict)
    source: str = ""
    inputs: str = ""
    uses: list[str] = field(default_factory=list)
    former_ids: list[str] = field(default_factory=list)

    def output(self, line: str) -> dict[str, str]:
        """The line that the student sees, with the record in its HTML.

        JupyterLab, VS Code and Colab all save HTML as it is, since that is how tables are shown.
        """
        fields = {name: value for name, value in asdict(self).items() if value or name in _NEEDED}
        text = html.escape(json.dumps(fields), quote=False).replace("'", "&#39;")
        shown = f"<pre style='white-space: pre-wrap' data-evalbook='{text}'>"
        return {"text/plain": line, "text/html": f"{shown}{html.escape(line)}</pre>"}


_NEEDED = ("about", "student_id", "cell")


def record_in(output_html: str) -> Record | None:
    """The record in a saved output. One that is damaged counts as missing.

    >>> record = Record("1.x", "o'neil", "c0de", reply={"value": "<b>"})
    >>> record_in(record.output("Recorded 1: '<b>'")["text/html"]) == record
    True
    """
    found = _ATTRIBUTE.search(output_html[: 8 * ANSWER_BYTES])
    try:
        fields = json.loads(html.unescape(found[1])) if found else {}
        known = {name: fields[name] for name in Record.__dataclass_fields__ if name in fields}
        reply = within_limits(known.pop("reply", {}))
        record = Record(**known, reply=reply)
    except (ValueError, TypeError, RecursionError):
        return None
    lists = (record.uses, record.former_ids)
    if not all(isinstance(items, list) for items in lists):
        return None
    texts = [record.about, record.student_id, record.cell, record.data, record.source]
    texts += [record.inputs, *record.uses, *record.former_ids]
    return record if all(isinstance(text, str) for text in texts) else None


def bare_code(source: str) -> str:
    """Code without comments, empty lines and spaces at the ends of lines.

    >>> bare_code('x = "#1"  # my choice\\r\\n\\n')
    'x = "#1"'
    """
    lines = (_STRING_OR_COMMENT.sub(r"\1", line).rstrip() for line in source.splitlines())
    return "\n".join(filter(None, lines)).lstrip()


def cell_hash(source: str) -> str:
    return hashlib.sha256(bare_code(source).encode(errors="replace")).hexdigest()[:10]
