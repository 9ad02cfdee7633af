"""Parse, build and print XML."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping
from functools import cache
from typing import TypeAlias

from lxml import etree

from officecli.base import limits
from officecli.base.errors import OfficeError, corrupt
from officecli.opc.names import NS, qn

Xml: TypeAlias = etree._Element
DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
_ILLEGAL = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"

for _prefix, _uri in NS.items():
    etree.register_namespace(_prefix, _uri)


def _parser(huge: bool = False) -> etree.XMLParser:
    return etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, collect_ids=False, huge_tree=huge
    )


def parse(data: bytes, name: str = "The XML") -> Xml:
    try:
        try:
            root = etree.fromstring(data, _parser())
        except etree.XMLSyntaxError as fault:
            if "depth" in str(fault):
                raise limits.exceeded(f"The nesting of {name}", limits.XML_DEPTH) from None
            root = etree.fromstring(data.lstrip(), _parser(huge=True))  # a text node over 10 MB
    except etree.XMLSyntaxError as fault:
        raise corrupt(f"{name} is not well-formed XML: {fault.msg}.") from None
    if root.getroottree().docinfo.doctype:
        raise corrupt(f"{name} has a document type declaration, which Office files may not have.")
    return root


def serialise(root: Xml) -> bytes:
    """A whole part, with the comments and instructions around its root."""
    return DECLARATION + etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=False)


def legal(text: str) -> str:
    """Refuse the characters that XML cannot hold."""
    if not text.isprintable() and (bad := re.search(_ILLEGAL, text)):
        raise OfficeError(
            "invalid_value",
            f"The text holds U+{ord(bad[0]):04X} at position {bad.start() + 1}, "
            "which an Office file cannot store.",
            "Remove that character.",
        )
    return text


def escape(text: str) -> str:
    """Users' text, made safe inside an element or a double-quoted attribute of `build`."""
    text = legal(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = text.replace('"', "&quot;")
    return text.replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")


def new(name: str, attributes: Mapping[str, object] | None = None, text: str | None = None) -> Xml:
    """A detached element; attributes that are None are left out."""
    element = etree.Element(qn(name))
    for key, value in (attributes or {}).items():
        if value is not None:
            element.set(qn(key), legal(str(value)))
    if text is not None:
        element.text = legal(text)
    return element


@cache
def _declarations(prefixes: frozenset[str]) -> str:
    return " ".join(f'xmlns:{prefix}="{NS[prefix]}"' for prefix in sorted(prefixes))


def build_all(markup: str, default: str | None = None) -> list[Xml]:
    """Detached elements from markup that uses the usual prefixes without declaring them."""
    used = frozenset(re.findall(r"[<\s]([a-z][a-z\d]*):[A-Za-z]", markup)) & NS.keys() - {"xml"}
    unprefixed = f' xmlns="{default}"' if default else ""
    holder = parse(f"<_ {_declarations(frozenset(used))}{unprefixed}>{markup}</_>".encode())
    return [clone(child) for child in holder]


def build(markup: str, default: str | None = None) -> Xml:
    """One detached element. Pass users' text through `escape`."""
    return build_all(markup, default)[0]


def clone(element: Xml) -> Xml:
    copy: Xml = element.__copy__()  # type: ignore[attr-defined]  # always deep in lxml
    copy.tail = None
    return copy


def identity(element: Xml) -> Hashable:
    """Equal for elements that say the same, whatever their prefixes and order of attributes."""
    content = tuple(map(identity, element.iterchildren("*"))) or (element.text or "").strip()
    return str(element.tag), tuple(sorted(element.items())), content


def parent_of(element: Xml) -> Xml:
    parent = element.getparent()
    if parent is None:
        raise ValueError(f"{element.tag!s} has no parent")
    return parent


def declare(element: Xml, prefix: str) -> None:
    """Bring a usual prefix into scope at `element`, as `mc:Ignorable` and `Requires` need."""
    if NS[prefix] not in element.nsmap.values():
        # lxml declares a namespace for an attribute, and keeps it when the attribute goes.
        element.set(qn(f"{prefix}:_"), "")
        del element.attrib[qn(f"{prefix}:_")]


def find(element: Xml | None, path: str) -> Xml | None:
    """The first element along `w:pPr/w:jc`; much faster than lxml's own `find`."""
    for tag in _steps(path):
        if element is None:
            break
        element = next(element.iterchildren(tag), None)
    return element


def find_all(element: Xml | None, path: str) -> list[Xml]:
    found = [] if element is None else [element]
    for tag in _steps(path):
        found = [child for parent in found for child in parent.iterchildren(tag)]
    return found


def attribute(element: Xml | None, path: str) -> str | None:
    """The value at `w:pPr/w:jc/@w:val`."""
    steps, _, name = path.rpartition("@")
    holder = find(element, steps[:-1])
    return None if holder is None else holder.get(qn(name))


@cache
def _steps(path: str) -> tuple[str, ...]:
    return tuple(map(qn, path.split("/"))) if path else ()
