"""The cells that a pivot cache copies, read as fields."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from officecli.base.errors import invalid, nearest, not_found
from officecli.excel import names
from officecli.excel.addresses import ADDRESS, area_of
from officecli.excel.display import Display
from officecli.excel.objects.base import number_at, settle_values
from officecli.excel.table_headings import headings_in
from officecli.excel.values import CellError, Value
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import Area, parse_area, quote_sheet, split_sheet
from officecli.opc.xml import Xml
from officecli.text.number_format import is_date_format

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument

NUMBER, TEXT, TRUTH, ERROR, BLANK = range(5)
Key = tuple[int, Any]
"""Equal for values that are one item (text in any case), and ordered as Excel orders items."""


def key_of(value: Value) -> Key:
    if isinstance(value, str):
        return (ERROR if isinstance(value, CellError) else TEXT), value.casefold()
    if value is None:
        return BLANK, 0
    return (TRUTH if isinstance(value, bool) else NUMBER), value


class Field:
    """A column of the source, or a calculated field, which has a formula and no values."""

    def __init__(self, name: str, values: list[Value], code: str, formula: str = "") -> None:
        self.name, self.values, self.formula = name, values, formula
        self.code = code
        """The number format of its first number."""
        self.is_date = is_date_format(code)

    @cached_property
    def keys(self) -> list[Key]:
        return list(map(key_of, self.values))

    @cached_property
    def items(self) -> dict[Key, Value]:
        """Its distinct values, as first met."""
        found: dict[Key, Value] = {}
        for key, value in zip(self.keys, self.values, strict=True):
            found.setdefault(key, value)
        return found


class Source(NamedTuple):
    sheet: Worksheet
    area: Area
    fields: list[Field]


def source_attributes(sheet: Worksheet, text: str) -> dict[str, str | None]:
    """What a user's `source` is stored as: a range, or the name of a table or of a range."""
    name, address = split_sheet(text := text.strip().removeprefix("="))
    if text.startswith("/"):
        name, _, address = text[1:].rpartition("/")
    if name is None and not (":" in address and ADDRESS.fullmatch(address)):
        return {"ref": None, "sheet": None, "name": address}
    home = sheet.document.sheet(name) if name else sheet
    return {"ref": str(area_of(address)), "sheet": home.name, "name": None}


def source_text(xml: Xml) -> str:
    return xml.get("name") or f"{quote_sheet(xml.get('sheet', ''))}!{xml.get('ref')}"


def locate(document: ExcelDocument, xml: Xml) -> tuple[Worksheet, Area] | None:
    """None for a name that stands for a formula rather than a range."""
    home = document.find_sheet(xml.get("sheet", ""))
    if not (name := xml.get("name")):
        return home or document.sheet(xml.get("sheet", "")), area_of(xml.get("ref"))
    known = []
    for sheet in document.sheets:
        for table, area in sheet.tables() if sheet.stored_part else ():
            known.append(table.xml.get("displayName", ""))
            if known[-1].lower() == name.partition("[")[0].lower():
                return sheet, _table_area(table.xml, area, name)
    for scope in (home, None):
        if (defined := names.find_name(document, name, scope)) is not None:
            owner, address = split_sheet(defined.text or "")
            found, cells = document.find_sheet(owner or ""), parse_area(address)
            return (found, cells) if found and cells else None
    hint = f"{nearest(name, known) or ''} A range is written Sheet1!A1:D50.".strip()
    raise not_found(f"There is no table or named range {name}.", hint)


def _table_area(table: Xml, area: Area, name: str) -> Area:
    """With its header and without its totals; `Sales[[Q1]:[Q4]]` takes only those columns."""
    from officecli.formula.nodes import TableReference

    reference = TableReference.parse(name) if "[" in name else None
    wanted = {column.lower() for column in reference.columns} if reference else set()
    columns = enumerate(headings_in(table), area.left)
    ends = [n for n, column in columns if column.lower() in wanted] or [area.left, area.right]
    return Area(area.top, ends[0], area.bottom - number_at(table, "totalsRowCount"), ends[-1])


def read_source(sheet: Worksheet, area: Area) -> Source:
    document = sheet.document
    settle_values(sheet)
    used = sheet.used_area(area)
    if area.height < 2 or used is None:
        raise invalid(f"{sheet.name}!{area} needs a header row, and data below it.")
    # All the empty rows below the data are one blank item, so one of them is enough.
    rows = sheet.values(area._replace(top=area.top + 1, bottom=min(area.bottom, used.bottom + 1)))
    display, fields = Display(document), list[Field]()
    for column, values in enumerate(zip(*rows, strict=True), area.left):
        value = sheet.value(area.top, column)
        text = value if isinstance(value, str) else display.text(sheet.record(area.top, column))
        heading = name = text[:250]
        if not heading.strip():
            cell = Area(area.top, column, area.top, column)
            raise invalid(f"{sheet.name}!{cell} is empty, but each source column needs a heading.")
        for repeat in range(2, len(fields) + 2):
            if name.lower() in (field.name.lower() for field in fields):
                name = f"{heading}{repeat}"
        first = next((n for n, v in enumerate(values, area.top + 1) if type(v) is float), None)
        code = display.code(sheet.record(first, column).style) if first else "General"
        fields.append(Field(name, list(values), code))
    return Source(sheet, area, fields)
