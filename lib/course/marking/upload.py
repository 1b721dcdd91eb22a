"""The files in a folder tree or a zip. Nothing is unpacked to disk, and no link is followed."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from lib.course.sandbox.limits import MB, NOTEBOOK_BYTES, UPLOAD_BYTES, UPLOAD_FILES


@dataclass(frozen=True)
class File:
    path: str
    size: int
    modified: tuple[int, ...]
    open: Callable[[], IO[bytes]]

    @property
    def is_notebook(self) -> bool:
        # Browsers and mail programs add these endings to a notebook.
        return self.path.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(NOTEBOOK_BYTES)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise OSError(f"it cannot be unpacked ({error})") from error


@contextmanager
def files_in(upload: Path, *, leave_out: list[Path]) -> Iterator[list[File]]:
    """List an upload, without hidden files and the folders in ``leave_out``."""
    if upload.is_dir():
        yield _within_limits(upload, _walk(upload, {path.resolve() for path in leave_out}))
        return
    if not upload.exists():
        raise ValueError(f"There is no folder or zip called {upload}.")
    if upload.stat().st_size > UPLOAD_BYTES:
        raise ValueError(f"{upload} is over the limit of {UPLOAD_BYTES // MB:,} MB.")
    try:
        archive = zipfile.ZipFile(upload)
    except zipfile.BadZipFile:
        raise ValueError(
            f"{upload} is not a folder or a complete zip. If it is a download, fetch it again; "
            "if it is one notebook, put it in a folder."
        ) from None
    with archive:
        yield _within_limits(upload, _members(archive))


def _within_limits(upload: Path, found: Iterator[File]) -> list[File]:
    files = list(islice(found, UPLOAD_FILES + 1))
    if len(files) > UPLOAD_FILES:
        raise ValueError(f"{upload} holds more than the limit of {UPLOAD_FILES:,} files.")
    if sum(file.size for file in files) > UPLOAD_BYTES:
        largest = max(files, key=lambda file: file.size)
        raise ValueError(
            f"The files in {upload} come to more than the limit of {UPLOAD_BYTES // MB:,} MB. "
            f"The largest is {largest.path!r}, at {largest.size // MB:,} MB."
        )
    return sorted(files, key=lambda file: file.path)


def _members(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        path = member.filename.replace("\\", "/")
        if not path.endswith("/") and not any(map(_hidden, PurePosixPath(path).parts)):
            yield File(path, member.file_size, member.date_time, partial(_unpack, archive, member))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile puts no bound on what one read of the other methods expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is not compressed with deflate, the usual method")
    return archive.open(member)


def _walk(root: Path, leave_out: set[Path]) -> Iterator[File]:
    for folder, inside, names in os.walk(root):
        inside[:] = [
            name
            for name in inside
            if not _hidden(name) and Path(folder, name).resolve() not in leave_out
        ]
        for path in (Path(folder, name) for name in names if not _hidden(name)):
            facts = path.lstat()
            modified = datetime.fromtimestamp(facts.st_mtime).timetuple()[:6]
            name = path.relative_to(root).as_posix()
            yield File(name, facts.st_size, modified, partial(_open_plain, path))


def _open_plain(path: Path) -> IO[bytes]:
    # A link could point at the key, or at a classmate's work.
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a device, not a file")
    return path.open("rb")


def _hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))
