"""Cells as Excel shows them, through their number formats."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from officecli.excel.formulas import read_formula
from officecli.excel.store.records import COLUMNS, Record, to_record
from officecli.excel.values import CellError, Value, plain_text, value_of
from officecli.formula.references import GRID, Area

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument
    from officecli.excel.worksheet import Worksheet

_REMEMBERED = 200_000


class Display:
    """Good for one read: it remembers formats and texts, and does not see later edits."""

    def __init__(self, document: ExcelDocument) -> None:
        self._document = document
        self._date1904 = document.date1904
        self._codes: dict[int, str] = {}

    def code(self, style: int) -> str:
        if style not in self._codes:
            self._codes[style] = self._document.styles.number_format(style)
        return self._codes[style]

    def text(self, record: Record) -> str:
        value = value_of(record, self._document)
        if value is None or isinstance(value, bool | CellError):
            return plain_text(value)
        code = self.code(record.style)
        # General shows all fifteen digits, since no column width cuts it short here.
        if code == "General" or (isinstance(value, str) and "@" not in code):
            return plain_text(value)
        return _formatter(code)(value, self._date1904)

    def iso_date(self, record: Record, value: Value) -> str | None:
        """A number in a date or time format, spelled so that it sorts."""
        if not isinstance(value, float) or (code := self.code(record.style)) == "General":
            return None
        from officecli.text.number_format import is_date_format

        if value < 0 or "[h" in code.lower() or not is_date_format(code):
            return None
        parts = ["yyyy-mm-dd"] * (value >= 1) + ["hh:mm:ss"] * (value < 1 or value % 1 > 0)
        return _formatter('"T"'.join(parts))(value, self._date1904)

    def rows(self, sheet: Worksheet, area: Area = GRID) -> Iterator[tuple[int, dict[int, str]]]:
        """For each row that shows something in the area, its texts by column."""
        known: dict[tuple[bytes, bytes, bytes], str] = {}
        general = {b"": self.code(0) == "General"}
        for number, cells in sheet.rows.fields(area):
            texts: dict[int, str] = {}
            for fields in cells:
                letters, style, kind, others, raw, content = fields
                if content.startswith(b"<f") and content.endswith(b"</v>"):
                    raw = content[content.rfind(b">", 0, -1) + 1 : -4]
                if not raw or others:
                    text = (
                        self.shown(sheet, number, COLUMNS[letters], to_record(fields))
                        if raw or content
                        else ""
                    )
                elif not kind and general.get(style) and raw.replace(b".", b"", 1).isdigit():
                    text = f"{float(raw):.15G}"
                elif (text := known.get((style, kind, raw), "")) == "":
                    text = self.text(Record(int(style or 0), kind, raw))
                    general[style] = self.code(int(style or 0)) == "General"
                    if len(known) < _REMEMBERED:
                        known[style, kind, raw] = text
                if text:
                    texts[COLUMNS[letters]] = text
            if texts:
                yield number, texts

    def shown(self, sheet: Worksheet, row: int, column: int, record: Record) -> str:
        """`text`, or for a formula with no result, the formula."""
        if record.formula and not (record.value or record.inline) and record.type != b"str":
            return f"={shown_formula(read_formula(sheet, row, column, record).text)}"
        return self.text(record)


@lru_cache(maxsize=512)
def _formatter(code: str) -> Callable[[float | str, bool], str]:
    from officecli.text.number_format import compile_format

    return compile_format(code).text


def shown_formula(stored: str) -> str:
    if "_xl" not in stored:
        return stored
    from officecli.formula.storage import to_shown

    return to_shown(stored)
