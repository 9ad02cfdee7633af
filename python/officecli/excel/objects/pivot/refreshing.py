"""Rebuild a cache from its source, and with it every pivot table and slicer that uses it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.base.errors import OfficeError, nearest, not_found
from officecli.core.units import is_on
from officecli.excel.objects import slicer_caches
from officecli.excel.objects.pivot import cache as caches
from officecli.excel.objects.pivot import cells
from officecli.excel.objects.pivot.definition import AXES, Definition
from officecli.excel.objects.pivot.figures import Figures
from officecli.excel.objects.pivot.layout import Layout
from officecli.excel.objects.pivot.source import Field, locate, read_source
from officecli.excel.store.markup import encode_name
from officecli.opc.names import local_name, qn
from officecli.opc.part import Part
from officecli.opc.xml import Xml, attribute, find, find_all, new

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument

_OURS = ("caption", "value", "count", "percent", "sum")
"""How the types of the filters that we apply begin."""


class Rebuild:
    """Reads the source and lines the fields up. Definitions may then be edited, before `finish`."""

    def __init__(self, document: ExcelDocument, cache: Part) -> None:
        self._document, self._cache = document, cache
        origin = find(cache.xml, "x:cacheSource/x:worksheetSource")
        place = None if origin is None or origin.get(qn("r:id")) else locate(document, origin)
        reason = _obstacle(document, cache) if place else "data that is no range of this workbook"
        if reason or not place:
            message = f"Only Excel can rebuild this pivot table, since it uses {reason}."
            raise OfficeError("unsupported_type", message, "Its name and style can still be set.")
        self._source = read_source(*place)
        self.fields = self._source.fields
        self._pivots = [
            (sheet, Definition(document.package.edit(part.xml)), cells.areas_of(part.xml))
            for sheet, part in caches.pivots_of(document, cache)
        ]
        names = caches.field_names(cache)
        self._stored = dict(zip(map(str.lower, names), caches.stored_fields(cache), strict=True))
        self._old_keys = dict(
            zip(self._stored, caches.stored_keys(cache, document.date1904), strict=True)
        )
        for name in names:
            if formula := self._stored[name.lower()].get("formula"):
                self.fields.append(Field(name, [], "General", formula))
        self.follow_fields()

    def follow_fields(self) -> None:
        """Call again after adding a calculated field."""
        package, old = self._document.package, caches.field_names(self._cache)
        for _, pivot, _ in self._pivots:
            pivot.follow_fields(old, self.fields)
        holder = package.edit(package.ensure(self._cache.xml, "x:cacheFields"))
        holder[:] = [self._cache_field(field) for field in self.fields]
        holder.set("count", str(len(holder)))

    def finish(self) -> None:
        document, fields = self._document, self.fields
        old_keys = [self._old_keys.get(field.name.lower(), []) for field in fields]
        indexes = {field.name.lower(): index for index, field in enumerate(fields)}
        listed: set[int] = set()
        for sheet, pivot, old_areas in self._pivots:
            pivot.tidy()
            slicers = [cache for cache, _ in slicer_caches.links_to(sheet, pivot.xml)]
            sliced = {indexes.get(x.xml.get("sourceName", "").lower()): x for x in slicers}
            own = {*pivot.real(*AXES), *(index for index in sliced if index is not None)}
            orders = pivot.follow_items(fields, old_keys, own)
            figures = Figures(sheet, pivot, fields, orders)
            layout = Layout(pivot, fields, figures, document.date1904)
            cells.draw(sheet, pivot, layout, self._source, old_areas)
            listed |= own
            for index, slicer in sliced.items():
                if index is None:
                    slicer_caches.remove_cache(document, slicer)
                else:
                    _follow_slicer(slicer, pivot.fields[index], figures.allowed[index])
        caches.write_cache(document, self._cache, fields, listed)

    def _cache_field(self, field: Field) -> Xml:
        xml = self._stored.get(field.name.lower(), new("x:cacheField", {"numFmtId": 0}))
        xml.set("name", encode_name(field.name))
        if field.formula:
            self._document.package.update(xml, {"formula": field.formula, "databaseField": 0})
        return xml


def _follow_slicer(slicer: Part, field: Xml, allowed: set[int]) -> None:
    for tabular in find_all(slicer.xml, "x14:data/x14:tabular"):
        holder = slicer.package.edit(slicer.package.ensure(tabular, "x14:items"))
        items = enumerate(x for x in find_all(field, "x:items/x:item") if x.get("t") is None)
        holder[:] = [
            new("x14:i", {"x": x.get("x"), "s": 1 if n in allowed else None}) for n, x in items
        ]
        holder.set("count", str(len(holder)))


def _obstacle(document: ExcelDocument, cache: Part) -> str | None:
    """What the cache or its tables use that is not computed here."""
    if next(cache.xml.iter(qn("x:fieldGroup")), None) is not None:
        return "grouped fields"
    if find(cache.xml, "x:calculatedItems") is not None:
        return "calculated items"
    for _, part in caches.pivots_of(document, cache):
        pivot = Definition(part.xml)
        if any(not xml.get("type", "").startswith(_OURS) for xml in pivot.filters):
            return "a filter of dates"
        if any(xml.get("pivotShowAs") for xml in part.xml.iter(qn("x14:dataField"))):
            return "ranks, or shares of a parent or of a running total"
        if attribute(part.xml, "x:location/@colPageCount") not in (None, "1"):
            return "filters side by side"
        for field in pivot.fields:
            custom = [k for k, v in field.items() if k.endswith("Subtotal") and is_on(v)]
            if set(custom) - {"defaultSubtotal"}:
                return "subtotals with functions of their own"
            if sum(local_name(xml.tag) == "reference" for xml in field.iter()) > 1:
                return "an order by one column's figures"
    return None


def refresh_pivots(document: ExcelDocument, wanted: str | None = None) -> int:
    """Refresh all pivot tables, or one by its name or path; returns how many were rebuilt."""
    pivots = caches.pivots_of(document)
    if wanted:
        pivots = [pair for pair in pivots if pair[1].xml in _named(document, wanted)]
    rebuilt = 0
    for cache in dict.fromkeys(filter(None, (caches.cache_of(part) for _, part in pivots))):
        users = [part.xml.get("name", "") for _, part in caches.pivots_of(document, cache)]
        try:
            rebuild = Rebuild(document, cache)
        except OfficeError as fault:
            if fault.code != "unsupported_type":
                raise
            document.package.set(cache.xml, "refreshOnLoad", 1)
            message = f"{', '.join(users)}: {fault.message} Excel will, when it opens the file."
            document.warn("pivot_not_refreshed", message)
        else:
            rebuild.finish()
            rebuilt += len(users)
    return rebuilt


def _named(document: ExcelDocument, wanted: str) -> list[Xml]:
    from officecli.core.resolve import resolve_all

    every = [part.xml for _, part in caches.pivots_of(document)]
    if wanted.startswith("/"):
        found = [element.xml for element in resolve_all(document, wanted) if element.xml in every]
    else:
        found = [xml for xml in every if xml.get("name", "").lower() == wanted.lower()]
    if not found:
        hint = nearest(wanted, [xml.get("name", "") for xml in every])
        raise not_found(f"There is no pivot table {wanted}.", hint)
    return found
