"""The items for a whole document, or for a subtree."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from officecli.core.comparing import compare
from officecli.core.document import Document
from officecli.core.element import Element, Place
from officecli.core.resolve import resolve
from officecli.dumping import blocks, parts
from officecli.dumping.trial import Item, Run, Trial

FORMAT_VERSION = 1
SOURCE = "dumped"
_HOLDERS = ("body", "slide", "sheet")


class Dumper:
    """`fresh(data)` opens a package's bytes, or with None gives a blank file of the format."""

    def __init__(self, run: Run, fresh: Callable[[bytes | None], Document]) -> None:
        self._run, self._fresh = run, fresh

    def items(self, element: Element) -> list[Item]:
        document = element.document
        meta = {"command": "meta", "dumpVersion": FORMAT_VERSION, "format": document.format}
        if element.parent is element:
            return [meta, *self._whole(document)]
        if element.name in ("slide", "sheet"):
            return [meta, *self._page(element)]
        if element.name in ("cell", "range", "row") and document.format == "xlsx":
            from officecli.dumping import cells

            found: Any = element
            return [meta, *cells.items_for(found.parent, found.area)]
        if element.name == "body":
            return [meta, *self._blocks(element, list(element.children()))]
        if element.parent.name in ("body", "slide") and element.tags:
            return [meta, *self._blocks(element.parent, [element])]
        outer = next(e for e in element.lineage() if e.parent.name in _HOLDERS or e.parent is e)
        outer = outer.parent if outer is element else outer
        raise element.cannot("be dumped alone", f"Dump {outer.path}, which holds it.")

    def _hollow(self, holder: Element, untouched: Document, path: str) -> list[Item]:
        if holder.name != "sheet":
            return blocks.hollow(holder, resolve(untouched, path), path, self._run)
        from officecli.dumping import cells

        return cells.hollow(holder, path, self._run)  # type: ignore[arg-type]

    def _whole(self, document: Document) -> list[Item]:
        scratch = self._fresh(document.package.to_bytes())
        holders = [child for child in scratch.root.children() if child.name in _HOLDERS]
        filling = [
            item for holder in holders for item in self._hollow(holder, document, holder.path)
        ]
        items = [{"command": "set-parts", "parts": parts.listed(scratch.package)}, *filling]
        # Each block was proved alone; this proves them together, with formulas recalculated.
        replica = self._fresh(None)
        replayed = self._run(replica, {"command": "batch", "commands": items}).success
        if replayed and next(compare(document.root, replica.root), None) is None:
            return items
        return [{"command": "set-parts", "parts": parts.listed(document.package)}]

    def _page(self, page: Element) -> list[Item]:
        """A slide or a sheet goes through a blank file, so that nothing else comes along."""
        carrier, path = self._fresh(None), f"/{page.name}[last()]"
        for spare in carrier.root.children() if page.name == "sheet" else ():
            spare.set({"name": "(spare)"})
        copy = self._without_pivots(page).copy_to(carrier.root, Place())
        filling = self._hollow(copy, self._fresh(carrier.package.to_bytes()), path)
        return [
            _source(carrier),
            {"command": "add", "parent": "/", "from": f"{SOURCE}:{path}"},
            *filling,
        ]

    def _without_pivots(self, page: Element) -> Element:
        """Pivot tables and slicers live on their workbook's caches, so only their cells go."""
        if not any(link.type.endswith(("/pivotTable", "/slicer")) for link in page.part.rels):
            return page
        message = f"The pivot tables of {page.path} are dumped as plain cells, and no slicers."
        page.document.warn("not_dumped", message)
        scratch = self._fresh(page.document.package.to_bytes())
        sheet = resolve(scratch, page.path)
        for slicer in reversed(list(scratch.kinds["slicer"].cls.under(sheet))):
            slicer.remove({})
        for link in sheet.part.rels.of_type("pivotTable"):
            sheet.part.rels.remove(link.id, prune=False)
        return sheet

    def _blocks(self, holder: Element, chosen: list[Element]) -> list[Item]:
        """Blocks to append to a body, or to the slide of the same number."""
        scratch, carrier, items = self._fresh(None), self._fresh(None), list[Item]()
        home = "/body" if holder.name == "body" else "/slide[1]"
        for blank in (scratch, carrier) if holder.name == "slide" else ():
            self._run(
                blank,
                {"command": "add", "parent": "/", "type": "slide", "props": {"layout": "Blank"}},
            )
        trial, copied = Trial(scratch, self._run), False
        for block in chosen:
            step = f"{block.kind.segment}[last()]"
            if said := trial.items_for(block, home, f"{home}/{step}", None, lambda _: True):
                items += [_rehomed(item, home, holder.path) for item in said]
            elif block.tags:
                parent, copied = resolve(carrier, home), True
                block.copy_to(parent, Place())
                origin = f"{SOURCE}:{home}/{block.kind.segment}[{len(block.under(parent))}]"
                items.append({"command": "add", "parent": holder.path, "from": origin})
        return [_source(carrier), *items] if copied else items


def _source(carrier: Document) -> Item:
    return {"command": "set-parts", "as": SOURCE, "parts": parts.listed(carrier.package)}


def _rehomed(item: Item, old: str, new: str) -> Item:
    item.get("props", {}).pop("id", None)  # it may be taken where the item is replayed
    return item | {key: new + item[key][len(old) :] for key in ("parent", "path") if key in item}
