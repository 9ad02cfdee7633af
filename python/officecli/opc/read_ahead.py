"""Inflate a large file's dominant part on another core, while a new process imports its code."""

from __future__ import annotations

from _thread import LockType, allocate_lock, start_new_thread
from contextlib import suppress

from officecli.opc.source import FileSource, Identity, Source
from officecli.opc.zip_reader import Entry, inflate, read_directory

_SIZES = range(4 << 20, 128 << 20)  # worth a thread, and cheap to waste if the guess is wrong
_started: dict[tuple[Identity, int], tuple[LockType, list[bytes]]] = {}


def start(path: str) -> None:
    """Any fault is left for the command itself to meet and report."""
    with suppress(Exception), FileSource(path) as source:
        entries = read_directory(source)
        largest = max(entries, key=lambda entry: entry.size, default=None)
        if largest and largest.size in _SIZES and largest.name.endswith(".xml"):
            running, result = allocate_lock(), list[bytes]()
            running.acquire()
            start_new_thread(_work, (path, source.identity, largest, running, result))
            _started[source.identity, largest.offset] = running, result


def _work(
    path: str, identity: Identity, entry: Entry, running: LockType, result: list[bytes]
) -> None:
    try:
        with suppress(Exception), FileSource(path) as source:
            if source.identity == identity:
                result.append(inflate(source, entry))
    finally:
        running.release()


def inflated(source: Source, entry: Entry) -> bytes:
    """An entry's bytes: those read ahead, if they are of this very file."""
    if isinstance(source, FileSource) and (
        job := _started.pop((source.identity, entry.offset), None)
    ):
        with job[0]:
            if job[1]:
                return job[1].pop()
    return inflate(source, entry)
