"""The data of a merge: one record, or many, and the file that each one names."""

from __future__ import annotations

import os
import re
from types import SimpleNamespace
from typing import Any

from officecli.base.context import Context
from officecli.base.decoding import decode_json, decode_text
from officecli.base.errors import OfficeError, invalid
from officecli.core.document import Document
from officecli.merging.control import Filling, Text, tokens_of

Record = dict[str, Any]
_WIDE_DIGITS = {ord(letter) + 0xFEE0: letter for letter in "0123456789+-.,%"}
_RESERVED = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


class _Spelt(float):
    """A number from a CSV, which reads as it was written there: 1.50, not 1.5."""

    text: str

    def __str__(self) -> str:
        return self.text


class _SpeltFalse(str):
    """FALSE in a CSV: it reads as it was written, but fails a condition."""

    def __bool__(self) -> bool:
        return False


def read_json(context: Context, given: Any) -> Any:
    """Inline JSON, or a file of JSON or JSON Lines."""
    if not isinstance(given, str):
        return given
    if given.lstrip()[:1] in ("{", "["):
        return decode_json(given, "The data")
    text = decode_text(context.read_stdin() if given == "-" else context.read_file(given))
    if given.lower().endswith((".jsonl", ".ndjson")):
        lines = enumerate(text.split("\n"), 1)
        return [decode_json(line, f"Line {n} of {given}") for n, line in lines if line.strip()]
    return decode_json(text, given)


def checked(records: Any) -> list[Record]:
    if not isinstance(records, list) or not all(isinstance(item, dict) for item in records):
        raise OfficeError("invalid_json", "The data must be a JSON object for each file to make.")
    return records


def from_csv(data: bytes) -> list[Record]:
    from officecli.excel.importing.numbers import is_identifier, marks_allowed, read_number
    from officecli.excel.importing.source import Source

    def typed(text: str, mark: str) -> Any:
        if text.lower() == "false":
            return _SpeltFalse(text)
        if is_identifier(text) or not (found := read_number(text.translate(_WIDE_DIGITS), mark)):
            return text
        if re.fullmatch(r"-?[0-9]+", text):
            return int(text)
        number = _Spelt(found[0])
        number.text = text
        return number

    unset = dict.fromkeys(("encoding", "delimiter", "format", "skip_rows", "keep_empty_rows"))
    rows = [
        [field.strip() for field in row]
        for row in Source(data, SimpleNamespace(**unset)).rows()
        if row
    ]
    allowed = [marks for row in rows[1:] for text in row if (marks := marks_allowed(text))]
    mark = "," if {","} in allowed and {"."} not in allowed else "."
    return _by_header(rows[:1] + [[typed(text, mark) for text in row] for row in rows[1:]])


def from_workbook(document: Document) -> list[Record]:
    """The first worksheet, from its first row with as many values as rows usually have."""
    from officecli.excel.display import Display
    from officecli.excel.values import json_value

    book: Any = document
    display, rows = Display(book), []
    for sheet in book.worksheets[:1]:
        for number, values in sheet.row_values():
            cells = {
                c: display.iso_date(sheet.record(number, c), v) or json_value(v)
                for c, v in values.items()
            }
            rows.append(cells)
    widest = max(map(len, rows[:20]), default=0)
    rows = rows[next((n for n, row in enumerate(rows) if 2 * len(row) > widest), 0) :]
    return _by_header([[row.get(column, "") for column in rows[0]] for row in rows])


def _by_header(rows: list[list[Any]]) -> list[Record]:
    names = [str(name).strip() for name in rows[0]] if rows else []
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise invalid(f"Two columns of the data are headed {repeated[0]}.", "Rename one.")
    return [dict.fromkeys(names, "") | dict(zip(names, row, strict=False)) for row in rows[1:]]


def file_names(context: Context, pattern: str, records: list[Record]) -> list[str]:
    """Data cannot add a folder to the pattern, climb out of one, or name a file twice."""
    text, names = Text(tokens_of(pattern)), dict[str, tuple[int, str]]()
    for number, record in enumerate(records, 1):
        filling = Filling(context)
        name = filling.text(text, {"loop": {"index": number}, **record}, _safe)
        if filling.missing:
            raise invalid(
                f"Record {number} lacks {', '.join(filling.missing)}, which {pattern} needs."
            )
        key = os.path.normpath(name).casefold()
        if key in names:
            message = f"Records {names[key][0]} and {number} would both be written to {name}."
            raise OfficeError("duplicate_name", message, "Put {{loop.index}} in the name.")
        names[key] = number, name
    return [name for _, name in names.values()]


def _safe(text: str) -> str:
    text = re.sub(r'[\x00-\x1f<>:"/\\|?*]|^[.~]+|[. ]+$', "_", text.strip()[:120]) or "_"
    return f"_{text}" if re.fullmatch(_RESERVED, text) else text
