"""The tables of a workbook."""

from __future__ import annotations

from officecli.check.findings import Report, quoted
from officecli.check.inspection import repeats
from officecli.check.rules.cells import Cells
from officecli.check.rules.formulas import is_legal_name
from officecli.core.units import as_int
from officecli.excel.store.markup import decode_controls
from officecli.formula.references import Area, cell_name, parse_area
from officecli.opc.xml import Xml, find, find_all


def check(table: Xml, cells: Cells, report: Report) -> None:
    if (area := parse_area(table.get("ref", ""))) is None:
        report.off_grid(table, "range", table.get("ref"))
        return
    columns = find_all(table, "x:tableColumns/x:tableColumn")
    headers = as_int(table.get("headerRowCount"), 1)
    if len(columns) != area.width:
        message = f"The table is {area.width} cells wide, but has {len(columns)} columns."
        report.add("table-size", table, message, "Give it one x:tableColumn for each.")
    if area.height <= headers + as_int(table.get("totalsRowCount")):
        report.add("table-size", table, "The table has no data row.", "Extend its ref by a row.")
    if not headers and (sieve := find(table, "x:autoFilter")) is not None:
        message = "A table with no header row cannot have a filter."
        report.add("table-overlap", sieve, message, "Remove x:autoFilter.")
    for name, column in repeats((column.get("name", "").lower(), column) for column in columns):
        message = f"Another column is named {quoted(name)}."
        report.add("table-header", column, message, "Rename one, and its header cell.")
    _check_headers(columns, area, cells if headers else None, report)


def check_names(tables: list[tuple[Report, Xml]], defined: set[str]) -> None:
    names, ids = set(defined), set()
    for report, table in tables:
        name = table.get("displayName", "")
        if not is_legal_name(name):
            fix = "Use letters, digits, . and _, unlike any cell address."
            report.add("table-name", table, f"{quoted(name)} cannot name a table.", fix)
        if name.lower() in names:
            report.add("table-name", table, f"The name {quoted(name)} is taken.", "Rename it.")
        if table.get("id") in ids:
            message = f"Another table has the id {table.get('id')}."
            report.add("table-name", table, message, "Renumber one.")
        names.add(name.lower())
        ids.add(table.get("id"))


def _check_headers(columns: list[Xml], area: Area, cells: Cells | None, report: Report) -> None:
    for number, column in enumerate(columns[: area.width], area.left):
        if not (name := decode_controls(column.get("name", ""))):
            report.add("table-header", column, "The column has no name.", "Name it.")
        elif cells and cells.texts.get((area.top, number)) != name:
            message = f"{cell_name(area.top, number)} does not hold the text {quoted(name)}."
            report.add("table-header", column, message, "Write the column's name there, as text.")
