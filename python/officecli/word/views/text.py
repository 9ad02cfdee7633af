"""`view text`: a line for each paragraph and each table row."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from officecli.core.reply import Reply
from officecli.opc.names import qn
from officecli.opc.xml import Xml
from officecli.word import content, parts, tags
from officecli.word.views import lines as shared

if TYPE_CHECKING:
    from officecli.word.document import WordDocument


def view(document: WordDocument, command: Any) -> Reply:
    blocks, total = shared.chosen_blocks(document, command)
    root, prefixes = document.main.xml, {}
    if parts.related(document, "numbering"):
        from officecli.word.labels import labels

        found = labels(document, root).items()
        prefixes = {p: f"{'  ' * label.depth}{label.text} " for p, label in found if label.text}
    extras = {p for node in root.iter(tags.TEXTBOX, *tags.MATH) for p in node.iterancestors(tags.P)}
    texts = content.paragraph_texts(root) if len(blocks) > total // 4 else {}

    def shown(paragraph: Xml) -> str:
        text = texts[paragraph] if paragraph in texts else content.paragraph_text(paragraph)
        return f"{text} {_beside_text(paragraph)}".strip() if paragraph in extras else text

    lines, elements = [], []
    for path, block in blocks:
        if block.tag == tags.TBL:
            rows = [
                " | ".join(" ".join(map(shown, content.paragraphs(c))) for c in content.cells(row))
                for row in content.rows(block)
            ]
            lines.append(f"[{path}] [Table: {len(rows)} rows]")
            lines += [f"[{path}/tr[{number}]] {row}" for number, row in enumerate(rows, 1)]
            elements.append({"path": path, "type": "table", "text": "\n".join(rows)})
        else:
            text = shown(block)
            lines.append(f"[{path}] {prefixes.get(block, '')}{text}")
            elements.append({"path": path, "type": "paragraph", "text": text})
    return shared.reply(lines, elements, total, command)


def _beside_text(paragraph: Xml) -> str:
    boxes = (content.story_text(box).replace("\n", " ") for box in shared.text_boxes(paragraph))
    formulas = map(shared.formula, paragraph.iter(qn("m:oMath")))
    return " ".join([*(f"[Text box: {text}]" for text in boxes), *formulas])
