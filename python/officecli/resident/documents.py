"""The resident's documents, with edits held back where OFFICECLI_RESIDENT_FLUSH asks for it."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from officecli.base import held
from officecli.base.context import Context
from officecli.base.errors import OfficeError, invalid
from officecli.commands.files import Documents
from officecli.commands.saving import save_document
from officecli.core.document import Document
from officecli.core.units import quantity
from officecli.opc import disk
from officecli.opc.source import FileSource


class HeldDocuments(Documents):
    def __init__(self) -> None:
        super().__init__()
        self._held: dict[str, tuple[Document, float]] = {}
        self._save_seconds: dict[str, float] = {}
        self._turns: dict[str, threading.RLock] = {}

    def _turn(self, path: str) -> threading.RLock:
        return self._turns.setdefault(path, threading.RLock())

    @contextmanager
    def use(self, path: str, context: Context, password: str | None = None) -> Iterator[Document]:
        with self._turn(path):
            if path not in self._held:
                with super().use(path, context, password) as document:
                    yield document
                return
            document = self._held[path][0]
            document.context = context
            yield document

    def prepare(self, path: str, context: Context, in_place: bool) -> None:
        document = self._held.get(path, (None,))[0]
        source = document and document.package.source
        current = isinstance(source, FileSource) and source.is_current()
        if document and not (in_place and current and self._delay(context, path)):
            self.flush(path)
        super().prepare(path, context, in_place)

    def commit(self, document: Document, path: str, label: str) -> None:
        delay, source = self._delay(document.context, path), document.package.source
        if not delay or document.path != path or source.password is not None:
            started = time.monotonic()
            super().commit(document, path, label)
            self._save_seconds[path] = time.monotonic() - started
            return
        if path not in self._held and isinstance(source, FileSource):
            disk.refuse_if_open_in_office(path)
            source.pin()  # so that the edits can be rescued if another program replaces the file
            held.holding.add(path)
            held.mark_held(path)
        self._held[path] = document, time.monotonic() + delay

    def _delay(self, context: Context, path: str) -> float:
        mode = context.environ.get("OFFICECLI_RESIDENT_FLUSH", "").strip().lower() or "each"
        named = {
            "each": 0,
            "off": inf,
            "auto": min(10, max(2, 4 * self._save_seconds.get(path, 0))),
        }
        if mode in named:
            return named[mode]
        if (seconds := quantity(mode)) and seconds[0] >= 0 and seconds[1] in ("", "s"):
            return seconds[0]
        raise invalid(f"OFFICECLI_RESIDENT_FLUSH={mode} is not each, auto, off or some seconds.")

    def flush_due(self) -> None:
        for path, (document, due) in list(self._held.items()):
            if due <= time.monotonic():
                self._held[path] = document, inf
                threading.Thread(target=self.flush, args=(path,)).start()

    def flush_all(self) -> None:
        for path in list(self._held):
            self.flush(path)

    def flush(self, path: str) -> None:
        """Write what is held. Trouble is left as a report for the next command on the file."""
        if path not in self._held:
            return
        try:
            with disk.locked(path), self._turn(path):
                if path in self._held:
                    document, started = self._held[path][0], time.monotonic()
                    document.context.before_writing = None
                    save_document(document, path, "held edits")
                    self._save_seconds[path] = time.monotonic() - started
                    held.unmark(path)
                    self._let_go(path)
                    self.keep(document, path)
        except OfficeError as error:
            with self._turn(path):
                if path in self._held:
                    held.leave_report(path, _rescue(self._held[path][0], path, error))
                    self._let_go(path)

    def _let_go(self, path: str) -> None:
        del self._held[path]
        held.holding.discard(path)


def _rescue(document: Document, path: str, error: OfficeError) -> str:
    stem, extension = os.path.splitext(path)
    copy, said = f"{stem}.unsaved-{time.strftime('%Y%m%d-%H%M%S')}{extension}", error.message
    try:
        disk.save(document.package, copy)
    except OfficeError as second:
        return f"{said} The edits that were held back are lost: {second.message}"
    return f"{said} The edits that were held back are in {copy}."
