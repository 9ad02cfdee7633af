"""A workbook's stores, as the evaluator reads them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from officecli.core.units import is_on
from officecli.excel import names
from officecli.excel.recalc.scanning import Scan
from officecli.excel.store.markup import decode_controls
from officecli.excel.store.records import CELL, COLUMNS, Fields, to_record
from officecli.excel.values import CellError, Value, value_of
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import MAX_COLUMN, Area, column_letters
from officecli.formula.tables import Table
from officecli.formula.values import ERROR_VALUES, VALUE, Scalar, Unknown
from officecli.formula.workbook import Run
from officecli.opc.xml import attribute, find_all

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument

_HIDDEN = re.compile(rb"""hidden\s*=\s*["'](?:1|true)""")
_SINGLE_SCANS = 8  # one pass over all cells costs about as much as this many for one column
_ADDRESS = rb'<c r="([A-Z]+)\d+"'


def to_scalar(value: Value) -> Scalar:
    if type(value) is CellError:
        return ERROR_VALUES.get(value, VALUE)
    return None if type(value) is float and value - value != 0 else value


class SheetSource:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet, self.name = sheet, sheet.name
        self.scan = Scan(sheet)
        self.forget_values()

    def forget_values(self) -> None:
        self._scans = 0
        self._hidden: set[int] | None = None

    def runs(self) -> Sequence[Run]:
        return self.scan.runs if self.sheet.has_cells else ()

    def outlines(self) -> Collection[str]:
        return self.scan.outlines if self.sheet.has_cells else ()

    def value(self, row: int, column: int) -> Scalar:
        return to_scalar(self.sheet.value(row, column)) if self.sheet.has_cells else None

    @cached_property
    def _is_regular(self) -> bool:
        """Whether each cell starts with its address, so that a column can be found in the bytes."""
        irregular = re.compile(rb'<c(?! r="[A-Z])[\s/>]')
        return not any(irregular.search(piece) for piece in self.sheet.rows.pieces())

    def columns(self, left: int, right: int) -> dict[int, list[Scalar]]:
        found: dict[int, list[Scalar]] = {column: [] for column in range(left, right + 1)}
        if not self.sheet.has_cells:
            return found
        rows = self.sheet.rows
        self._scans += len(found)
        if self._scans <= _SINGLE_SCANS and self._is_regular:
            for column, values in found.items():
                address = b'<c r="%b(\\d+)"' % column_letters(column).encode()
                pattern = re.compile(CELL.pattern.replace(_ADDRESS, address), re.S)
                for piece in rows.pieces():
                    for fields in pattern.findall(piece):
                        self._put(values, int(fields[0]), fields)
        else:
            for row, cells in rows.fields():
                for fields in cells:
                    if fields[4] or fields[5]:
                        self._put(found.setdefault(COLUMNS[fields[0]], []), row, fields)
        return found

    def _put(self, values: list[Scalar], row: int, fields: Fields) -> None:
        _, _, kind, others, raw, content = fields
        value: Scalar
        try:
            if others or kind not in (b"", b"s"):
                raise ValueError
            if not raw:
                if not content:
                    return
                raw = content[content.rindex(b"<v>") + 3 : -4]
            value = self.sheet.document.shared_text(int(raw)) if kind else float(raw)
        except ValueError:
            value = to_scalar(value_of(to_record(fields), self.sheet.document))
        if row > len(values):
            values += [None] * (row - len(values))
        values[row : row + 1] = (value,)

    def extent(self) -> tuple[int, int]:
        return (self.sheet.rows.last_row(), MAX_COLUMN) if self.sheet.has_cells else (0, 0)

    def blocks_spill(self, area: Area) -> bool:
        from officecli.excel.merges import merged_areas

        taken = [*merged_areas(self.sheet), *(extent for _, extent in self.sheet.tables())]
        return any(area.overlaps(other) for other in taken)

    def hidden_rows(self, filtered_only: bool) -> Collection[int]:
        """As in Excel, once a sheet has an active filter all its hidden rows count as filtered."""
        sheet = self.sheet
        if self._hidden is None:
            candidates = sheet.rows.rows_matching(_HIDDEN) if sheet.has_cells else []
            on = (b"1", b"true")
            self._hidden = {
                n for n in candidates if sheet.rows.row_attributes(n).get(b"hidden") in on
            }
        if not filtered_only or not self._hidden:
            return self._hidden
        trees = [sheet.xml, *(part.xml for part, _ in sheet.tables())]
        active = any(find_all(tree, "x:autoFilter/x:filterColumn") for tree in trees)
        return self._hidden if active or attribute(sheet.xml, "x:sheetPr/@filterMode") else ()


class WorkbookSource:
    def __init__(self, document: ExcelDocument) -> None:
        self.document = document
        self.date1904 = document.date1904
        self.sources = [SheetSource(sheet) for sheet in document.sheets]

    @property
    def iteration(self) -> tuple[int, float] | None:
        def setting(name: str) -> str | None:
            return attribute(self.document.main.xml, f"x:calcPr/@{name}")

        if not is_on(setting("iterate")):
            return None
        return int(setting("iterateCount") or 100), float(setting("iterateDelta") or 0.001)

    def sheets(self) -> Sequence[SheetSource]:
        return self.sources

    def names(self) -> dict[tuple[int | None, str], str]:
        def read() -> dict[tuple[int | None, str], str]:
            found = {}
            for xml in names.all_names(self.document):
                scope, name = xml.get("localSheetId", ""), xml.get("name", "").lower()
                key = int(scope) if scope.isdecimal() else None, name.removeprefix("_xlnm.")
                found[key] = xml.text or ""
            return found

        return self.document.main.cached("definitions", read)

    def tables(self) -> list[Table]:
        return [
            Table(
                part.xml.get("displayName") or part.xml.get("name", ""),
                sheet.name,
                area,
                tuple(
                    decode_controls(column.get("name", ""))
                    for column in find_all(part.xml, "x:tableColumns/x:tableColumn")
                ),
                int(part.xml.get("headerRowCount") or 1),
                int(part.xml.get("totalsRowCount") or 0),
            )
            for sheet in self.document.sheets
            if sheet.stored_part
            for part, area in sheet.tables()
        ]

    def pivot_cell(
        self, sheet: str, area: Area, field: str, items: Sequence[tuple[str, Scalar]]
    ) -> tuple[int, int] | None:
        raise Unknown("it reads a pivot table")

    def now(self) -> datetime:
        return datetime.now()
