"""The cells behind a chart, and the caches that follow them."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from officecli.base.errors import OfficeError
from officecli.charts.markup import child
from officecli.charts.vectors import (
    Point,
    SeriesData,
    Vector,
    filled_down,
    read_vector,
    write_vector,
)
from officecli.formula.references import Area, parse_area, qualified, split_sheet
from officecli.opc.names import local_name, qns
from officecli.opc.part import Part
from officecli.opc.xml import parent_of

Block = tuple[str, Area]
_ROLES = qns("c:tx c:cat c:val c:xVal c:yVal c:bubbleSize c:plus c:minus")
_ROLES += qns("cx:txData cx:strDim cx:numDim")


class Cells(Protocol):
    """A workbook, as far as a chart needs one. An unknown sheet raises `not_found`."""

    def sheet_name(self, name: str | None) -> str:
        """As the workbook spells it; of the first sheet for None."""

    def definition(self, name: str) -> str | None:
        """What a defined name stands for."""

    def used(self, sheet: str, within: Area = ...) -> Area | None: ...

    def numbers(self, sheet: str, area: Area) -> list[list[float | None]]: ...

    def texts(self, sheet: str, area: Area) -> list[list[str | None]]:
        """As the cells show them."""

    def number_format(self, sheet: str, row: int, column: int) -> str: ...

    def may_have_changed(self, sheet: str, area: Area) -> bool: ...

    def write(self, sheet: str, row: int, column: int, value: Point) -> None: ...

    def finish(self) -> bytes:
        """Recalculate, and give the whole file."""


def blocks_of(ref: str | None, home: str | None = None) -> list[Block]:
    """The areas of `Sheet1!A1:A5` or `(S!A1,S!A3)`; none for a name or another file's cells."""
    text = (ref or "").strip().removeprefix("=").removeprefix("(").removesuffix(")")
    found = []
    for piece in re.findall(r"(?:'(?:[^']|'')*'|[^,])+", text):
        named, address = split_sheet(piece.strip())
        sheet, area = named or home, parse_area(address)
        if not sheet or area is None or "[" in sheet:
            return []
        found.append((sheet, area))
    return found


def reference_to(blocks: list[Block]) -> str:
    joined = ",".join(qualified(*block) for block in blocks)
    return f"({joined})" if blocks[1:] else joined


def clipped(cells: Cells, sheet: str, area: Area) -> Area:
    """Whole rows and columns end where their content does."""
    if not (area.whole_columns or area.whole_rows):
        return area
    used = cells.used(sheet, area) or Area(area.top, area.left, area.top, area.left)
    return (
        area._replace(bottom=used.bottom) if area.whole_columns else area._replace(right=used.right)
    )


def read_cells(
    cells: Cells, blocks: list[Block], numeric: bool | None, across: bool | None = None
) -> Vector:
    """With `numeric` None, numbers if no cell holds text. `across` says that points run in rows."""
    numbers: list[Point] = []
    levels: list[list[Point]] = [[]]
    for sheet, whole in blocks:
        area = clipped(cells, sheet, whole)
        if numeric is not False:
            numbers += (number for row in cells.numbers(sheet, area) for number in row)
        if not numeric:
            rows: list[list[Point]] = [list(row) for row in cells.texts(sheet, area)]
            if blocks[1:] or 1 in (area.height, area.width):
                levels[0] += (text for row in rows for text in row)
            else:
                in_rows = area.width > area.height if across is None else across
                levels = (rows if in_rows else [list(line) for line in zip(*rows, strict=True)])[
                    ::-1
                ]
    if numeric is None:
        filled = sum(number is not None for number in numbers)
        numeric = not levels[1:] and 0 < filled == sum(text is not None for text in levels[0])
    if not numeric:
        return Vector(levels[0], reference_to(blocks), groups=list(map(filled_down, levels[1:])))
    sheet, area = blocks[0]
    return Vector(numbers, reference_to(blocks), True, cells.number_format(sheet, *area[:2]))


def with_cells(data: SeriesData, cells: Cells) -> SeriesData:
    """Read from the cells what has no cache, as in Excel's newer charts and openpyxl's."""

    def filled(role: str, vector: Vector) -> Vector:
        if not vector.ref or any(point is not None for point in vector.points):
            return vector
        blocks = blocks_of(vector.ref) or blocks_of(cells.definition(vector.ref))
        numeric = None if role == "categories" else role != "name"
        with suppress(OfficeError):  # its sheet may be gone
            return read_cells(cells, blocks, numeric)._replace(ref=vector.ref) if blocks else vector
        return vector

    return SeriesData(*map(filled, SeriesData._fields, data))


def follow_cells(part: Part, cells: Cells, wanted: Callable[[str, Area], bool]) -> None:
    """Bring up to date the caches whose cells are `wanted`. One that is right stays untouched."""
    if child(part.xml, "pivotSource") is not None:
        return
    for formula in list(part.xml.iter(*qns("c:f cx:f"))):
        blocks = blocks_of(formula.text)
        if not blocks or not any(wanted(*block) for block in blocks):
            continue
        holder = parent_of(formula)
        if local_name(holder.tag).endswith("Ref"):
            holder = parent_of(holder)
        old, role = read_vector(holder), local_name(holder.tag)
        if holder.tag not in _ROLES:
            continue
        numeric = None if role == "xVal" or (role == "cat" and old.numeric) else old.numeric
        across = len(old.points) != blocks[0][1].height if old.groups else None
        fresh = read_cells(cells, blocks, numeric, across)
        if (fresh.texts(), list(fresh.groups)) != (old.texts(), list(old.groups)):
            part.package.edit(holder)
            write_vector(holder, fresh._replace(ref=old.ref))
