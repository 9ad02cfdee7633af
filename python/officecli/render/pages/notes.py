"""Footnotes and endnotes: their numbers and their stories."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from officecli.core.units import is_on
from officecli.opc.names import qn
from officecli.opc.xml import Xml, attribute
from officecli.render.pages.area import Block, Story
from officecli.word import content, tags
from officecli.word.labels import format_number
from officecli.word.note_store import note_with_id
from officecli.word.numbering import as_int

if TYPE_CHECKING:
    from officecli.render.pages.source import Source

REFERENCES = {qn(f"w:{kind}Reference"): kind for kind in ("footnote", "endnote")}
_USUAL_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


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
        for kind, key in self._marks:
            if kind == "endnote":
                yield from self.story(kind, key) or ()
