"""`view markdown`: the text as it reads with all changes accepted, and its structure."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from officecli.core.reply import Reply
from officecli.opc.names import local_name, qn
from officecli.opc.xml import Xml, attribute, find
from officecli.word import content, field_codes, grid, stylesheet, tags
from officecli.word.cascade import cascade
from officecli.word.instructions import switch, unquoted, words
from officecli.word.labels import labels
from officecli.word.note_store import note_with_id
from officecli.word.views import lines as shared

if TYPE_CHECKING:
    from officecli.word.document import WordDocument

_MARKS = (("b", "**"), ("i", "*"), ("strike", "~~"))
_CODE_STYLES = ("html preformatted", "html code", "source code", "verbatim char", "code")


class Span(NamedTuple):
    link: str | None
    marks: str
    text: str


def view(document: WordDocument, command: Any) -> Reply:
    writer = _Writer(document)
    text = writer.blocks([block for _, block in shared.chosen_blocks(document, command)[0]])
    notes = []
    for name, note in writer.notes:  # the list grows while it is read
        lines = (writer.inline(paragraph).strip() for paragraph in content.paragraphs(note))
        notes.append(f"[^{name}]: {' '.join(lines)}")
    return Reply(text="\n\n".join(filter(None, [text, "\n".join(notes)])))


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]]|(?<!\w)_|_(?!\w)|~(?=~)|<(?=[a-zA-Z/])|&(?=#?\w+;)", r"\\\g<0>", text
    )


class _Writer:
    def __init__(self, document: WordDocument) -> None:
        self._document, self._styles = document, cascade(document)
        self._labels = labels(document, document.main.xml)
        self._indents: dict[int, int] = {}
        self.notes: list[tuple[str, Xml]] = []

    def blocks(self, blocks: list[Xml]) -> str:
        pieces: list[str] = []
        previous = ""
        for block in blocks:
            kind, text = (
                ("table", self._table(block)) if block.tag == tags.TBL else self._paragraph(block)
            )
            if kind == previous == "code":
                pieces[-1] = pieces[-1].removesuffix("````") + text.removeprefix("````\n")
            elif text:
                pieces.append(("\n" if kind == previous == "item" else "\n\n") + text)
            previous = kind if text else previous
            for box in shared.text_boxes(block) if block.tag == tags.P else ():
                if inner := self.blocks(list(content.blocks(box))):
                    pieces.append("\n\n" + re.sub("(?m)^", "> ", inner))
                    previous = "box"
        return "".join(pieces).lstrip("\n")

    def _paragraph(self, paragraph: Xml) -> tuple[str, str]:
        name = stylesheet.name_of(self._styles.style_of(paragraph)).lower()
        label = self._labels.get(paragraph)
        if name in _CODE_STYLES:
            return "code", "````\n{}\n````".format(
                content.paragraph_text(paragraph).replace("\v", "\n")
            )
        if not (text := self.inline(paragraph).strip()):
            return "", ""
        level = 1 if name == "title" else self._styles.heading_level(paragraph)
        if level:
            self._indents.clear()
            number = f"{label.text} " if label and label.format != "bullet" else ""
            return "heading", f"{'#' * min(level, 6)} {number}{text.replace(chr(11), ' ')}"
        text = re.sub(
            r"^(\d+)([.)] )|^(?=[-+] |#+ |>|---)", lambda m: f"{m[1] or ''}\\{m[2] or ''}", text
        )
        if label is None or not label.text:
            self._indents.clear()
            return "text", ("> " if "quote" in name else "") + text.replace("\v", "\\\n")
        # A clause is cited by its label, so one that Markdown cannot count is spelt out.
        is_counted = re.fullmatch(r"\d+[.)]", label.text)
        marker = label.text if is_counted else "-"
        text = text if is_counted or label.format == "bullet" else f"{_escaped(label.text)} {text}"
        self._indents = {depth: at for depth, at in self._indents.items() if depth < label.depth}
        indent = max(self._indents.values(), default=0)
        self._indents[label.depth] = indent + len(marker) + 1
        return "item", f"{' ' * indent}{marker} {text.replace(chr(11), '<br>')}"

    def _table(self, table: Xml) -> str:
        rows = []
        for row in content.rows(table):
            cells: list[str] = []
            for cell, start, _ in grid.slots(row) if find(row, "w:trPr/w:del") is None else ():
                cells += [""] * (start - len(cells))
                cells.append("<br>".join(filter(None, map(self._in_cell, cell.iter(tags.P)))))
            rows += [cells] if cells else []
        width = max(map(len, rows), default=0)
        rows[1:1] = [["---"] * width] if rows else []
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)

    def _in_cell(self, paragraph: Xml) -> str:
        if content.is_fallback(paragraph):
            return ""
        label = self._labels[paragraph].text if paragraph in self._labels else ""
        return f"{label} {self.inline(paragraph)}".strip().replace("|", "\\|").replace("\v", "<br>")

    def inline(self, paragraph: Xml) -> str:
        text = ""
        for link, linked in groupby(self._spans(paragraph), lambda span: span.link):
            inner = ""
            for marks, spans in groupby(linked, lambda span: span.marks):
                words = "".join(span.text for span in spans)
                core = words.strip()
                inner += words.replace(core, f"{marks}{core}{marks[::-1]}", 1) if core else words
            text += f"[{inner}]({link})" if link and inner.strip() else inner
        return text

    def _spans(self, paragraph: Xml) -> Iterator[Span]:
        inherited, links = self._styles.run(None, paragraph), self._field_links(paragraph)
        for run in content.inline_content(paragraph):
            if run.tag != tags.R:
                yield Span(None, "", shared.formula(run))
                continue
            font = self._styles.run(run, paragraph)
            marks = "".join(
                mark for name, mark in _MARKS if font.on(name) and not inherited.on(name)
            )
            own = stylesheet.by_id(self._document, attribute(run, "w:rPr/w:rStyle/@w:val"))
            is_code = stylesheet.name_of(own).lower() in _CODE_STYLES
            link = links.get(run) or self._link(content.enclosing(run, tags.HYPERLINK))
            for node in run:
                if text := content.child_text(node):
                    yield Span(link, "`" if is_code else marks, text if is_code else _escaped(text))
                elif text := self._object(node):
                    yield Span(link, "", text)

    def _field_links(self, paragraph: Xml) -> dict[Xml, str]:
        found: dict[Xml, str] = {}
        for field in field_codes.fields_in(paragraph):
            if field.keyword == "HYPERLINK":
                first, place = [*words(field.instruction), "\\"][1], switch(field.instruction, "l")
                address = ("" if first[0] == "\\" else unquoted(first)) + (
                    f"#{place}" if place else ""
                )
                found |= dict.fromkeys(field.result, _address(address))
        return found

    def _link(self, link: Xml | None) -> str | None:
        if link is None or (part := self._document.package.part_of(link)) is None:
            return None
        outer, anchor = part.rels.get(link.get(qn("r:id"))), link.get(qn("w:anchor"), "")
        inner = f"#{anchor}" if anchor and not anchor.startswith("_Toc") else ""
        return _address((outer.target if outer else "") + inner)

    def _object(self, node: Xml) -> str:
        kind = local_name(node.tag).removesuffix("Reference")
        if kind in ("footnote", "endnote"):
            if (note := note_with_id(self._document, kind, node.get(tags.ID, ""))) is None:
                return ""
            if all(note is not known for _, known in self.notes):
                self.notes.append((f"{kind[0] * (kind == 'endnote')}{note.get(tags.ID)}", note))
            return f"[^{next(name for name, known in reversed(self.notes) if known is note)}]"
        about = next(node.iter(qn("wp:docPr")), None)
        if about is None or shared.text_boxes(node):
            return ""
        part = self._document.package.part_of(node)
        blip = next(node.iter(qn("a:blip")), None)
        source = part.rels.get(attribute(blip, "@r:embed")) if part else None
        name = " ".join((about.get("descr") or about.get("name", "")).split())
        return f"![{_escaped(name)}]({_address(source.target) if source else ''})"


def _address(address: str) -> str:
    return address.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
