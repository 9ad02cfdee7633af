"""Every write of a document passes through here."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.base.settings import read_settings
from officecli.commands.formats import MAIN_TYPES, extension_of
from officecli.commands.history_store import History, Step
from officecli.core.document import Document
from officecli.opc import disk, revisions
from officecli.opc.source import FileSource
from officecli.opc.zip_reader import read_directory


def save_document(document: Document, path: str, command: str = "save") -> None:
    """The caller holds the lock on `path`. `command` labels the step in its history."""
    about_to_write(document.context, path)
    with document.package.journal.savepoint(), _recording(document, path, command):
        if path != document.path:
            _match_extension(document, path)
        disk.save(document.package, path)
    document.path = path


def about_to_write(context: Context, path: str) -> None:
    disk.refuse_if_open_in_office(path)
    if context.before_writing:
        context.before_writing(path)


def _match_extension(document: Document, path: str) -> None:
    """Office refuses a file whose main content type is not the one that its name implies."""
    if (extension := extension_of(path)) not in MAIN_TYPES:
        return
    format_name, media_type = MAIN_TYPES[extension]
    if format_name != document.format:
        message = f"A {document.format} file cannot be saved as .{extension}."
        raise OfficeError("invalid_argument", message)
    has_macros = any(link.type.endswith("/vbaProject") for link in document.main.rels)
    if has_macros and "macroEnabled" not in media_type:
        message = f"The file holds macros, which a .{extension} file cannot."
        raise OfficeError("invalid_argument", message, f"End the name in .{extension[:3]}m.")
    document.package.content_types.declare(document.main.name, media_type)


@contextmanager
def _recording(document: Document, path: str, command: str) -> Iterator[None]:
    """Keep what the save replaces. An edit does not fail because its history cannot be kept."""
    history, step = None, None
    with _warning_only(document):
        private = document.package.source.password is not None
        if not private and os.path.exists(path) and read_settings(document.context)["history"]:
            history = History(document.context, path)
            step = _keep_replaced(history, document, path, command)
    try:
        yield
        if history and step:
            step.after = revisions.fingerprint(document.package.entries)
            if step.after != step.before:
                with _warning_only(document):
                    history.add(step)
    finally:
        if history and step not in history.index.steps:
            history.drop_unused()


def _keep_replaced(history: History, document: Document, path: str, command: str) -> Step | None:
    package, source = document.package, document.package.source
    if isinstance(source, FileSource) and source.path == path:
        entries, names = package.entries, package.outdated_names()
    else:
        source, entries = FileSource(path), []
        with suppress(OfficeError):  # what is being overwritten may be no ZIP at all
            entries = read_directory(source)
        names = {entry.name for entry in entries}
    try:
        kept = history.keep(source, entries, names) if entries else None
    finally:
        source.release()
    return kept and Step(command, int(time.time()), revisions.fingerprint(entries), "", *kept)


@contextmanager
def _warning_only(document: Document) -> Iterator[None]:
    try:
        yield
    except (OSError, OfficeError) as fault:
        hint = "`config history false` turns history off."
        document.warn("history_unavailable", f"This edit cannot be undone: {fault} {hint}")
