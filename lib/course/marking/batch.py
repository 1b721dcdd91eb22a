"""Mark many notebooks on all cores, storing each result as soon as it is known."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict

from tqdm import tqdm

from lib.course.assignment import Assignment
from lib.course.marking.automatic import Marked, mark
from lib.course.marking.store import Store, digest
from lib.course.marking.submissions import Work
from lib.course.sandbox.isolation import Sandbox
from lib.course.sandbox.limits import Limits
from lib.course.sandbox.supervisor import BusyTimeout


def mark_all(
    works: Sequence[Work | None],
    assignment: Assignment,
    store: Store,
    sandbox: Sandbox,
    limits: Limits,
    jobs: int,
) -> list[Marked | None]:
    conditions = (assignment.digest, sandbox.enabled)
    keys = [digest(asdict(work), conditions) if work else "" for work in works]
    distinct = {key: work for key, work in zip(keys, works, strict=True) if work}
    stored = {key: Marked.from_record(record) for key in distinct if (record := store.load(key))}
    done = {key: marked for key, marked in stored.items() if marked.stands_under(limits)}
    waiting = [key for key in distinct if key not in done]
    if waiting:
        assignment.solve("trial")  # A key that was broken by an edit is reported once, at once.

    def mark_and_store(key: str, alone: bool) -> bool:
        try:
            done[key] = mark(distinct[key], assignment, sandbox, limits, alone=alone)
        except BusyTimeout:
            return False
        store.save(key, asdict(done[key]))
        return True

    # Threads are enough, since each one waits for a sandbox that has a process of its own.
    pool = ThreadPoolExecutor(jobs)
    alone = min(jobs, len(waiting)) == 1
    with tqdm(total=len(distinct), initial=len(done), desc="Marking", unit="notebook") as bar:
        try:
            for future in as_completed(pool.submit(mark_and_store, k, alone) for k in waiting):
                bar.update(future.result())
        finally:
            pool.shutdown(cancel_futures=True)
        for key in waiting:
            if key not in done:
                bar.set_description("Retrying a timeout alone")
                bar.update(mark_and_store(key, alone=True))
    return [done.get(key) for key in keys]
