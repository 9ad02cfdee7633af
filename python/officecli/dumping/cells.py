"""Take out of a sheet the values, formulas and formats that props can put back."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from officecli.dumping.recipes import Item
from officecli.dumping.trial import Run
from officecli.excel.cell import Cell
from officecli.excel.formulas import groups_of
from officecli.excel.rich_text import item_of
from officecli.excel.sheet import Sheet
from officecli.excel.store.records import Record
from officecli.excel.values import emptied, json_value, value_of
from officecli.formula.references import GRID, MAX_COLUMN, MAX_ROW, Area, cell_name


def are_few(sheets: Iterable[Any], most: int) -> bool:
    """Whether the sheets together hold no more than `most` cells."""
    grids = (sheet.sheet for sheet in sheets if sheet.sheet.has_cells)
    counts = (len(cells) for grid in grids for _, cells in grid.rows.fields(GRID))
    return all(total <= most for total in accumulate(counts))


def hollow(sheet: Sheet, path: str, run: Run) -> list[Item]:
    cells, items = sheet.sheet, list[Item]()
    if not cells.has_cells:
        return items
    fixed = [array.area for array in groups_of(cells).arrays if array.area]
    fixed += [area._replace(bottom=area.top) for _, area in cells.tables()]
    looks: dict[int, dict[str, Any] | None] = {0: {}}
    for row, records in list(cells.rows.records(GRID)):
        left: dict[int, Record | None] = {}
        for column, record in records.items():
            cell = Cell.at(sheet, row, column)
            if (
                any(area.holds(row, column) for area in fixed)
                or (held := _content(cell, record)) is None
            ):
                continue
            if record.style not in looks:
                looks[record.style] = _look(cell, path, run)
            look = None if cells.default_style(row, column) else looks[record.style]
            if props := (look or {}) | held:
                items.append(
                    {"command": "set", "path": f"{path}/{cell_name(row, column)}", "props": props}
                )
                left[column] = emptied(record) if look is None else None
        cells.rows.put(row, left)
    return items


def items_for(sheet: Sheet, area: Area) -> list[Item]:
    """For a range, which has no package to fall back on: all that props can say of each cell."""
    items = []
    for row, records in sheet.sheet.rows.records(area):
        for column, record in records.items():
            cell = Cell.at(sheet, row, column)
            formula = cell.format().get("formula")
            held = _content(cell, record) or (
                {"formula": formula} if formula else {"value": cell.get_text(), "type": "string"}
            )
            if props := _style_props(cell) | ({} if record.is_empty else held):
                items.append({"command": "set", "path": cell.path, "props": props})
    return items


def _content(cell: Cell, record: Record) -> dict[str, Any] | None:
    if record.attributes or record.rest or record.type in (b"e", b"d"):
        return None
    if record.formula:
        return {"formula": cell.format()["formula"]} if record.formula.startswith(b"<f>") else None
    value, item = value_of(record, cell.document), item_of(record, cell.document)
    if isinstance(value, str):
        plain = value and item.count(b"<") <= 2 and value.replace("\n", "").isprintable()
        return {"value": value, "type": "string"} if plain else None
    return {} if value is None else {"value": json_value(value)}


def _style_props(cell: Cell) -> dict[str, Any]:
    known = cell.kind.table
    found = ((key, value, known.lookup(key)[0]) for key, value in cell.format().items())
    return {
        key: value
        for key, value, prop in found
        if prop and prop.on == "style" and "s" in prop.verbs
    }


def _look(cell: Cell, path: str, run: Run) -> dict[str, Any] | None:
    """The props that give a bare cell just this format, if there are any."""
    document, sheet, props = cell.document, cell.sheet, _style_props(cell)
    wanted = document.styles.look(cell.record.style)
    with document.package.journal.savepoint() as journal:
        sheet.rows.put(MAX_ROW, {MAX_COLUMN: Record()})
        item = {
            "command": "set",
            "path": f"{path}/{cell_name(MAX_ROW, MAX_COLUMN)}",
            "props": props,
        }
        exact = (
            run(document, item).success
            and document.styles.look(sheet.record(MAX_ROW, MAX_COLUMN).style) == wanted
        )
        journal.roll_back()
    return props if exact else None
