"""Cells as Excel shows them, through their number formats."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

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
        known: dict[tuple[bytes, ...], str] = {}
        for number, cells in sheet.rows.fields(area):
            texts: dict[int, str] = {}
            for fields in cells:
                if not (fields[4] or fields[5]):
                    continue
                if (text := known.get(key := fields[1:])) is None:
                    text = self.text(record := to_record(fields))
                    if record.formula and not record.value and record.type != b"str":
                        text = _uncomputed(sheet, number, COLUMNS[fields[0]])
                    elif not record.formula and len(known) < _REMEMBERED:
                        known[key] = text
                if text:
                    texts[COLUMNS[fields[0]]] = text
            if texts:
                yield number, texts


@lru_cache(maxsize=512)
def _formatter(code: str) -> Callable[[float | str, bool], str]:
    from officecli.text.number_format import compile_format

    return compile_format(code).text


def shown_formula(stored: str) -> str:
    if "_xl" not in stored:
        return stored
    from officecli.formula.storage import to_shown

    return to_shown(stored)


def _uncomputed(sheet: Worksheet, row: int, column: int) -> str:
    formula = sheet.formula(row, column)
    return f"={shown_formula(formula.text)}" if formula else ""
