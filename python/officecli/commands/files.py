"""Run a command on a file: lock, open, execute, save. When it answers, the edit is on disk."""

from __future__ import annotations

from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.commands.execute import execute
from officecli.commands.formats import load_document
from officecli.commands.verbs import Command, verb
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.opc import disk
from officecli.opc.source import FileSource


def open_document(path: str, context: Context) -> Document:
    """`path` has been through `Context.resolve`."""
    disk.clear_leftovers(path)
    return load_document(FileSource(path), context, path)


def save_document(document: Document, path: str) -> None:
    """Every write of a document passes through here. The caller holds the lock on `path`."""
    disk.save(document.package, path)
    document.path = path


class Documents:
    """Recent documents, kept parsed. Only a cache: each use checks it against the disk."""

    def __init__(self, capacity: int = 4) -> None:
        self._capacity = capacity
        self._idle: dict[str, Document] = {}
        self._lock = allocate_lock()

    @contextmanager
    def use(self, path: str, context: Context) -> Iterator[Document]:
        with self._lock:
            document = self._idle.pop(path, None)
        if document is None or not _is_current(document):
            document = open_document(path, context)
        document.context = context
        try:
            yield document
        finally:
            document.package.source.release()
        if not document.package.dirty and document.path == path:
            with self._lock:
                self._idle[path] = document
                while len(self._idle) > self._capacity:
                    del self._idle[next(iter(self._idle))]


def _is_current(document: Document) -> bool:
    source = document.package.source
    return isinstance(source, FileSource) and source.is_current()


def run(command: Command, context: Context, documents: Documents) -> Reply:
    chosen = verb(command.command)
    try:
        if chosen.access == "none":
            return chosen.handler(context, command)  # type: ignore[no-any-return]
        if not command.file:
            raise OfficeError("invalid_argument", f"{chosen.name} needs a file.")
        editing = chosen.access == "edit"
        path = (context.resolve_output if editing else context.resolve)(command.file)
        with (
            disk.locked(path) if editing else nullcontext(),
            documents.use(path, context) as document,
        ):
            reply = execute(document, command)
            if editing and document.package.dirty:
                save_document(document, path)
            return reply
    except OfficeError as error:
        return Reply.failed(error)
