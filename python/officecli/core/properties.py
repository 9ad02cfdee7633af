"""Read and write the properties of any element through their bindings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from officecli.base.errors import OfficeError
from officecli.core.bindings import Many
from officecli.core.schema import Property, Table
from officecli.opc.xml import Xml

if TYPE_CHECKING:
    from officecli.core.element import Element


class _Guards:
    """Properties by the tag path that they need, so that reading skips all that cannot be set."""

    def __init__(self) -> None:
        self.properties: list[Property] = []
        self.below: dict[object, _Guards] = {}

    def possible(self, xml: Xml) -> Iterator[Property]:
        yield from self.properties
        if self.below:
            for child in xml:
                if below := self.below.get(child.tag):
                    yield from below.possible(child)


@cache
def _readable(table: Table, inherited: bool) -> dict[str | None, _Guards]:
    targets: dict[str | None, _Guards] = {}
    for prop in table.properties.values():
        if not inherited and prop.name.startswith("effective."):
            continue
        if "g" in prop.verbs and (prop.plain or prop.attr or "binding" in prop.row):
            for path in prop.guards() or [[]]:
                guards = targets.setdefault(prop.on, _Guards())
                for tag in path:
                    guards = guards.below.setdefault(tag, _Guards())
                guards.properties.append(prop)
    return targets


def read_all(element: Element, inherited: bool = True) -> dict[str, Any]:
    candidates = {
        prop.rank: (prop, xml)
        for on, guards in _readable(element.kind.table, inherited).items()
        for xml in element.targets(on, create=False)[:1]
        for prop in guards.possible(xml)
    }
    found: dict[str, Any] = {}
    for rank in sorted(candidates):
        _read_into(found, element, *candidates[rank])
    return found


def read_one(element: Element, key: str) -> Any:
    """The value under a user's key, or None."""
    table = element.kind.table
    prop, indexes = table.lookup(key)
    if prop is None or "g" not in prop.verbs:
        found, name = read_all(element), key
    else:
        found, name = {}, prop.key(indexes)
        source = table.properties[prop.row.get("from", prop.name)]
        for xml in element.targets(source.on, create=False)[:1]:
            _read_into(found, element, source, xml)
    return next((value for key, value in found.items() if key.lower() == name.lower()), None)


def _read_into(found: dict[str, Any], element: Element, prop: Property, xml: Xml) -> None:
    try:
        if prop.attr:
            value = getattr(element, prop.attr)
        else:
            value = prop.binding.read(element, xml) if prop.binding else None
    except OfficeError as fault:
        if fault.code != "invalid_value":
            raise
        return  # one misspelt value in a file must not hide the others
    if isinstance(value, Many):
        found.update((key, item) for key, item in value.items() if item is not None)
    elif prop.indexed and value:
        found.update((prop.key(index), item) for index, item in value.items())
    elif value is not None and not prop.indexed:
        found[prop.name] = value


def write(element: Element, prop: Property, value: Any) -> None:
    try:
        if prop.attr:
            element.edit()
            setattr(element, prop.attr, value)
        elif prop.binding:
            for xml in element.targets(prop.on, create=True):
                if not prop.plain:
                    element.edit(xml)
                prop.binding.write(element, xml, value)
    except OfficeError as fault:
        if fault.code == "invalid_value" and not fault.message.startswith(prop.name):
            fault.message = f"{prop.name}: {fault.message}"
        raise
