"""A workbook as its charts see it: the one around them, or one embedded behind a chart."""

from __future__ import annotations

from officecli.base.errors import invalid
from officecli.excel import names
from officecli.excel.display import Display
from officecli.excel.document import ExcelDocument
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import GRID, Area, split_sheet
from officecli.opc.part import Part


class WorkbookCells:
    """Implements `charts.cells.Cells`."""

    def __init__(self, document: ExcelDocument) -> None:
        self._document = document
        self._note_changes()

    def _note_changes(self) -> None:
        self._changes, self._restructured = self._document.changes[:], self._document.restructured

    def _sheet(self, name: str) -> Worksheet:
        if not (sheet := self._document.sheet(name)).has_cells:
            raise invalid(f"The sheet {sheet.name} has no cells.")
        return sheet

    def sheet_name(self, name: str | None) -> str:
        return (self._document.sheets[0] if name is None else self._sheet(name)).name

    def definition(self, name: str) -> str | None:
        """A sheet's own name wins over the workbook's, and that over another sheet's."""
        document, (owner, wanted) = self._document, split_sheet(name)
        wanted = wanted.rpartition("!")[2].lower()  # after `[0]!`, say
        alike = [x for x in names.all_names(document) if x.get("name", "").lower() == wanted]
        scopes = document.find_sheet(owner or ""), None
        ranked = [*(names.find_name(document, wanted, scope) for scope in scopes), *alike]
        return next((xml.text for xml in ranked if xml is not None), None)

    def used(self, sheet: str, within: Area = GRID) -> Area | None:
        return self._sheet(sheet).used_area(within)

    def numbers(self, sheet: str, area: Area) -> list[list[float | None]]:
        rows = self._sheet(sheet).values(area)
        return [[float(v) if type(v) in (int, float) else None for v in row] for row in rows]  # type: ignore[arg-type]

    def texts(self, sheet: str, area: Area) -> list[list[str | None]]:
        shown = dict(Display(self._document).rows(self._sheet(sheet), area))
        rows = (shown.get(number, {}) for number in range(area.top, area.bottom + 1))
        return [[row.get(n) or None for n in range(area.left, area.right + 1)] for row in rows]

    def number_format(self, sheet: str, row: int, column: int) -> str:
        return self._document.styles.number_format(self._sheet(sheet).record(row, column).style)

    def may_have_changed(self, sheet: str, area: Area) -> bool:
        """In the settle step just done: by an edit, or by recalculation."""
        found = self._document.find_sheet(sheet)
        if found is None or not found.stored_part:
            return False
        if self._restructured:
            return found.has_cells
        if any(c.area.overlaps(area) and c.sheet.part is found.part for c in self._changes):
            return True
        if not found.part.dirty or not found.has_cells:
            return False
        if not found.rows.was_edited(area.top, area.bottom):
            return False  # a new result would have been written there
        formulas = (cell.formula for _, row in found.rows.records(area) for cell in row.values())
        spills = b't="array"'  # into cells that have no formula
        return any(formulas) or found.rows.may_hold(spills)

    def write(self, sheet: str, row: int, column: int, value: float | str | None) -> None:
        """A cell that holds the value already keeps its formula."""
        if (found := self._sheet(sheet)).value(row, column) != value:
            found.write_value(row, column, float(value) if isinstance(value, int) else value)

    def finish(self) -> bytes:
        self._note_changes()
        self._document.settle()
        return self._document.package.to_bytes()


def update_charts(document: ExcelDocument) -> None:
    """Let the caches of charts follow the changes that have just been recalculated."""
    from officecli.charts.cells import follow_cells

    cells = WorkbookCells(document)
    for part in filter(_is_chart, list(document.package)):
        follow_cells(part, cells, cells.may_have_changed)


def _is_chart(part: Part) -> bool:
    return part.content_type.endswith(("drawingml.chart+xml", "chartex+xml"))
