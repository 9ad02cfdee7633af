"""A document held in memory, with a method for each verb, and saved once."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import IO, TYPE_CHECKING, Any, Self

from msgspec import Struct

from officecli.api.arguments import Props, StrPath, kind_of, plain, props_of
from officecli.api.results import Node, OfficeWarning, Picture
from officecli.base.errors import OfficeError
from officecli.commands.batch import decode_item
from officecli.commands.execute import catch_up, execute
from officecli.commands.saving import save_document
from officecli.commands.verbs import decode_command
from officecli.core.document import Document as OpenDocument
from officecli.core.reply import Reply
from officecli.opc import disk

if TYPE_CHECKING:
    import docx.document
    import pptx.presentation

Envelope = dict[str, Any]


class Document:
    """Use in `with`: the file is saved when the block ends without an error.

    A method raises `OfficeError` and changes nothing if it fails, or if a prop is misspelt. In
    keywords, `font_bold` and `space_before` stand for `font.bold` and `spaceBefore`.
    """

    def __init__(self, document: OpenDocument, stream: IO[bytes] | None = None) -> None:
        self._document, self._stream = document, stream
        self._must_be_new = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.close(save=failure is None)

    @property
    def format(self) -> str:
        """docx, xlsx or pptx."""
        return self._document.format

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """An exception in the block undoes every edit made in it. Transactions nest."""
        with self._document.mutex, self._document.package.journal.savepoint():
            yield self

    # Envelopes, as the command line prints them

    def send(self, item: Mapping[str, Any]) -> Envelope:
        """Run one batch item. A failure is an envelope too, not an exception."""
        try:
            return execute(self._document, decode_item(dict(item))).envelope()
        except OfficeError as error:
            return Reply.failed(error).envelope()

    def batch(self, items: Iterable[Mapping[str, Any]], **options: bool) -> Envelope:
        """Options: `best_effort`, `stop_on_error`, `force`, `strict` and `dry_run`."""
        command = decode_command({"command": "batch", "commands": list(items), **options})
        if command.dry_run:
            from officecli.commands.preview import preview

            return preview(self._settled(), command).envelope()
        return execute(self._document, command).envelope()

    # Reading

    def get(self, path: str = "/", depth: int = 1) -> Node:
        return self._nodes("get", path=path, depth=depth)[0]

    def query(self, selector: str, *, find: str | None = None) -> list[Node]:
        return self._nodes("query", selector=selector, find=find)

    def view(self, mode: str = "text", **options: Any) -> Any:
        """The mode's data, as with `--json`. Options are the command's: `max_lines=20`."""
        return self._run("view", mode=mode, **options).envelope()["data"]

    def screenshot(self, page: int | None = None, *, range: str | None = None) -> Picture:
        """A slide, page or sheet, or just the range or element given."""
        return Picture(self._run("view", mode="screenshot", page=page, range=range).images[0])

    def validate(self) -> list[dict[str, Any]]:
        """The findings; none if Office will open the file cleanly."""
        return list(self._run("validate").data["errors"])

    def raw(self, part: str | None = None) -> str:
        return str(self._run("raw", part=part).data)

    def dump(self, path: str = "/") -> list[dict[str, Any]]:
        """Batch items that rebuild the document or a subtree."""
        return list(self._run("dump", path=path).data)

    # Editing; each returns the path of what it made or changed

    def set(self, path: str, props: Props = None, /, **keywords: Any) -> str:
        return self._edit("set", path=path, props=props_of(props, keywords))

    def replace(self, find: str, replace: str, *, path: str = "/", **props: Any) -> int:
        """Returns the number of matches. `regex=True` makes `find` a pattern."""
        return int(
            self._run("set", path=path, find=find, replace=replace, props=props).fields["matched"]
        )

    def add(
        self,
        parent: str,
        type: str | Struct,
        props: Props = None,
        /,
        *,
        index: int | None = None,
        after: str | None = None,
        before: str | None = None,
        **keywords: Any,
    ) -> str:
        """`type` is an element's name, or its generated model with the props filled in."""
        if isinstance(type, Struct):
            props = props_of(type, props_of(props, {}))
            type = kind_of(type)
        place = {"index": index, "after": after, "before": before}
        return self._edit("add", parent=parent, type=type, props=props_of(props, keywords), **place)

    def copy(
        self,
        source: str,
        parent: str,
        *,
        index: int | None = None,
        after: str | None = None,
        before: str | None = None,
        **props: Any,
    ) -> str:
        """`add --from`: `source` is a path here, or `other.pptx:/slide[3]`."""
        fields = {"from": source, "index": index, "after": after, "before": before}
        return self._edit("add", parent=parent, props=props_of(None, props), **fields)

    def remove(self, path: str, props: Props = None, /, **keywords: Any) -> str:
        return self._edit("remove", path=path, props=props_of(props, keywords))

    def move(
        self,
        path: str,
        to: str | None = None,
        *,
        index: int | None = None,
        after: str | None = None,
        before: str | None = None,
        **props: Any,
    ) -> str:
        place = {"to": to, "index": index, "after": after, "before": before}
        return self._edit("move", path=path, props=props_of(None, props), **place)

    def swap(self, path: str, other: str) -> str:
        return self._edit("swap", path=path, path2=other)

    def raw_set(
        self, part: str, xpath: str, action: str, xml: str | None = None, *, force: bool = False
    ) -> str:
        return self._edit("raw-set", part=part, xpath=xpath, action=action, xml=xml, force=force)

    def add_part(self, parent: str, type: str) -> str:
        """Returns the relationship id."""
        return str(self._run("add-part", parent=parent, type=type).fields["relId"])

    def import_csv(self, sheet: str, source: StrPath, **options: Any) -> Any:
        """`import`, with its options as keywords: `header=True`. Returns its report."""
        return self._run("import", sheet=sheet, source=source, **options).data

    def refresh(self) -> Any:
        return self._run("refresh").data

    # Saving, and handing over

    def to_bytes(self) -> bytes:
        """The package as it stands; not encrypted, even if its file is."""
        with self._document.mutex:
            return self._settled().package.to_bytes()

    def to_docx(self) -> docx.document.Document:
        import docx

        return docx.Document(self._as("docx"))

    def to_pptx(self) -> pptx.presentation.Presentation:
        import pptx

        return pptx.Presentation(self._as("pptx"))

    def to_openpyxl(self, **options: Any) -> Any:
        """A Workbook; the options are those of `openpyxl.load_workbook`."""
        import openpyxl

        return openpyxl.load_workbook(self._as("xlsx"), **options)

    def save(self, path: StrPath | None = None) -> None:
        """Write the file or stream; or a new file, which this document then stands for."""
        document = self._document
        with document.mutex:
            if document.package.journal.depth:
                raise OfficeError("invalid_argument", "Save after the transaction has ended.")
            self._settled()
            if path or document.path:
                self._save_file(
                    document.context.resolve_output(os.fspath(path or document.path or ""))
                )
            elif self._stream is None:
                raise OfficeError("invalid_argument", "The document has no file; give save a path.")
            elif document.package.dirty:
                data = self.to_bytes()
                self._stream.seek(0)
                self._stream.write(data)
                self._stream.truncate()

    def close(self, save: bool = True) -> None:
        try:
            if save and (self._document.path or self._stream):
                self.save()
        finally:
            self._document.package.source.release()

    def _save_file(self, target: str) -> None:
        document = self._document
        if document.package.dirty or target != document.path:
            with disk.locked(target):
                if self._must_be_new and target == document.path and os.path.lexists(target):
                    raise OfficeError("file_exists", f"{target} has appeared since create.")
                save_document(document, target)
            self._must_be_new = False

    def _repr_png_(self) -> bytes | None:
        try:
            return bytes(self.screenshot(1))
        except OfficeError:  # a deck with no slides
            return None

    def _as(self, format_name: str) -> BytesIO:
        if self.format != format_name:
            raise OfficeError(
                "unsupported_type", f"This is a {self.format} file, not {format_name}."
            )
        return BytesIO(self.to_bytes())

    def _nodes(self, verb: str, **fields: Any) -> list[Node]:
        found = self._run(verb, **fields).data["results"]
        return [Node(node, lambda path: self.screenshot(range=path)) for node in found]

    def _edit(self, verb: str, **fields: Any) -> str:
        return str(self._run(verb, **fields).fields["path"])

    def _run(self, verb: str, /, **fields: Any) -> Reply:
        command = decode_command({"command": verb, **{k: plain(v) for k, v in fields.items()}})
        if hasattr(command, "strict"):
            command.strict = True
        if getattr(command, "dry_run", None):
            raise OfficeError("invalid_argument", "For a dry run, use batch(items, dry_run=True).")
        # Recalculation waits for a read or a save, so a loop of sets pays for it once.
        waits = verb == "set" and self.format == "xlsx"
        return _checked(execute(self._document, command, nested=waits))

    def _settled(self) -> OpenDocument:
        _checked(catch_up(self._document))
        return self._document


def _checked(reply: Reply) -> Reply:
    if reply.error:
        raise reply.error
    for notice in reply.warnings:
        warnings.warn(OfficeWarning(**notice), stacklevel=5)
    return reply
