"""Small steps in a chart part. Names carry no prefix: a child shares its parent's, `c` or `cx`.

Whatever writes here needs the part to be open for editing (`Space.open`), or a detached element.
"""

from __future__ import annotations

from officecli.core.units import is_on, quantity
from officecli.opc.names import NS
from officecli.opc.order import place
from officecli.opc.xml import Xml, new, parent_of

_EXTENDED = f"{{{NS['cx']}}}"


def is_extended(xml: Xml) -> bool:
    """Whether it belongs to a chart of the kinds that came with Office 2016 (chartEx)."""
    return str(xml.tag).startswith(_EXTENDED)


def _tag(xml: Xml, name: str) -> str:
    return str(xml.tag).partition("}")[0] + "}" + name


def children(xml: Xml | None, name: str) -> list[Xml]:
    return [] if xml is None else list(xml.iterchildren(_tag(xml, name)))


def child(xml: Xml | None, path: str) -> Xml | None:
    for name in path.split("/"):
        xml = None if xml is None else next(xml.iterchildren(_tag(xml, name)), None)
    return xml


def append(xml: Xml, name: str) -> Xml:
    return place(xml, new(_tag(xml, name)))


def ensure(xml: Xml, path: str) -> Xml:
    for name in path.split("/"):
        found = child(xml, name)
        xml = append(xml, name) if found is None else found
    return xml


def drop(xml: Xml | None, *names: str) -> None:
    for name in names:
        for found in children(xml, name):
            parent_of(found).remove(found)


def value(xml: Xml | None, path: str) -> str | None:
    found = child(xml, path)
    return None if found is None else found.get("val")


def number(xml: Xml | None, path: str) -> float | None:
    return to_number(value(xml, path))


def to_number(text: str | None) -> float | None:
    found = quantity(text)
    return found[0] if found else None


def flag(xml: Xml | None, path: str, missing: bool = False) -> bool:
    """An element with no `val` means true."""
    found = child(xml, path)
    return missing if found is None else is_on(found.get("val"), default=True)


def own_format(xml: Xml | None) -> str | None:
    """The number format of an axis or of labels; None where it follows the data's."""
    code = child(xml, "numFmt")
    return None if code is None or is_on(code.get("sourceLinked")) else code.get("formatCode")


def put(xml: Xml, path: str, stored: object) -> None:
    ensure(xml, path).set("val", str(int(stored) if isinstance(stored, bool) else stored))


def indexed(xml: Xml | None, name: str) -> dict[int, Xml]:
    """The children that stand for single points, by their index from 0."""
    found = ((each.get("idx") or value(each, "idx") or "", each) for each in children(xml, name))
    return {int(index): each for index, each in found if index.isdecimal()}


def ensure_indexed(xml: Xml, name: str, index: int) -> Xml:
    known = indexed(xml, name)
    if index in known:
        return known[index]
    made = append(xml, name)
    made.set("idx", str(index)) if is_extended(xml) else put(made, "idx", index)
    if later := [other for other in known if other > index]:
        known[min(later)].addprevious(made)
    return made
