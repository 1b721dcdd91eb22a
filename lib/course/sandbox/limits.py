"""What one submission, and one upload of submissions, may use."""

import math
import sys
from dataclasses import dataclass

MB = 2**20

NOTEBOOK_BYTES = 20 * MB
CODE_BYTES = 1 * MB
UPLOAD_BYTES = 2048 * MB
UPLOAD_FILES = 20_000

ANSWER_BYTES = 1 * MB
ALL_ANSWERS_BYTES = 16 * MB
OUTPUT_BYTES = 1 * MB
FOLDER_BYTES = 100 * MB
THREADS = 64
OPEN_FILES = 256


@dataclass(frozen=True)
class Limits:
    """The two limits that an instructor can change."""

    cell_seconds: float = 20
    memory_mb: int = 2048

    @property
    def notebook_seconds(self) -> float:
        return 6 * self.cell_seconds


def impose(limits: Limits, *, sandboxed: bool) -> None:
    """Limit this process for good. Only Linux enforces all of these."""
    if sys.platform == "linux":
        import resource

        caps = {
            resource.RLIMIT_AS: limits.memory_mb * MB,
            resource.RLIMIT_CPU: math.ceil(2 * limits.notebook_seconds),
            resource.RLIMIT_FSIZE: FOLDER_BYTES,
            resource.RLIMIT_NOFILE: OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        # Outside a sandbox, this limit would count all the other programs of the user.
        if sandboxed:
            caps[resource.RLIMIT_NPROC] = THREADS
        for kind, wanted in caps.items():
            ceiling = resource.getrlimit(kind)[1]
            value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
            resource.setrlimit(kind, (value, value))
