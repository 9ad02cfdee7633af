"""`diff`: what changed between two documents."""

from __future__ import annotations

import os

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.commands.files import open_document
from officecli.commands.formats import blank_document
from officecli.commands.preview import describe
from officecli.core.comparing import compare
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.diff import Diff


def run(context: Context, command: Diff) -> Reply:
    names, heading = command.files or [], []
    if len(names) in (7, 9):  # as git calls an external diff: path, then file, id and mode twice
        names, heading = [names[1], names[4]], [f"officecli diff {names[0]}"]
    if len(names) != 2 or all(map(_is_nothing, names)):
        raise OfficeError("invalid_argument", "diff needs two files.", "Usage: diff OLD NEW")
    opened: dict[str, Document] = {}
    try:
        for name in names:
            if not _is_nothing(name) and name not in opened:
                opened[name] = open_document(context.resolve(name), context, command.password)
        formats = {document.format for document in opened.values()}
        if len(formats) > 1:
            raise OfficeError(
                "invalid_argument", f"Cannot compare {' with '.join(sorted(formats))}."
            )
        old, new = (opened.get(name) or blank_document(min(formats), context) for name in names)
        changes = list(compare(old.root, new.root))
    finally:
        for document in opened.values():
            document.package.source.release()
    data = {"count": len(changes), "changes": [change._asdict() for change in changes]}
    return Reply(data, text="\n".join([*heading, *describe(changes)]))


def _is_nothing(name: str) -> bool:
    return name in ("/dev/null", os.devnull)
