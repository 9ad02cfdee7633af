"""Say an element in props, by building it from them and looking at what comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from officecli.base.errors import OfficeError
from officecli.core.document import Document
from officecli.core.element import Element
from officecli.core.reply import Reply
from officecli.core.resolve import resolve
from officecli.opc.names import local_name
from officecli.opc.xml import Xml

Item = dict[str, Any]
Run = Callable[[Document, Item], Reply]

# Bookkeeping of the program that wrote a file, which means nothing to a reader.
_IDLE_ATTRIBUTES = ("paraId", "textId", "dirty", "err", "smtClean")
_IDLE_ELEMENTS = ("proofErr", "lastRenderedPageBreak")
_IDLE_WHEN_EMPTY = ("rPr", "pPr", "trPr", "tcPr", "endParaRPr", "lstStyle")
_FLAGS = {"true": "1", "false": "0"}


def essence(xml: Xml) -> tuple[Any, ...]:
    """Equal for markup that says the same."""
    name = local_name(xml.tag)
    attributes = sorted(
        (key, _FLAGS.get(value, value))
        for key, value in xml.items()
        if not (
            local_name(key).startswith("rsid")
            or key.endswith("namespace}space")
            or local_name(key) in _IDLE_ATTRIBUTES
        )
    )
    children = [essence(child) for child in xml.iterchildren("*")]
    text = "" if children else xml.text or ""
    children = list(filter(None, children))
    if name in _IDLE_ELEMENTS or (name in _IDLE_WHEN_EMPTY and not attributes and not children):
        return ()
    return xml.tag, attributes, text, children


class _Mismatch(Exception):
    """Props cannot say this element."""


class Trial:
    """Builds in a scratch document, and leaves it as it was."""

    def __init__(self, scratch: Document, run: Run) -> None:
        self._scratch, self._run = scratch, run
        self._items: list[Item] = []

    def items_for(
        self, model: Element, parent: str, path: str, index: int | None, fits: Callable[[Xml], bool]
    ) -> list[Item] | None:
        """The items that add an exact copy of `model`, which will then be at `path`."""
        package, wanted = self._scratch.package, essence(model.xml)
        for flat in (True, False):
            with package.journal.savepoint() as journal:
                self._items = []
                try:
                    self._add(model, parent, path, index, flat)
                    made = resolve(self._scratch, path)
                    if essence(made.xml) == wanted and fits(made.xml):
                        return self._items
                except (_Mismatch, OfficeError):
                    pass
                finally:
                    journal.roll_back()
        return None

    def _send(self, item: Item) -> None:
        reply = self._run(self._scratch, item)
        if not reply.success or reply.warnings:
            raise _Mismatch
        self._items.append(item)

    def _add(self, model: Element, parent: str, path: str, index: int | None, flat: bool) -> None:
        flat = flat or not model.children()
        props = dict(writable(model, "a", flat))
        place = {} if index is None else {"index": index}
        self._send(
            {"command": "add", "parent": parent, "type": model.name, **place, "props": props}
        )
        self._complete(model, path, flat)

    def _complete(self, model: Element, path: str, flat: bool) -> None:
        made = resolve(self._scratch, path)
        if essence(made.xml) == essence(model.xml):
            return
        present = made.format() | {"text": made.get_text()}
        if props := {k: v for k, v in writable(model, "s", flat) if present.get(k) != v}:
            self._send({"command": "set", "path": path, "props": props})
        counts: dict[str, int] = {}
        for child in () if flat else model.children():
            number = counts[child.name] = counts.get(child.name, 0) + 1
            below, leaf = f"{path}/{child.kind.segment}[{number}]", len(child.children()) < 2
            if number <= len(child.under(resolve(self._scratch, path))):
                self._complete(child, below, leaf and _is_plain(child))
            else:
                self._add(child, path, below, None, leaf and _is_plain(child))


def _is_plain(element: Element) -> bool:
    """Whether its text, with the props that reach down to it, can stand for all inside it."""
    inside = element.children()
    return not inside or (len(inside) == 1 and not inside[0].children())


def writable(element: Element, verb: str, flat: bool) -> Iterator[tuple[str, Any]]:
    """Its props that a verb takes. Unless `flat`, without those that are its children's."""
    table, kinds = element.kind.table, element.document.kinds
    values = element.format() | (
        {"text": element.get_text()} if flat and element.get_text() else {}
    )
    for key, value in values.items():
        if (prop := table.lookup(key)[0]) and verb in prop.verbs and key != "zorder":
            inner = [
                kinds[name].table
                for name in ("run", "paragraph")
                if name in kinds and name != element.name
            ]
            if flat or not (prop.on and any(other.lookup(key)[0] for other in inner)):
                yield key, value
