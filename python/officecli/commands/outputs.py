"""The files that reading verbs write: pictures, dumps and saved payloads."""

from __future__ import annotations

import os

from officecli.base.errors import OfficeError
from officecli.commands.formats import MAIN_TYPES, extension_of
from officecli.commands.history_store import fingerprint_of
from officecli.commands.saving import recording
from officecli.core.document import Document
from officecli.opc import disk
from officecli.opc.source import Source


def write_output(document: Document, out: str, data: bytes) -> str:
    """Returns the real path. Scripts write over their last output, so that is a step to undo."""
    path = document.context.resolve_output(out)
    is_office = extension_of(path) in MAIN_TYPES
    is_embedded_file = data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
    if _is_same(path, document.path) or (is_office and not is_embedded_file):
        message = f"{out} names an Office file, which this output must not replace."
        raise OfficeError("invalid_argument", message, "Choose another name.")
    if not os.path.isfile(path):
        return document.context.write_file(out, data)
    with disk.locked(path), recording(document, path, "output") as note:
        note(fingerprint_of(Source(data)))
        return document.context.write_file(out, data)


def _is_same(path: str, other: str | None) -> bool:
    try:
        return other is not None and os.path.samefile(path, other)
    except OSError:
        return False
