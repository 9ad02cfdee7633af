"""What the preview shows of a file, and what is selected and marked in it."""

from __future__ import annotations

import os
import threading
from contextlib import suppress
from typing import Any

from officecli.base.context import Context
from officecli.base.errors import OfficeError, invalid, nearest
from officecli.commands import files
from officecli.commands.verbs import decode_command
from officecli.core.colors import parse_color
from officecli.core.document import Document
from officecli.core.finding import Finder
from officecli.core.resolve import resolve
from officecli.core.units import parse_bool
from officecli.opc.source import FileSource, identity_of
from officecli.render.html import section
from officecli.render.layout import Layout, layout_of, place_of

Json = dict[str, Any]
_MARK_PROPS = ("find", "regex", "note", "color", "tofix")


class Preview:
    """Every method is called with `changed` held, which wakes the pages that wait on it."""

    def __init__(self, context: Context, path: str, password: str | None) -> None:
        self._context, self._path, self._password = context, path, password
        self.changed = threading.Condition()
        self.serial = self._version = self._last_mark = 0
        self._seen: object = None
        self._problem: str | None = None
        self._selection: list[str] = []
        self._marks: list[Json] = []
        self._target: Json | None = None
        self._document, self._layout = self._read()

    def _read(self) -> tuple[Document, Layout]:
        with suppress(OSError):
            self._seen = identity_of(os.stat(self._path))
        document = files.open_document(self._path, self._context, self._password)
        if isinstance(source := document.package.source, FileSource):
            source.pin()  # so that the file is free to be replaced, or opened in Office
        return document, layout_of(document)

    def follow_file(self) -> None:
        """A file that another program has half written keeps its last picture, with a notice."""
        try:
            if identity_of(os.stat(self._path)) == self._seen:
                return
            (self._document, self._layout), self._problem = self._read(), None
            self._version += 1
        except (OSError, OfficeError) as fault:
            if self._problem == str(fault):
                return
            self._problem = str(fault)
        self._announce()

    def _announce(self) -> None:
        self.serial += 1
        self.changed.notify_all()

    def state(self) -> Json:
        about = {"name": os.path.basename(self._path), "format": self._document.format}
        shown = {"selection": self._selection, "marks": self.marks(), "target": self._target}
        return (
            {"serial": self.serial, "version": self._version, "problem": self._problem}
            | about
            | shown
        )

    def page(self, number: int) -> str | None:
        page = self._layout.page(number)
        return page and section(page, number)

    def selection(self) -> list[str]:
        return self._selection

    def select(self, paths: list[str]) -> list[str]:
        self._selection = list(dict.fromkeys(map(str, paths)))
        self._announce()
        return self._selection

    def goto(self, path: str) -> str:
        path = resolve(self._document, path).path
        pages = enumerate(self._layout.pages(), 1)
        if not (
            number := next((n for n, page in pages if page.path == path or place_of(page, path)), 0)
        ):
            raise OfficeError("not_found", f"{path} shows on no page of the preview.")
        self._target = {"path": path, "page": number, "serial": self.serial + 1}
        self._announce()
        return f"Scrolled to {path}"

    def mark(self, path: str, props: Json | None = None) -> Json:
        given = {key.lower(): str(value) for key, value in (props or {}).items()}
        for key in given.keys() - set(_MARK_PROPS):
            raise OfficeError(
                "unsupported_property", f"A mark has no {key}.", nearest(key, _MARK_PROPS)
            )
        given["color"] = "#" + (parse_color(given.get("color", "FFD400")).rgb or "FFD400")
        paths = self._selection if path == "selected" else [path]
        made = [{"path": resolve(self._document, each).path, **given} for each in paths]
        if not list(map(self._with_matches, made)):
            raise invalid("Nothing is selected in the preview.")
        for mark in made:
            self._last_mark += 1
            self._marks.append({"id": str(self._last_mark), **mark})
        self._announce()
        return self._with_matches(self._marks[-1])

    def _with_matches(self, mark: Json) -> Json:
        """A mark is stale once its element or its words are gone."""
        pattern = parse_bool(mark.get("regex", False))
        finder = Finder(mark["find"], pattern=pattern) if mark.get("find") else None
        try:
            text = resolve(self._document, mark["path"]).get_text() or ""
        except OfficeError:
            return mark | {"matched_text": [], "stale": True}
        found = [text[start:end] for start, end, _ in finder.matches(text)] if finder else []
        return mark | {"matched_text": found, "stale": bool(finder) and not found}

    def marks(self) -> list[Json]:
        return list(map(self._with_matches, self._marks))

    def unmark(self, path: str | None = None, all: bool = False) -> str:
        if bool(path) == all:
            raise OfficeError("invalid_argument", "unmark needs one of --path PATH and --all.")
        with suppress(OfficeError):
            path = path and resolve(self._document, path).path
        count, self._marks = (
            len(self._marks),
            [m for m in self._marks if path and m["path"] != path],
        )
        self._announce()
        return f"Removed {count - len(self._marks)} mark(s)"

    def entry(self, path: str) -> str:
        """What a cell's editor starts with: what one would type to get the cell as it is."""
        cell = resolve(self._document, path)
        if cell.type != "cell":
            raise cell.cannot("be edited in the preview")
        found, text = cell.format(), cell.get_text() or ""
        return f"={found['formula']}" if "formula" in found else str(found.get("value", text))

    def edit(self, path: str, value: str) -> str:
        if value != self.entry(path):
            fields = {"file": self._path, "password": self._password, "path": path}
            command = decode_command({"command": "set", **fields, "props": {"value": value}})
            if error := files.run(command, self._context, files.Documents(0)).error:
                raise error
        return path
