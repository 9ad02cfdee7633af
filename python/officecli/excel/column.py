"""A column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from officecli.base.errors import invalid
from officecli.core.codecs import Codec
from officecli.core.conditions import narrow
from officecli.core.element import Element, Place
from officecli.core.normalise import Props
from officecli.core.schema import Kind
from officecli.core.syntax import LAST, Step, Test
from officecli.core.units import EMU_PER, parse_length, parse_number, quantity, trim
from officecli.excel.addresses import column_of
from officecli.excel.display import Display
from officecli.excel.lines import Line
from officecli.excel.merges import merged_areas
from officecli.excel.spans import ends, spans_for
from officecli.formula.references import column_letters
from officecli.opc.xml import Xml, attribute, find_all

_DIGIT_PIXELS = 7
_NARROWEST, _WIDEST = 8, 255


class Width(Codec):
    """In characters of the default font; a length is converted."""

    def encode(self, value: Any, strict: bool) -> str:
        if (found := quantity(value)) and found[1]:
            return str(trim(parse_length(value) / EMU_PER["px"] / _DIGIT_PIXELS, 2))
        return str(trim(parse_number(value), 8))

    def decode(self, text: str) -> Any:
        return trim(parse_number(text), 8)


class Column(Line):
    name = "column"
    vertical = False

    @classmethod
    def under(cls, parent: Any) -> Sequence[Element]:
        """The columns that have settings of their own."""
        if not parent.sheet.has_cells:
            return []
        spans = [ends(span) for span in find_all(parent.xml, "x:cols/x:col")]
        numbers = {
            n for first, last in spans if last - first < 1000 for n in range(first, last + 1)
        }
        return [cls(parent, number) for number in sorted(numbers)]

    @classmethod
    def locate(cls, parent: Any, step: Step) -> Sequence[Element]:
        match step.filters:
            case (int(number),):
                number = cls.last_used(parent.sheet) if number == LAST else number
                return [cls(parent, number)] if number else []
            case (Test(key, ""),) if len(key) <= 3 or ":" in key:
                first, last = (column_of(end) for end in (key.split(":") * 2)[:2])
                return [cls(parent, number) for number in range(first, last + 1)]
        return narrow(cls.under(parent), step.filters)

    @classmethod
    def create(cls, parent: Any, props: Props, place: Place) -> Element:
        number = cls.number_at(parent, place)
        if (name := props.pop("name", None)) and number not in (None, column_of(name)):
            raise invalid(f"name={name} and the place given are different columns.")
        return cls.open_at(parent, column_of(name) if name else number)

    def step(self) -> str:
        return f"col[{column_letters(self.number)}]"

    def answers_to(self, word: str) -> bool:
        return word.upper() == column_letters(self.number)

    def children(self, kinds: Sequence[Kind] | None = None) -> Sequence[Element]:
        return []

    @property
    def style(self) -> int:
        return int(attribute(self.sheet.column_span(self.number), "@style") or 0)

    def on_span(self, create: bool) -> list[Xml]:
        if create:
            return spans_for(self.sheet, self.number, self.number)
        return [] if (span := self.sheet.column_span(self.number)) is None else [span]

    def apply(self, props: Props) -> None:
        super().apply(props)
        for span in self.on_span(create=False):
            self.note_outline(span)

    def take_settings(self, source: Column) -> None:
        from officecli.excel.structure.pasting import style_in

        for span in source.on_span(create=False):
            settings = {name: value for name, value in span.items() if name not in ("min", "max")}
            style = style_in(self.sheet, source.sheet, source.style) or None
            self.package.update(self.on_span(create=True)[0], {**settings, "style": style})

    def _fit(self, wanted: bool) -> None:
        if wanted:
            width = min(max(_NARROWEST, self._widest_text() + 2), _WIDEST)
            self.package.update(self.on_span(create=True)[0], {"width": width, "customWidth": 1})

    autofit = property(fset=_fit)

    def _widest_text(self) -> int:
        """In characters, where an East Asian one counts two. Text merged sideways is left out."""
        from unicodedata import east_asian_width

        merged = [area for area in merged_areas(self.sheet) if area.width > 1]
        skipped = {area.top for area in merged if area.left == self.number}
        shown = Display(self.document).rows(self.sheet, self.area)
        lines = {
            x for n, texts in shown if n not in skipped for x in texts[self.number].split("\n")
        }
        wide = (
            sum(east_asian_width(c) in "WF" for c in x) if not x.isascii() else 0 for x in lines
        )
        return max((len(line) + extra for line, extra in zip(lines, wide, strict=True)), default=0)
