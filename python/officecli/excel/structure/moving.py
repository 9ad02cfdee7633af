"""Carry stored cells to their new addresses."""

from __future__ import annotations

from typing import Literal, TypeAlias

from officecli.base.errors import invalid
from officecli.excel.store.records import (
    CELL,
    cells_of,
    join_row,
    renumbered,
    split_row,
    with_cells,
    without_spans,
)
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import Area, cell_name, column_letters
from officecli.formula.rewriting import GridChange, Shift

Extent: TypeAlias = Literal["rows", "columns"] | Area
"""What moves: whole rows, whole columns, or some of the cells in an area."""


def carry_cells(sheet: Worksheet, change: GridChange, extent: Extent) -> None:
    if extent == "rows":
        _move_rows(sheet, change)
    elif extent == "columns":
        _move_columns(sheet, change)
    else:
        _move_some(sheet, change, extent)


def _move_rows(sheet: Worksheet, change: GridChange) -> None:
    vacated: dict[int, bytes] = {}
    arrived: dict[int, bytes] = {}
    places = {number: change.cell(number, 1) for number in sheet.rows.numbers()}
    for number, row in sheet.rows.each([n for n, place in places.items() if place != (n, 1)]):
        vacated[number] = b""
        if place := places[number]:
            arrived[place[0]] = renumbered(row, number, place[0])
        else:
            _check_expendable(change, row, f"Row {number}")
    sheet.rows.put_rows(vacated | arrived)


def _move_columns(sheet: Worksheet, change: GridChange) -> None:
    places: dict[int, tuple[int, int] | None] = {}
    changed: dict[int, bytes] = {}
    for number, row in sheet.rows.rows():
        attributes, content = split_row(row)
        old, cells = cells_of(content), {}
        for column, cell in old.items():
            if column not in places:
                places[column] = change.cell(1, column)
            if (place := places[column]) is None:
                _check_expendable(change, cell, cell_name(number, column))
            else:
                cells[place[1]] = cell if place[1] == column else _at(cell, number, place[1])
        if cells != old:
            content = b"".join([cells[column] for column in sorted(cells)])
            changed[number] = join_row(number, without_spans(attributes), content)
    sheet.rows.put_rows(changed)


def _move_some(sheet: Worksheet, change: GridChange, within: Area) -> None:
    rows: dict[int, dict[int, bytes]] = {}
    for number, row in sheet.rows.rows(within.top, within.bottom):
        for column, cell in cells_of(row).items():
            if (place := change.cell(number, column)) != (number, column):
                rows.setdefault(number, {}).setdefault(column, b"")
                if place:
                    rows.setdefault(place[0], {})[place[1]] = _at(cell, *place)
                else:
                    _check_expendable(change, cell, cell_name(number, column))
    sheet.rows.put_rows({n: with_cells(sheet.rows.row(n), n, cells) for n, cells in rows.items()})


def _at(cell: bytes, row: int, column: int) -> bytes:
    return b'<c r="%b%d%b' % (column_letters(column).encode(), row, cell[cell.index(b'"', 6) :])


def _check_expendable(change: GridChange, markup: bytes, what: str) -> None:
    inserting = isinstance(change, Shift) and not change.delete
    if inserting and any(fields[4] or fields[5] for fields in CELL.findall(markup)):
        raise invalid(f"{what} holds data, and would be pushed off the sheet.", "Clear it first.")
