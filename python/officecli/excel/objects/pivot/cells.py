"""Put a pivot table's layout on its sheet, and take it off again."""

from __future__ import annotations

from officecli.base.errors import invalid
from officecli.core.units import parse_number
from officecli.excel.display import Display
from officecli.excel.objects.base import number_at
from officecli.excel.objects.pivot.definition import Definition, put
from officecli.excel.objects.pivot.layout import Layout, Shown
from officecli.excel.objects.pivot.source import Source
from officecli.excel.objects.table import occupied
from officecli.excel.spans import default_width, spans_for
from officecli.excel.store.records import Record
from officecli.excel.values import with_value
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import GRID, Area, parse_area
from officecli.opc.xml import Xml, attribute, find

_WIDEST = 50


def body_of(pivot: Xml) -> Area | None:
    return parse_area(attribute(pivot, "x:location/@ref") or "")


def areas_of(pivot: Xml) -> list[Area]:
    """The cells that it fills now: its body, and the filters above."""
    location = find(pivot, "x:location")
    if (body := body_of(pivot)) is None or attribute(location, "@firstDataRow") is None:
        return []
    rows, columns = number_at(location, "rowPageCount"), number_at(location, "colPageCount", 1)
    above = Area(max(1, body.top - rows - 1), body.left, body.top - 2, body.left + 3 * columns - 2)
    return [body, above] if rows and body.top > 2 else [body]


def erase(sheet: Worksheet, areas: list[Area]) -> None:
    for area in areas:
        sheet.erase(area)


def draw(
    sheet: Worksheet, pivot: Definition, layout: Layout, source: Source, old: list[Area]
) -> None:
    """Cells keep their formats for as long as the table keeps its place and its shape."""
    corner, pages = body_of(pivot.xml) or Area(1, 1, 1, 1), len(pivot.pages)
    top, left = max(corner.top, pages + 2 if pages else 1), corner.left
    body = Area(top, left, top + layout.height - 1, left + max(1, layout.width) - 1)
    if not GRID.covers(body):
        raise invalid(f"{pivot.xml.get('name')} would reach beyond the edge of the sheet.")
    for location in pivot.xml.iterchildren("{*}location"):
        put(location, ref=body, firstHeaderRow=layout.first_header_row, firstDataRow=layout.top)
        put(location, firstDataCol=layout.left, rowPageCount=pages or None)
        put(location, colPageCount=1 if pages else None)
    areas = areas_of(pivot.xml)
    if areas != old:
        erase(sheet, old)
        for area in areas:
            _check_free(sheet, pivot.xml, area, source)
    for area in areas:
        for row, cells in sheet.every_record(area):
            made = {
                column: _record(sheet, cell, layout.cells.get((row - top, column - left)))
                for column, cell in cells.items()
            }
            sheet.write(
                row, {column: cell for column, cell in made.items() if cell != cells[column]}
            )
    if areas != old and pivot.flag("useAutoFormatting"):
        _widen(sheet, body._replace(top=areas[-1].top))
    pivot.set_list("rowItems", layout.rows.stored())
    pivot.set_list("colItems", layout.columns.stored())


def _widen(sheet: Worksheet, area: Area) -> None:
    """A number too wide for its column would show as ####."""
    longest: dict[int, int] = {}
    for _, texts in Display(sheet.document).rows(sheet, area):
        for column, text in texts.items():
            longest[column] = max(longest.get(column, 0), len(text))
    for column, length in longest.items():
        width = attribute(sheet.column_span(column), "@width") or default_width(sheet)
        if (wanted := min(length + 3, _WIDEST)) > parse_number(width):
            for span in spans_for(sheet, column, column):
                sheet.package.update(span, {"width": wanted, "customWidth": 1})


def _check_free(sheet: Worksheet, pivot: Xml, area: Area, source: Source) -> None:
    name, hint = pivot.get("name"), "Make room, or give it another position."
    taken = occupied(sheet, pivot)
    taken += [("its own source", source.area)] if source.sheet.entry is sheet.entry else []
    taken += [("cells that are in use", used)] if (used := sheet.used_area(area)) else []
    for what, other in taken:
        if other.overlaps(area):
            raise invalid(f"{name} needs {area}, which overlaps {what} ({other}).", hint)


def _record(sheet: Worksheet, old: Record, shown: Shown | None) -> Record:
    style, styles = old.style, sheet.document.styles
    if shown is None:
        return Record(style)
    value, number_format, indent = shown
    key = styles.format_id(number_format) if isinstance(number_format, str) else number_format

    def edit(tree: Xml) -> None:
        if key:
            put(sheet.package.ensure(tree, "x:numFmt"), numFmtId=key)
        if indent:
            put(sheet.package.ensure(tree, "x:alignment"), horizontal="left", indent=indent)

    if key or indent:
        style = styles.derive(style, ("pivot", key, indent), edit)
    return with_value(Record(style), value)
