"""`dump`, and `set-parts`, which replays the raw part of a dump."""

from __future__ import annotations

import msgspec

from officecli.base.errors import OfficeError
from officecli.commands.execute import execute
from officecli.commands.formats import blank_document, load_document
from officecli.commands.outputs import write_output
from officecli.commands.verbs import decode_command
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.core.resolve import resolve
from officecli.dumping import parts
from officecli.dumping.dump import Dumper
from officecli.dumping.recipes import Item
from officecli.generated.models.commands.dump import Dump
from officecli.generated.models.commands.set_parts import SetParts
from officecli.opc import content_types
from officecli.opc.source import Source


def dump(document: Document, command: Dump) -> Reply:
    context = document.context

    def fresh(data: bytes | None) -> Document:
        if data is not None:
            return load_document(Source(data), context)
        blank = blank_document(document.format, context)
        blank.package.content_types.declare(blank.main.name, document.main.content_type)
        return blank

    items = Dumper(_try, fresh).items(resolve(document, command.path or "/"))
    text = b"[\n" + b",\n".join(map(msgspec.json.encode, items)) + b"\n]"
    if command.out in (None, "-"):
        return Reply(items, text=text.decode())
    write_output(document, command.out or "", text + b"\n")
    return Reply.done(f"Wrote {len(items)} items to {command.out}")


def _try(document: Document, item: Item) -> Reply:
    """Past a document's protection, which is itself among what a dump restores."""
    try:
        command = decode_command(item | {"force": True})
        return execute(document, command, nested=item["command"] != "batch")
    except OfficeError as error:
        return Reply.failed(error)


def set_parts(document: Document, command: SetParts) -> Reply:
    given = load_document(parts.assembled(command.parts), document.context)
    if given.format != document.format:
        raise OfficeError(
            "invalid_value", f"The dump is of a {given.format} file, not {document.format}."
        )
    if command.as_:
        document.package.journal.put(document.sources, command.as_, given)
        return Reply.done(f"Read the source {command.as_}", path="/")
    holders = (
        child for child in document.root.children() if child.name in ("body", "slide", "sheet")
    )
    if not command.force and any(holder.name == "slide" or holder.children() for holder in holders):
        hint = "Replay into a blank file, dump a subtree such as /body instead, or pass --force."
        raise OfficeError(
            "invalid_value", "A whole dump would replace all that this file holds.", hint
        )
    _become(document, given)
    return Reply.done(f"Set {len(command.parts)} parts", path="/")


def _become(document: Document, other: Document) -> None:
    package, media_type = document.package, document.main.content_type
    if "macroEnabled" not in media_type and any(
        link.type.endswith("/vbaProject") for link in other.main.rels
    ):
        hint = f"Replay it into a macro-enabled file, such as a .{document.format[:3]}m."
        raise OfficeError("invalid_value", "The dump holds macros.", hint)
    for part in package:
        if part.name != content_types.NAME:
            package.delete(part)
    package.journal.assign(package, "strict", False)  # so that the parts go in as they are
    for part in other.package:
        if part.name != content_types.NAME:
            package.add(
                part.name, media_type if part is other.main else part.content_type, part.data()
            )
    package.journal.assign(package, "strict", other.package.strict)
    package.journal.assign(document, "main", package.main)
    package.journal.assign(document, "restoring", True)
