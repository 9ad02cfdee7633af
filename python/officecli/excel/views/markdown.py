"""`view markdown`: a heading for each sheet, and a table for each block of rows."""

from __future__ import annotations

from typing import Any

from officecli.core.reply import Reply
from officecli.excel.document import ExcelDocument
from officecli.excel.exporting import markdown_table
from officecli.excel.views.selection import Selection


def view(document: ExcelDocument, command: Any) -> Reply:
    selection, pieces = Selection(document, command), []
    for sheet, area in selection.sheets():
        pieces.append(f"## {sheet.name}")
        blocks: list[list[dict[int, str]]] = []
        last = -1
        for number, texts in selection.rows(sheet, area):
            if number > last + 1:
                blocks.append([])
            blocks[-1].append(texts)
            last = number
        for block in blocks:
            columns = sorted({column for texts in block for column in texts})
            table = markdown_table([[texts.get(c, "") for c in columns] for texts in block])
            lone = len(block) == len(columns) == 1
            pieces.append(table.partition("\n")[0][2:-2] if lone else table)
    return Reply(text="\n\n".join([*pieces, *selection.ending()]))
