"""Counts of what a sheet holds."""

from __future__ import annotations

from collections import Counter

from officecli.excel.store.records import COLUMNS, to_record
from officecli.excel.worksheet import Worksheet
from officecli.opc.names import qn, qns

_TYPES = {b"": "Number", b"n": "Number", b"b": "Boolean", b"e": "Error", b"d": "Date"}


class Census:
    def __init__(self, sheet: Worksheet) -> None:
        self.rows = self.columns = self.cells = self.formulas = 0
        self.types: Counter[str] = Counter()
        kinds: Counter[bytes] = Counter()
        for _, cells in sheet.rows.fields() if sheet.has_cells else ():
            self.rows, self.cells = self.rows + 1, self.cells + len(cells)
            self.columns = max(self.columns, COLUMNS[cells[-1][0]] if cells else 0)
            kinds.update([fields[2] for fields in cells if fields[4] and not fields[3]])
            for record in [to_record(f) for f in cells if f[5] or (f[3] and f[4])]:
                self.formulas += bool(record.formula)
                kinds[b"picture" if record.attribute(b"vm") else record.type] += not record.is_empty
        for kind, number in kinds.items():
            self.types[_TYPES.get(kind, "Rich" if kind == b"picture" else "String")] += number
        self.empty = self.cells - self.types.total()
        part = sheet.stored_part
        self.tables = len(part.rels.of_type("table")) if part else 0
        self.pivots = len(part.rels.of_type("pivotTable")) if part else 0
        drawing = part and part.rels.first("drawing")
        self.charts = len(list(drawing.xml.iter(*qns("c:chart cx:chart")))) if drawing else 0
        objects = part.xml.iter(qn("x:oleObject")) if part else ()
        self.objects = len({xml.get("shapeId") for xml in objects})
