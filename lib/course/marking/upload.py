"""The files in a folder tree or a zip. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from lib.course.sandbox.limits import MB, NOTEBOOK_BYTES, UPLOAD_BYTES, UPLOAD_FILES

ZIPS_DEEP = 2
_DAMAGED = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    path: str
    size: int
    modified: tuple[int, ...]
    open: Callable[[], IO[bytes]]
    why_not: str = "The file is not a notebook."

    def is_notebook(self) -> bool:
        """By its name or its content, since browsers and mail programs rename files."""
        if self.path.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json")):
            return True
        return b"{" in self.read(8) and b'"cell_type"' in self.read()

    def read(self, size: int = NOTEBOOK_BYTES) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(size)
        except _DAMAGED as error:
            raise OSError(f"it cannot be unpacked ({error})") from error


@contextmanager
def files_in(upload: Path, *, leave_out: list[Path]) -> Iterator[list[File]]:
    """List an upload, without the system's own hidden files and the folders in ``leave_out``."""
    if upload.is_dir():
        yield _unzipped(upload, _walk(upload, {path.resolve() for path in leave_out}))
        return
    if not upload.exists():
        raise ValueError(f"There is no folder, zip or notebook called {upload}.")
    if upload.stat().st_size > UPLOAD_BYTES:
        raise ValueError(f"{upload} is over the limit of {UPLOAD_BYTES // MB:,} MB.")
    if (alone := _file(upload.resolve(), upload.name)).is_notebook():
        yield [alone]
        return
    try:
        archive = zipfile.ZipFile(upload)
    except (*_DAMAGED, OSError):
        raise ValueError(
            f"{upload} is not a folder, a notebook or a complete zip. "
            "If it is a download, fetch it again."
        ) from None
    with archive:
        yield _unzipped(upload, _members(archive))


def _unzipped(upload: Path, found: Iterator[File]) -> list[File]:
    """The files, with the members of each zip in its place."""
    files = _within_limits(upload, found)
    for _ in range(ZIPS_DEEP):
        files = _within_limits(upload, (member for file in files for member in _inside(file)))
    return files


def _inside(file: File) -> list[File]:
    if not file.path.lower().endswith(".zip"):
        return [file]
    if file.size > NOTEBOOK_BYTES:
        why = f"The zip is over {NOTEBOOK_BYTES // MB} MB, so it was not opened."
        return [replace(file, why_not=why)]
    try:
        members = list(_members(zipfile.ZipFile(io.BytesIO(file.read()))))
    except (*_DAMAGED, OSError):
        return [replace(file, why_not="The zip is damaged.")]
    inside = [replace(member, path=f"{file.path}/{member.path}") for member in members]
    return inside or [replace(file, why_not="The zip is empty.")]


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
        *folders, name = PurePosixPath(path).parts or [""]
        if not (path.endswith("/") or any(map(_hidden, folders)) or _litter(name)):
            yield File(path, member.file_size, member.date_time, partial(_unpack, archive, member))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile puts no bound on what one read of the other methods expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is not compressed with deflate, the usual method")
    return archive.open(member)


def _walk(root: Path, leave_out: set[Path]) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, inside, names in os.walk(root, onerror=refuse):
        inside[:] = [
            name
            for name in inside
            if not _hidden(name) and Path(folder, name).resolve() not in leave_out
        ]
        links = [name for name in inside if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in [*names, *links] if not _litter(name)):
            yield _file(path, path.relative_to(root).as_posix())


def _file(path: Path, name: str) -> File:
    facts = path.lstat()
    modified = datetime.fromtimestamp(facts.st_mtime).timetuple()[:6]
    return File(name, facts.st_size, modified, partial(_open_plain, path))


def _open_plain(path: Path) -> IO[bytes]:
    # A link could point at the key, or at a classmate's work.
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a device, not a file")
    return path.open("rb")


def _hidden(folder: str) -> bool:
    return folder == "__MACOSX" or (folder.startswith(".") and folder not in (".", ".."))


def _litter(name: str) -> bool:
    return name.startswith("._") or name in (".DS_Store", "Thumbs.db", "desktop.ini")
