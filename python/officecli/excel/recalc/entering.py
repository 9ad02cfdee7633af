"""Store a typed formula as Excel would: plain, or as a dynamic array."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.excel.blank import beside
from officecli.excel.formulas import formula_markup
from officecli.excel.recalc.source import WorkbookSource
from officecli.excel.store.records import Record
from officecli.excel.worksheet import Worksheet
from officecli.formula.engine.dynamic import needs_arrays
from officecli.formula.engine.frame import Book
from officecli.formula.parser import parse
from officecli.formula.references import cell_name
from officecli.opc import xml
from officecli.opc.names import NS
from officecli.opc.xml import DECLARATION, find_all, new

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument

_DYNAMIC = "XLDAPR"
_TYPE = {"name": _DYNAMIC, "minSupportedVersion": 120000} | dict.fromkeys(
    "copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign "  # noqa: SIM905
    "coerce cellMeta".split(),
    1,
)
_PROPERTIES = (
    f'<futureMetadata xmlns="{NS["x"]}" name="{_DYNAMIC}" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"><xda:dynamicArrayProperties xmlns:xda='
    '"http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray"'
    ' fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
).encode()


def dynamic_mark(sheet: Worksheet, stored: str) -> bytes | None:
    """The `cm` attribute for a formula that needs dynamic arrays; None for a plain one."""
    book = Book(WorkbookSource(sheet.document))
    if needs_arrays(book, book.sheet(sheet.name) or book.sheets[0], parse(stored)):
        return b"%d" % dynamic_metadata(sheet.document)
    return None


def with_formula(record: Record, row: int, column: int, stored: str, mark: bytes | None) -> Record:
    if mark is None:
        return record._replace(formula=formula_markup(stored))
    markup = formula_markup(stored, {b"t": b"array", b"ref": cell_name(row, column).encode()})
    return record.with_attribute(b"cm", mark)._replace(formula=markup)


def dynamic_metadata(document: ExcelDocument) -> int:
    """The number of the cell metadata that marks a dynamic array, added if there is none."""
    package, main = document.package, document.main
    if (part := main.rels.first("sheetMetadata")) is None:
        data = DECLARATION + f'<metadata xmlns="{NS["x"]}"/>'.encode()
        part = package.add(beside(main, "metadata.xml"), "spreadsheetml.sheetMetadata", data)
        main.rels.add("sheetMetadata", part)
    types = package.ensure(part.xml, "x:metadataTypes")
    if _DYNAMIC not in [kind.get("name") for kind in types]:
        package.append(types, new("x:metadataType", _TYPE))
        package.set(types, "count", len(types))
        package.insert(part.xml, xml.parse(_PROPERTIES, part.name))
    number = str([kind.get("name") for kind in types].index(_DYNAMIC) + 1)
    blocks = package.ensure(part.xml, "x:cellMetadata")
    for index, block in enumerate(blocks, 1):
        if any(record.get("t") == number for record in find_all(block, "x:rc")):
            return index
    package.append(package.append(blocks, new("x:bk")), new("x:rc", {"t": number, "v": 0}))
    package.set(blocks, "count", len(blocks))
    return len(blocks)
