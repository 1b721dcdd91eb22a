"""A seccomp filter that keeps a submission to one process.

Linux exempts root from its limit on processes, and applies a memory limit to each process
separately. Refusing new processes closes both gaps, for every user.
"""

import errno
import struct

# For each processor: its audit code, the number of clone, and the calls that are refused.
# Those start or steer another process, or hold memory that the address space does not count:
# fork, vfork, ptrace, process_vm_writev, unshare, memfd_create, shmget, semget, msgget and socket.
PROCESSORS = {
    "x86_64": (0xC000003E, 56, (57, 58, 101, 311, 272, 319, 29, 64, 68, 41)),
    "aarch64": (0xC00000B7, 220, (117, 271, 97, 279, 194, 190, 186, 198)),
}
# io_uring_setup, clone3 and memfd_secret have one number everywhere. Told that clone3 does not
# exist, the C library starts threads with clone, whose flags a filter can see.
_ABSENT = (425, 435, 447)
_X32_CALLS = 0x40000000
_CLONE_THREAD = 0x10000

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_BITS, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_CALL, _PROCESSOR, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000


def one_process_filter(processor: str) -> bytes:
    """The filter in classic BPF: operation, steps skipped if true and if false, and a value."""
    audit_code, clone, refused = PROCESSORS[processor]
    allow = (_RETURN, 0, 0, _ALLOW)
    refuse = (_RETURN, 0, 0, _FAIL | errno.EPERM)
    absent = (_RETURN, 0, 0, _FAIL | errno.ENOSYS)

    steps = [(_LOAD, 0, 0, _PROCESSOR), (_IF_EQUAL, 1, 0, audit_code), absent]
    steps += [(_LOAD, 0, 0, _CALL), (_IF_AT_LEAST, 0, 1, _X32_CALLS), absent]
    for call in _ABSENT:
        steps += [(_IF_EQUAL, 0, 1, call), absent]
    for call in refused:
        steps += [(_IF_EQUAL, 0, 1, call), refuse]
    steps += [(_IF_EQUAL, 1, 0, clone), allow]
    steps += [(_LOAD, 0, 0, _FIRST_ARGUMENT), (_IF_BITS, 1, 0, _CLONE_THREAD), refuse, allow]
    return b"".join(struct.pack("=HBBI", *step) for step in steps)
