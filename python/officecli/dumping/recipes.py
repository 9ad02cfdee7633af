"""What was learnt by building one block holds for others that differ only in words or place."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from officecli.core.element import Element
from officecli.opc.names import qn, qns
from officecli.opc.xml import Xml

Item = dict[str, Any]
Route = tuple[int, ...]
"""From a block to an element in it, by positions among children."""

_WORDS = qns("w:t a:t")
_PLACE_ATTRIBUTES: dict[str, tuple[str, ...]] = {
    qn("p:cNvPr"): ("id", "name"),
    qn("a:off"): ("x", "y"),
    qn("a:ext"): ("cx", "cy"),
}
_PLACE_PROPS = ("id", "name", "x", "y", "width", "height")
_ID_PROPS = ("paraId", "textId")
_ID_ATTRIBUTES = qns("w14:paraId w14:textId")
_BOOKKEEPING = (qn("w:rsid"), qn("xml:space"))


def pattern_of(block: Xml) -> Hashable:
    """Its markup without plain words, ids and a shape's place."""
    found: list[object] = []
    for xml in block.iter("*"):
        tag, text = str(xml.tag), xml.text
        found.append((tag, len(xml), (tag in _WORDS and text and text.isprintable()) or text))
        if attributes := xml.items():
            free = _PLACE_ATTRIBUTES.get(tag, _ID_ATTRIBUTES)
            found += [
                (key, key in free or value)
                for key, value in attributes
                if not key.startswith(_BOOKKEEPING)
            ]
    return tuple(found)


class Recipe(NamedTuple):
    """The items that built a block at `path`, each with the element whose props it holds."""

    path: str
    steps: list[tuple[Route, Item]]

    @property
    def items(self) -> list[Item]:
        return [item for _, item in self.steps]

    def items_for(self, model: Element, parent: str, path: str, index: int | None) -> list[Item]:
        """For another block of the same pattern."""
        items, below = list[Item](), dict[Route, Any]()
        own = ("text", *(_PLACE_PROPS if model.parent.name == "slide" else _ID_PROPS))

        def at(route: Route) -> Element:
            if not route:
                return model
            if (holder := route[:-1]) not in below:
                below[holder] = at(holder).children()
            return below[holder][route[-1]]  # type: ignore[no-any-return]

        for route, proved in self.steps:
            item, props = dict(proved), dict(proved["props"])
            for key in props:
                if key in own:
                    props[key] = at(route).value_of(key)
            if items:
                key = "path" if "path" in item else "parent"
                item[key] = path + item[key][len(self.path) :]
            else:
                item.pop("index", None)
                item |= {"parent": parent} | ({} if index is None else {"index": index})
            items.append(item | {"props": props})
        return items
