"""The grid of a Word table."""

from __future__ import annotations

from collections.abc import Iterator

from officecli.check.findings import Report
from officecli.core.units import as_int
from officecli.opc.names import qn, qns
from officecli.opc.xml import Xml, attribute, find, find_all

_WRAPPERS = qns("w:sdt w:sdtContent w:customXml mc:AlternateContent mc:Choice")
_BLOCKS = qns("w:p w:tbl w:altChunk")
_MOST_COLUMNS = 63


def check_table(table: Xml, report: Report) -> None:
    columns = len(find_all(table, "w:tblGrid/w:gridCol"))
    merging: set[int] = set()
    for row in _members(table, qn("w:tr")):
        cells = list(_members(row, qn("w:tc")))
        if len(cells) > _MOST_COLUMNS:
            message = f"The row has {len(cells)} cells; Word allows {_MOST_COLUMNS}."
            report.add("word-limit", row, message, "Split the table.")
        at = as_int(attribute(row, "w:trPr/w:gridBefore/@w:val"))
        above, merging = merging, set()
        for cell in cells:
            blocks = list(_members(cell, *_BLOCKS))
            if not blocks or blocks[-1].tag == qn("w:tbl"):
                message = "The cell does not end with a paragraph."
                report.add("cell-paragraph", cell, message, "Append <w:p/>.")
            if (merge := find(cell, "w:tcPr/w:vMerge")) is not None:
                if merge.get(qn("w:val")) != "restart" and at not in above:
                    message = "The vertical merge has no starting cell above it."
                    report.add("table-grid", merge, message, 'Start it with w:val="restart".')
                merging.add(at)
            at += as_int(attribute(cell, "w:tcPr/w:gridSpan/@w:val"), 1)
        if 0 < columns < at:  # Word works out a grid that is left empty
            message = f"The row spans {at} columns, but the grid has {columns}."
            report.add("table-grid", row, message, "Add w:gridCol elements, or narrow a span.")


def _members(parent: Xml, *tags: str) -> Iterator[Xml]:
    for child in parent:
        if (tag := child.tag) in tags:
            yield child
        elif tag in _WRAPPERS:
            yield from _members(child, *tags)
