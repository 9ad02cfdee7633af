"""A document held in memory, saved once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.commands.batch import decode_item
from officecli.commands.execute import execute
from officecli.commands.files import open_document
from officecli.commands.formats import blank_document, extension_of, load_document
from officecli.commands.saving import save_document
from officecli.commands.verbs import decode_command
from officecli.core.document import Document as OpenDocument
from officecli.core.reply import Node, Reply
from officecli.opc import disk
from officecli.opc.source import Source
from officecli.shell.process import process_context

StrPath = str | os.PathLike[str]


class Document:
    """Use in `with`: the file is saved when the block ends without an error."""

    def __init__(self, document: OpenDocument) -> None:
        self._document = document

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.close(save=failure is None)

    def send(self, item: Mapping[str, Any]) -> dict[str, Any]:
        """Run one batch item, and return its envelope whether it succeeded or not."""
        try:
            return execute(self._document, decode_item(dict(item))).envelope()
        except OfficeError as error:
            return Reply.failed(error).envelope()

    def batch(self, items: Iterable[Mapping[str, Any]], **options: bool) -> dict[str, Any]:
        command = decode_command({"command": "batch", "commands": list(items), **options})
        return execute(self._document, command).envelope()

    def get(self, path: str = "/", depth: int = 1) -> Node:
        node: Node = self._run("get", path=path, depth=depth).data["results"][0]
        return node

    def query(self, selector: str) -> list[Node]:
        nodes: list[Node] = self._run("query", selector=selector).data["results"]
        return nodes

    def set(self, path: str, props: Mapping[str, Any] | None = None, /, **more: Any) -> None:
        self._run("set", path=path, props={**(props or {}), **more})

    def add(
        self, parent: str, type: str, props: Mapping[str, Any] | None = None, /, **more: Any
    ) -> str:
        """Returns the new element's path."""
        reply = self._run("add", parent=parent, type=type, props={**(props or {}), **more})
        return str(reply.fields["path"])

    def remove(self, path: str) -> None:
        self._run("remove", path=path)

    def view(self, mode: str = "text", **options: Any) -> Any:
        return self._run("view", mode=mode, **options).envelope()["data"]

    def to_bytes(self) -> bytes:
        return self._document.package.to_bytes()

    def save(self, path: StrPath | None = None) -> None:
        """Write the file, or a new one that this document then stands for."""
        document = self._document
        target = document.context.resolve_output(os.fspath(path)) if path else document.path
        if target is None:
            raise OfficeError("invalid_argument", "The document has no file; give save a path.")
        if document.package.dirty or target != document.path:
            with document.mutex, disk.locked(target):
                save_document(document, target)

    def close(self, save: bool = True) -> None:
        try:
            if save and self._document.path:
                self.save()
        finally:
            self._document.package.source.release()

    def _run(self, verb: str, **fields: Any) -> Reply:
        command = decode_command({"command": verb, **fields})
        if hasattr(command, "strict"):
            command.strict = True  # a caller sees no warning, so a misspelt prop must raise
        reply = execute(self._document, command)
        if reply.error:
            raise reply.error
        return reply


def _context() -> Context:
    context = process_context()
    context.embedded = True
    return context


def open(source: StrPath | bytes, *, password: str | None = None) -> Document:
    """Open a file, or the bytes of one."""
    context = _context()
    if isinstance(source, bytes):
        return Document(load_document(Source(source), context))
    return Document(open_document(context.resolve(os.fspath(source)), context, password))


def create(
    path: StrPath | None = None,
    *,
    type: str | None = None,
    force: bool = False,
    locale: str | None = None,
) -> Document:
    """A blank document. With no path it lives in memory, and needs its `type`."""
    context, name = _context(), os.fspath(path or "")
    document = blank_document(type or extension_of(name), context, locale)
    if name:
        document.path = context.resolve_output(name)
        if os.path.lexists(document.path) and not force:
            raise OfficeError("file_exists", f"{name} exists already.", "Pass force=True.")
    return Document(document)
