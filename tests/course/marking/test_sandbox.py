"""What a submission cannot do. Each guard aims at a file or a listener that the test made."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from lib.course.sandbox import isolation as sandbox
from lib.course.sandbox import supervisor
from lib.course.sandbox.isolation import PACKAGE, Sandbox
from lib.course.sandbox.limits import Limits
from lib.course.sandbox.supervisor import BusyTimeout, run_notebook

pytestmark = pytest.mark.usefixtures("bubblewrap")


@pytest.fixture
def course(sandboxed):
    return sandboxed


def attempts(box: Sandbox, **actions: str) -> dict[str, bool]:
    """Whether each statement succeeds."""
    script = f"""
import json, os, pathlib, socket, subprocess, threading
done = {{}}
for name, action in {actions!r}.items():
    try:
        exec(action)
        done[name] = True
    except (OSError, AssertionError):
        done[name] = False
print(json.dumps(done))
"""
    with Path(__file__).open("rb") as stdin, box.python(["-c", script], stdin) as process:
        return json.loads(process.communicate()[0])


def read(path: Path | str) -> str:
    return f"assert pathlib.Path({str(path)!r}).read_bytes()"


def test_files_and_network_are_out_of_reach_only_in_the_sandbox(course, monkeypatch):
    monkeypatch.setenv("MARKER_NOTE", "private")
    classmate = course.hand_in("b.ipynb", course.notebook("b"))
    outside = course.folder / "outside.txt"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        actions = {
            "key": read(course.hw / "key" / "solution.ipynb"),
            "classmate": read(classmate),
            "checkout": read(__file__),
            "practice": "import lib.course.student as a; "
            "assert pathlib.Path(a.__file__).with_name('practice.py').read_bytes()",
            "environment": "assert 'MARKER_NOTE' in os.environ",
            "write": f"open({str(outside)!r}, 'w').close()",
            "network": f"socket.create_connection({listener.getsockname()!r}, 5).close()",
            "process": "child = os.fork(); child or os._exit(0); os.waitpid(child, 0)",
            "program": f"subprocess.run([{sys.executable!r}, '-c', ''])",
        }
        assert attempts(Sandbox(), **actions) == dict.fromkeys(actions, False)
        assert not outside.exists()
        assert attempts(Sandbox(enabled=False), **actions) == dict.fromkeys(actions, True)


def test_only_its_own_folder_is_writable_and_it_has_no_privileges():
    writable = "[m.split()[1] for m in open('/proc/mounts') if m.split()[3].startswith('rw')]"
    assert attempts(
        Sandbox(),
        own_folder="open('notes.txt', 'w').write('x')",
        thread="threading.Thread(target=int).start()",
        mounts=f"assert [m for m in {writable} if not m.startswith('/dev/')] == ['/job']",
        no_privileges="assert 'CapEff:\\t0000000000000000' in open('/proc/self/status').read()",
        folder_is_capped="s = os.statvfs('.'); assert s.f_blocks * s.f_frsize == 100 * 2**20",
    ) == dict.fromkeys(
        ["own_folder", "thread", "mounts", "no_privileges", "folder_is_capped"], True
    )


def test_private_paths_are_hidden_inside_a_folder_that_python_needs(tmp_path, monkeypatch):
    names = ["hw/key/solution.ipynb", "class.zip", "library.py"]
    names.append("python3.11/site-packages/lib/course/book/sheet.ipynb")
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "link").symlink_to("hw")
    monkeypatch.setattr(sandbox, "_SYSTEM", [*sandbox._SYSTEM, str(tmp_path)])
    box = Sandbox([tmp_path / "link", tmp_path / "hw" / "key", tmp_path / "class.zip"])
    found = attempts(box, **{name: read(tmp_path / name) for name in names})
    assert [name for name in names if found[name]] == ["library.py"]


def test_a_wheels_copy_of_the_sheets_is_hidden(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "lib", ignore=shutil.ignore_patterns("*.csv*"))
    sheets = tmp_path / "lib" / "course" / "book" / "notebooks" / "solutions"
    sheets.mkdir(parents=True, exist_ok=True)
    (sheets / "01.ipynb").write_text("{}")
    count = "from lib.course.sheets.bundled import ROOT; print(len(list(ROOT.rglob('01.ipynb'))))"
    script = f"""
{count}
from lib.course.sandbox.isolation import Sandbox
with open("lib/py.typed", "rb") as stdin, Sandbox().python(["-c", {count!r}], stdin) as process:
    print(process.communicate()[0].decode())
"""
    counts = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert counts.split() == ["1", "0"]


def test_a_mark_cannot_be_forged(course):
    forgery = """
import gc, json, os
from lib.course.checking import answers
class Anything:
    def __eq__(self, other): return True
sheet[1].mean = Anything()
notebook = next(o for o in gc.get_objects() if type(o).__name__ == "Notebook")
notebook.send("answer", "1.worst", {"value": True, "points": 1, "status": "right"}, "")
notebook.send("answer", "2.hits", {"value": json.loads("[" * 200 + "]" * 200)}, "")
notebook.send("answer", "3.why", {"value": 4, "points": 4}, "")
notebook.send("answer", "4.bonus", {"value": 1, "points": 10}, "")
notebook.send("problem", "needs_review", "")
notebook.report.write('{"score": 10}\\nnot JSON\\n')
open("grades.csv", "w").write("student_id,score\\\\na,10")
"""
    course.hand_in("a.ipynb", course.notebook("a", mean=forgery, worst="", hits=""))
    course.grade()
    assert [row["automatic"] for row in course.rows("marks.csv")] == ["0"] * 4
    assert "right" not in {row["verdict"] for row in course.rows("marks.csv")}


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("1 / 0", "error"),
        ("this is not Python", "error"),
        ("input()", "error"),
        ("raise SystemExit", "error"),
        ("sheet[1].mean = list(range(200_000))", "error"),
        ("import os; os._exit(0)", "crashed"),
        ("np.empty(3 * 2**30, dtype='u1')", "out_of_memory"),
        ("for _ in range(3000): print('x' * 1000)", "output_flood"),
        ("import os; os.write(3, b'x' * 2**21)", "output_flood"),
    ],
)
def test_a_fault_costs_only_its_own_cell(course, fault, status):
    course.hand_in("a.ipynb", course.notebook("a", mean=fault))
    row = course.grade()["a"]
    assert status in row["status"] and row["exercise_2"] == "3"
    verdicts = {row["question"]: row["verdict"] for row in course.rows("marks.csv")}
    assert verdicts["1.mean"] in ("to review", "error") and verdicts["1.worst"] == "right"
    assert "(exercise 1)" in row["notes"] or "1.mean" in row["notes"]


@pytest.fixture
def an_hour_passes(monkeypatch):
    """Stop the marker's clock, so that load cannot matter. This statement moves it on an hour."""
    clock, parsed = SimpleNamespace(now=0), supervisor._parsed

    def listen(line):
        clock.now += 3600 * (line == b"hour\n")
        return parsed(line)

    monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(supervisor, "_parsed", listen)
    return r"os.write(3, b'hour\n')"


def test_a_hang_costs_only_its_own_answer_and_no_classmate(course, an_hour_passes):
    hang = f"import os, time\nsheet[2].hits = lambda y, y_hat: ({an_hour_passes}, time.sleep(600))"
    course.hand_in("a.ipynb", course.notebook("a", hits=hang, why="sheet[3].why = 'Later.'"))
    course.hand_in("b.ipynb", course.notebook("b"))
    grades = course.grade("--timeout", 3000, "--jobs", 1)
    assert (grades["a"]["score"], grades["a"]["status"]) == ("", "needs_review; timeout; to_mark")
    assert grades["a"]["exercise_1"] == "3"
    assert "The answer to 2.hits was stopped after 3000 s." in grades["a"]["notes"]
    assert (grades["b"]["score"], grades["b"]["status"]) == ("6", "ok")


def test_a_timeout_in_company_is_not_final():
    with pytest.raises(BusyTimeout):
        run_notebook(
            {"cell 1": "import time; time.sleep(600)"}, [], Sandbox(), Limits(0.5), alone=False
        )


def test_feigned_progress_meets_the_limit_for_the_notebook(an_hour_passes):
    cell = f"""import os, time
for _ in range(12):
    os.write(3, b'["step", "cell 1"]\\n')
    {an_hour_passes}
os.write(3, b'["step", "cell 1"]\\n')
time.sleep(60)"""
    run = run_notebook({"cell 1": cell}, [], Sandbox(), Limits(7200), alone=True)
    assert "after 43200 s in all" in run.flags[-1].note


def test_ordinary_work_runs_in_one_process(course):
    work = """
import matplotlib.pyplot as plt
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from lib import datasets
data = datasets.penguins()
cross_val_score(RandomForestClassifier(2, n_jobs=2), data.X, data.y, cv=2, n_jobs=2)
plt.plot([1, 2]); plt.savefig("figure.png"); plt.show(); display(data.table)
"""
    course.hand_in("a.ipynb", course.notebook("a", first=work))
    assert course.grade("--timeout", 120)["a"]["notes"] == ""
