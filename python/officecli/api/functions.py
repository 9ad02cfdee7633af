"""Opening and creating documents, and the verbs that work on whole files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import IO, TYPE_CHECKING, Any, Protocol

from officecli.api.arguments import StrPath, api_context, plain
from officecli.api.document import Document, Envelope
from officecli.base.errors import OfficeError
from officecli.commands import files
from officecli.commands.formats import extension_of, load_document
from officecli.commands.verbs import decode_command
from officecli.opc.source import Source

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Saveable(Protocol):
    """A python-docx Document, an openpyxl Workbook or a python-pptx Presentation."""

    def save(self, stream: Any, /) -> object: ...


def open(
    source: StrPath | bytes | IO[bytes] | Saveable, *, password: str | None = None
) -> Document:
    """A file, or a stream that can be written, is saved back to; the rest are copies."""
    context, stream = api_context(), None
    if isinstance(source, str | os.PathLike):
        return Document(files.open_document(context.resolve(os.fspath(source)), context, password))
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif hasattr(source, "save"):
        source.save(copy := BytesIO())
        data = copy.getvalue()
    else:
        if source.seekable():
            source.seek(0)
            stream = source if source.writable() else None
        data = source.read()
    return Document(load_document(Source(data), context), stream)


def create(
    path: StrPath | None = None,
    *flags: str,
    type: str | None = None,
    template: StrPath | None = None,
    locale: str | None = None,
    force: bool = False,
) -> Document:
    """A new document. With no path it lives in memory, and needs its `type`.

    `flags` are the command's, as in `create("a.xlsx", "--force")`.
    """
    from officecli.commands.create import new_document
    from officecli.shell.argv import parse_argv

    context, name = api_context(), os.fspath(path or "")
    command, _ = parse_argv(["create", *flags, "--", name])
    command.type, command.locale = type or command.type, locale or command.locale
    command.template = plain(template) or command.template
    opened = new_document(context, command, extension_of(name) or (command.type or "").lower())
    document = Document(opened)
    opened.path = context.resolve_output(name) if name else None
    document._must_be_new = not (force or command.force)
    if opened.path and document._must_be_new and os.path.lexists(opened.path):
        raise OfficeError("file_exists", f"{name} exists already.", "Pass force=True.")
    return document


def _run(verb: str, **fields: Any) -> Any:
    command = decode_command({"command": verb, **{k: plain(v) for k, v in fields.items()}})
    reply = files.run(command, api_context(), files.Documents(0))
    if reply.error:
        raise reply.error
    return reply.data


def merge(
    template: StrPath,
    output: StrPath,
    data: Mapping[str, Any],
    *,
    force: bool = False,
    strict: bool = False,
) -> list[str]:
    """Fill a template. Returns the keys that the data lacked."""
    options = {"data": dict(data), "force": force, "strict": strict}
    return list(
        _run("merge", template=template, output=output, **options)["unresolvedPlaceholders"]
    )


def merge_each(
    template: StrPath,
    pattern: StrPath,
    records: StrPath | Iterable[Mapping[str, Any]],
    *,
    executor: Executor | None = None,
    **options: bool,
) -> list[Envelope]:
    """A file for each record, and its envelope. Options: `force`, `strict` and `resume`."""
    from officecli.commands import merge as verb

    context, named = api_context(), isinstance(records, str | os.PathLike)
    fields = {"command": "merge", "template": plain(template), "output": plain(pattern), **options}
    found = verb.read_records(context, plain(records) if named else list(map(dict, records)))  # type: ignore[arg-type]
    return list(verb.merge_each(context, decode_command(fields), found, executor))


def each(
    paths: Iterable[StrPath], argv: Sequence[str], *, executor: Executor | None = None
) -> Iterator[Envelope]:
    """Run a command line, less its file, on many files; yields each envelope as it is ready."""
    from officecli.shell.each import each as run_on_each

    return run_on_each(api_context(), [os.fspath(path) for path in paths], argv, executor)


def diff(old: StrPath, new: StrPath) -> list[dict[str, Any]]:
    return list(_run("diff", files=[old, new])["changes"])


def undo(path: StrPath, steps: int = 1) -> None:
    _run("undo", file=path, steps=steps)


def redo(path: StrPath, steps: int = 1) -> None:
    _run("redo", file=path, steps=steps)
