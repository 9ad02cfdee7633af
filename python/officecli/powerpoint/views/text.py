"""`view text`: the words of each slide."""

from __future__ import annotations

from typing import Any

from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.view import View
from officecli.powerpoint.views import content


def view(document: Document, command: View) -> Reply:
    total, slides = content.chosen_slides(document, command)
    data, lines = [], list[str]()
    for slide in slides:
        if command.max_lines and len(lines) >= command.max_lines:
            lines.append(f"... from {slide.path} on; use --start to see more")
            break
        entry: dict[str, Any] = {"index": slide.position, "path": slide.path, "texts": []}
        lines.append(f"=== {entry['path']} ===")
        for shape in content.leaves(slide.xml):
            if shape.tag == content.SHAPE:
                if (text := content.shape_text(shape)).strip():
                    entry["texts"].append(text)
                    lines.append(text)
            elif rows := content.table_rows(shape):
                entry.setdefault("tables", []).append(rows)
                lines += ["\t".join(row) for row in rows]
            elif nodes := content.diagram_lines(slide.part, shape):
                entry["texts"] += nodes
                lines += nodes
        data.append(entry)
    return content.reply({"totalSlides": total, "slides": data}, lines, command)
