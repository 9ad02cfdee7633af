"""Where a package's bytes come from: memory, or a file that must not change under us."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from typing import BinaryIO

from officecli.base.errors import OfficeError, from_os_error

Identity = tuple[int, int, int, int, int]
_PIECE = 1 << 20


def identity_of(status: os.stat_result) -> Identity:
    changed = 0 if os.name == "nt" else status.st_ctime_ns  # there, stat and fstat disagree on it
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, changed


def changed_on_disk(path: str) -> OfficeError:
    return OfficeError(
        "file_changed",
        f"Another program changed {path} after it was opened; its version was kept.",
        "Open the file again and repeat the edit.",
    )


class Source:
    """Bytes in memory."""

    password: str | None = None

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.size = len(data)

    def read(self, offset: int, size: int) -> bytes:
        return self._data[offset : offset + size]

    def copy(self, start: int, end: int, out: BinaryIO) -> None:
        """Append a run of bytes to `out`."""
        for at in range(start, end, _PIECE):
            out.write(self.read(at, min(_PIECE, end - at)))

    def is_current(self) -> bool:
        """Whether these are the bytes of a file that has not changed since."""
        return False

    def release(self) -> None:
        """Let go of the disk, so that the file can be renamed or opened in Office."""


class FileSource(Source):
    """A file, opened again on demand for as long as it is the same file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._file: BinaryIO | None = None
        self._data = b""
        try:
            status = os.stat(path)
        except OSError as fault:
            raise from_os_error(fault, "open", path) from None
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise OfficeError("io_error", f"Cannot open {path}: it is {what}.")
        self.identity = identity_of(status)
        self.size = status.st_size

    def __enter__(self) -> FileSource:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def is_current(self) -> bool:
        try:
            return identity_of(os.stat(self.path)) == self.identity
        except OSError:
            return False

    def pin(self) -> None:
        """Read from memory from now on, whatever becomes of the file."""
        self._data = self.read(0, self.size)
        self.release()

    def read(self, offset: int, size: int) -> bytes:
        if self._data:
            return super().read(offset, size)
        try:
            if self._file is None:
                self._file = open(self.path, "rb")  # noqa: SIM115
            self._file.seek(offset)
            data = self._file.read(size)
            # A rename over the path changes ctime but not what this handle reads.
            if identity_of(os.fstat(self._file.fileno()))[:4] != self.identity[:4]:
                raise changed_on_disk(self.path)
        except OSError as fault:
            raise from_os_error(fault, "read", self.path) from None
        return data

    def copy(self, start: int, end: int, out: BinaryIO) -> None:
        """The kernel copies a long run faster. `read` takes the rest, and notices any change."""
        if sys.platform == "linux" and end - start > _PIECE and not self._data:
            self.read(start, 0)
            assert self._file
            with suppress(OSError, AttributeError):  # memory, or a system that cannot
                out.flush()
                start += os.copy_file_range(
                    self._file.fileno(), out.fileno(), end - start - 1, start
                )
                out.seek(0, os.SEEK_END)
        super().copy(start, end, out)

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
