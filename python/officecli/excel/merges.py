"""Merged cells."""

from __future__ import annotations

from functools import lru_cache

from officecli.base.errors import invalid
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import Area, parse_area
from officecli.opc.xml import Xml, find, find_all, new

_area = lru_cache(maxsize=1 << 16)(parse_area)


def merged_areas(sheet: Worksheet) -> dict[Area, Xml]:
    def read() -> dict[Area, Xml]:
        found = find_all(sheet.xml, "x:mergeCells/x:mergeCell")
        return {area: xml for xml in found if (area := _area(xml.get("ref", "")))}

    return sheet.part.cached("merges", read)


def merge_at(sheet: Worksheet, row: int, column: int) -> Area | None:
    return next((area for area in merged_areas(sheet) if area.holds(row, column)), None)


def merge(sheet: Worksheet, area: Area) -> None:
    """The cells that a merge hides keep their values."""
    merged = merged_areas(sheet)
    if area.is_cell or area in merged:
        return
    for other in merged:
        if other.overlaps(area):
            hint = f"Set merge=false on {other} first."
            raise invalid(f"{area} overlaps the merged cells {other}.", hint)
    for table, other in sheet.tables():
        if other.overlaps(area):
            raise invalid(f"{area} overlaps the table {table.xml.get('displayName')} ({other}).")
    holder = sheet.package.ensure(sheet.xml, "x:mergeCells")
    sheet.package.append(holder, new("x:mergeCell", {"ref": area}))
    sheet.package.set(holder, "count", len(merged) + 1)


def unmerge(sheet: Worksheet, area: Area) -> None:
    """Split every merge that touches an area."""
    doomed = [xml for other, xml in merged_areas(sheet).items() if other.overlaps(area)]
    for xml in doomed:
        sheet.package.remove(xml)
    if doomed and (holder := find(sheet.xml, "x:mergeCells")) is not None:
        sheet.package.set(holder, "count", len(holder))
        sheet.package.remove(None if len(holder) else holder)
