"""`view text`: what the cells show, a row to a line."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from officecli.core.reply import Reply
from officecli.excel.document import ExcelDocument
from officecli.excel.views.selection import Selection
from officecli.formula.references import column_letters

ONE_LINE = str.maketrans({"\n": "\\n", "\t": "\\t", "\r": ""})


@lru_cache(maxsize=256)
def _pattern(columns: tuple[int, ...]) -> str:
    """Takes the row's number, then the texts."""
    return "\t".join(f"{column_letters(c)}{{0}}={{{n}}}" for n, c in enumerate(columns, 1))


def view(document: ExcelDocument, command: Any) -> Reply:
    selection, lines, sheets = Selection(document, command), [], []
    for sheet, area in selection.sheets():
        name = sheet.name
        rows: list[dict[str, Any]] = []
        lines.append(f"=== Sheet: {name} ===")
        for number, texts in selection.rows(sheet, area):
            if not "".join(shown := list(texts.values())).isprintable():
                shown = [text.translate(ONE_LINE) for text in shown]
            cells = _pattern(tuple(texts)).format(str(number), *shown)
            lines.append(f"[/{name}/row[{number}]] {cells}")
            if document.context.structured:
                names = [f"{letters}{number}" for letters in map(column_letters, texts)]
                rows.append({"row": number, "cells": dict(zip(names, texts.values(), strict=True))})
        sheets.append({"name": name, "rows": rows})
    data = {"sheets": sheets} | ({"truncated": True} if selection.truncated else {})
    return Reply(data, text="\n".join([*lines, *selection.ending()]))
