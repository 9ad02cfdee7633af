"""Footnotes and endnotes: their numbers and their stories."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from officecli.core.units import is_on
from officecli.opc.names import qn
from officecli.opc.xml import Xml, attribute
from officecli.render.display import Item, Stroke, rule
from officecli.render.pages.area import NOTE_RULE, TEXT, Area, Block, Story
from officecli.word import content, tags
from officecli.word.labels import format_number
from officecli.word.note_store import note_with_id
from officecli.word.numbering import as_int

if TYPE_CHECKING:
    from officecli.render.pages.source import Source

REFERENCES = {qn(f"w:{kind}Reference"): kind for kind in ("footnote", "endnote")}
_USUAL_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


def separator(area: Area, top: float, is_continued: bool = False) -> list[Item]:
    right = area.left + (area.width if is_continued else min(144, area.width))
    y = top + NOTE_RULE / 2
    return [rule((area.left, y), (right, y), Stroke(width=0.5))]


class Separator(Block):
    """The short line between the text and its endnotes."""

    keep_next = True

    def place(self, area: Area, inner: Any, before: Block | None, after: Block | None) -> None:
        top = area.y + area.pending
        area.marks.append((TEXT, partial(separator, area, top)))
        area.y, area.pending = top + NOTE_RULE, 0


class Notes:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._marks: dict[tuple[str, str], str] = {}
        self._counts = dict.fromkeys(_USUAL_FORMATS, 0)
        waiting: list[Xml] = []
        for node in source.document.main.xml.iter(*REFERENCES, tags.SECTPR):
            if node.tag == tags.SECTPR:
                self._number_section(waiting, node)
                waiting = []
            elif not content.is_fallback(node):
                waiting.append(node)
        self._number_section(waiting, None)

    def _number_section(self, references: list[Xml], section: Xml | None) -> None:
        def option(kind: str, name: str) -> str | None:
            path = f"w:{kind}Pr/w:{name}/@w:val"
            return attribute(section, path) or attribute(self._source.settings, path)

        for kind in self._counts:
            if option(kind, "numRestart") == "eachSect":
                self._counts[kind] = 0
        for reference in references:
            kind, mark = REFERENCES[str(reference.tag)], ""
            if not is_on(reference.get(qn("w:customMarkFollows"))):
                number = self._counts[kind] + as_int(option(kind, "numStart"), 1)
                mark = format_number(number, option(kind, "numFmt") or _USUAL_FORMATS[kind])
                self._counts[kind] += 1
            self._marks[kind, reference.get(tags.ID, "")] = mark

    def mark(self, kind: str, holder: Xml | None) -> str:
        """The number of a reference, or of the note itself."""
        return "" if holder is None else self._marks.get((kind, holder.get(tags.ID, "")), "")

    def story(self, kind: str, key: str) -> Story | None:
        note = note_with_id(self._source.document, kind, key)
        return None if note is None else self._source.story(note, f"/{kind}[@{kind}Id={key}]")

    def endnotes(self) -> Iterator[Block]:
        stories = [self.story(kind, key) for kind, key in self._marks if kind == "endnote"]
        yield from [Separator()] if any(stories) else ()
        for story in stories:
            yield from story or ()
