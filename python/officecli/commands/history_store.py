"""Undo history: for each saved edit, the parts that it replaced, in the user's cache folder."""

from __future__ import annotations

import os
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import msgspec

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.base.folders import cache_folder
from officecli.opc import revisions
from officecli.opc.source import Source
from officecli.opc.zip_reader import Entry

FORMAT_VERSION = 1
MOST_STEPS, MOST_BYTES_A_FILE, MOST_BYTES = 100, 500 << 20, 2 << 30
MOST_SECONDS, MOST_FILES = 30 * 24 * 3600, 2000
_SWEEP_SECONDS, _SWEEP_BYTES = 600, 50 << 20


class Step(msgspec.Struct):
    command: str
    time: int
    before: str
    after: str
    """Fingerprints of the document's content."""
    file: str
    """Holds the side of this step that the document is not on."""
    size: int


class Index(msgspec.Struct):
    version: int = FORMAT_VERSION
    steps: list[Step] = []
    done: int = 0
    """How many steps are applied; the rest can be redone."""


def history_root(context: Context) -> str:
    return os.path.join(cache_folder(context), "history")


def folder_of(context: Context, path: str) -> str:
    from hashlib import blake2b

    name = blake2b(os.fsencode(os.path.normcase(path)), digest_size=16).hexdigest()
    return os.path.join(history_root(context), name)


class History:
    """The history of one file. Whoever changes it holds that file's lock."""

    def __init__(self, context: Context, path: str) -> None:
        self.folder = folder_of(context, path)
        self._index_file = os.path.join(self.folder, "index.json")
        self.index = self._read_index()

    def _read_index(self) -> Index:
        try:
            with open(self._index_file, "rb") as file:
                stored = msgspec.json.decode(file.read())
            if stored["version"] > FORMAT_VERSION:
                message = "This file's history was written by a newer officecli."
                raise OfficeError("unsupported_type", message, "Upgrade, or run history --clear.")
            return msgspec.convert(stored, Index)
        except (OSError, msgspec.MsgspecError, LookupError, TypeError):
            return Index()

    @property
    def expected(self) -> str | None:
        """The fingerprint that the document has if nobody else has changed it."""
        steps, done = self.index.steps, self.index.done
        return steps[done - 1].after if done else steps[0].before if steps else None

    def keep(self, source: Source, entries: list[Entry], names: Container[str]) -> tuple[str, int]:
        """Store some entries of the document as it is now; returns the file's name and size."""
        for folder in (os.path.dirname(self.folder), self.folder):
            os.makedirs(folder, 0o700, exist_ok=True)
        name = f"{os.urandom(6).hex()}.zip"
        with _private_file(os.path.join(self.folder, name)) as file:
            revisions.keep(file, source, entries, names)
            return name, file.tell()

    def add(self, step: Step) -> None:
        index = self.index
        index.steps = index.steps[: index.done] if self.expected == step.before else []
        index.steps = [*index.steps, step][-MOST_STEPS:]
        while len(index.steps) > 1 and (
            index.steps[0].time < step.time - MOST_SECONDS
            or sum(kept.size for kept in index.steps) > MOST_BYTES_A_FILE
        ):
            del index.steps[0]
        index.done = len(index.steps)
        self.write()
        _sweep(os.path.dirname(self.folder), urgent=step.size > _SWEEP_BYTES)

    def write(self) -> None:
        """Store the index, and delete the files that it does not name."""
        with _private_file(self._index_file + ".new") as file:
            file.write(msgspec.json.encode(self.index))
        os.replace(self._index_file + ".new", self._index_file)
        self.drop_unused()

    def drop_unused(self) -> None:
        wanted = {"index.json", *(step.file for step in self.index.steps)}
        with suppress(OSError):
            for name in set(os.listdir(self.folder)) - wanted:
                os.unlink(os.path.join(self.folder, name))


@contextmanager
def _private_file(path: str) -> Iterator[BinaryIO]:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file


def erase(folder: str) -> None:
    import shutil

    with suppress(FileNotFoundError):
        shutil.rmtree(folder)


def _sweep(root: str, urgent: bool) -> None:
    """Hold all histories together to their age and size, the least recently used going first."""
    marker, now = os.path.join(root, "swept"), time.time()
    with suppress(OSError):
        if not urgent and os.stat(marker).st_mtime > now - _SWEEP_SECONDS:
            return
    with _private_file(marker):
        pass
    total = 0
    with suppress(OSError):  # another process may be sweeping too
        used = [(entry.stat().st_mtime, entry.path) for entry in os.scandir(root) if entry.is_dir()]
        for count, (when, folder) in enumerate(sorted(used, reverse=True), 1):
            total += sum(entry.stat().st_size for entry in os.scandir(folder))
            if when < now - MOST_SECONDS or total > MOST_BYTES or count > MOST_FILES:
                erase(folder)
