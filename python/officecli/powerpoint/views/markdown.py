"""`view markdown`: a heading for each slide, with its text, lists, tables, pictures and notes."""

from __future__ import annotations

import re
from itertools import groupby

from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.core.units import is_on
from officecli.drawing.pictures import image_part
from officecli.drawing.text import BREAK, paragraph_text, paragraphs, piece_text
from officecli.drawing.text_format import BULLET_TAGS, level_of
from officecli.drawing.values import choice
from officecli.generated.models.commands.view import View
from officecli.opc.names import local_name
from officecli.opc.part import Part
from officecli.opc.xml import Xml, attribute, find
from officecli.powerpoint.drawable import names_of
from officecli.powerpoint.inheritance import FOOTERS, TITLES, level_styles, type_of
from officecli.powerpoint.views import content


def view(document: Document, command: View) -> Reply:
    blocks = []
    for slide in content.chosen_slides(document, command)[1]:
        title = content.title_of(slide.xml) or f"Slide {slide.position}"
        blocks.append(f"# {_escaped(' '.join(title.split()))}")
        shapes = list(content.leaves(slide.xml))
        heading = next((shape for shape in shapes if type_of(shape) in TITLES), None)
        for shape in shapes:
            if shape is not heading and type_of(shape) not in FOOTERS:
                blocks += _blocks(slide.part, shape)
        if notes := (slide.notes or "").strip():
            blocks.append(
                "\n".join(f"> {_escaped(line)}" for line in f"Notes: {notes}".splitlines())
            )
    return content.reply(None, ["\n\n".join(blocks)], command)


def _blocks(part: Part, shape: Xml) -> list[str]:
    if shape.tag == content.SHAPE:
        written = [p for p in paragraphs(find(shape, "p:txBody")) if paragraph_text(p).strip()]
        lines = [(_marker(part, shape, p), _inline(part, p)) for p in written]
        runs = groupby(lines, key=lambda line: bool(line[0]))
        return [("\n" if listed else "\n\n").join(map("".join, run)) for listed, run in runs]
    names = names_of(shape)
    words = (attribute(names, "@descr") or attribute(names, "@name") or "").split()
    label = _escaped(" ".join(words))
    if shape.tag == content.PICTURE:
        image = image_part(part, find(shape, "p:blipFill"))
        return [f"![{label}](<{image.name[1:] if image else ''}>)"]
    if rows := content.table_rows(shape):
        cells = [["<br>".join(map(_escaped, cell.splitlines())) for cell in row] for row in rows]
        cells.insert(1, ["---"] * len(rows[0]))
        return ["\n".join(f"| {' | '.join(row)} |" for row in cells)]
    if nodes := content.diagram_lines(part, shape):
        return ["\n".join(f"- {_escaped(node)}" for node in nodes)]
    return [f"*{content.frame_kind(shape)}: {label}*"]


def _marker(part: Part, shape: Xml, paragraph: Xml) -> str:
    own = find(paragraph, "a:pPr")
    chain = [own, *(source.xml for source in level_styles(part, shape, level_of(own)))]
    bullets = (
        bullet for settings in chain if (bullet := choice(settings, BULLET_TAGS)) is not None
    )
    kind = next((local_name(bullet.tag) for bullet in bullets), "buNone")
    return (
        ""
        if kind == "buNone"
        else "    " * level_of(own) + ("1. " if kind == "buAutoNum" else "- ")
    )


def _inline(part: Part, paragraph: Xml) -> str:
    def look(piece: Xml) -> tuple[str, str | None]:
        font = find(piece, "a:rPr")
        link = part.rels.get(attribute(font, "a:hlinkClick/@r:id"))
        stars = "*" * (2 * is_on(attribute(font, "@b")) + is_on(attribute(font, "@i")))
        return (
            ("", None)
            if piece.tag == BREAK
            else (stars, link.target if link and link.external else None)
        )

    made = ""
    for (stars, address), pieces in groupby(filter(piece_text, paragraph.iterchildren("*")), look):
        text = _escaped("".join(map(piece_text, pieces))).replace("\v", "<br>")
        if core := text.strip():
            marked = f"{stars}{core}{stars}"
            text = text.replace(core, f"[{marked}](<{address}>)" if address else marked)
        made += text
    return made.strip()


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<|]|&(?=#?\w+;)|^[#>+-]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)
