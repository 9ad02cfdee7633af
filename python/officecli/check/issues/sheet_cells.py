"""One pass over a sheet's cells: errors, leftovers, and what does not fit or cannot be read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from officecli.check.issues import Issue, contrast, has_leftover, leftovers, quoted, setting
from officecli.core.units import is_on
from officecli.drawing.palette import Palette, Rgba, transformed
from officecli.excel.display import Display, shown_formula
from officecli.excel.measuring import Meter
from officecli.excel.merges import merged_areas
from officecli.excel.spans import default_width
from officecli.excel.store.records import COLUMNS, Fields, Record, to_record
from officecli.excel.styles.colors import read_color
from officecli.excel.values import value_of
from officecli.excel.worksheet import Worksheet
from officecli.formula.references import cell_name, column_letters, parse_areas
from officecli.opc.xml import Xml, attribute, find, find_all
from officecli.text.number_format import compile_format

_WORDS = (b"s", b"str", b"inlineStr")
_NOT_CUT_OFF = ("right", "justify", "distributed", "fill")
_PADDING, _WIDEST = 0.3, 80


class CellScan:
    def __init__(self, sheet: Worksheet, meter: Meter) -> None:
        self.sheet, self._meter, self._display = sheet, meter, Display(sheet.document)
        self._issues: list[Issue] = []
        self._extremes: dict[tuple[bytes, bytes], list[tuple[float, int]]] = {}
        """By column and style: the least and the greatest number, with their rows."""
        self._hemmed: dict[tuple[bytes, bytes], tuple[str, int]] = {}
        """Likewise, the longest text that has a neighbour to its right."""
        self._first_use: dict[bytes, tuple[int, int]] = {}
        self._texts: dict[bytes, str] = {}
        wide = [area for area in merged_areas(sheet) if area.width > 1]
        self._merged = {(area.top, area.left) for area in wide}

    def path(self, row: int, column: int) -> str:
        return f"/{self.sheet.name}/{cell_name(row, column)}"

    def run(self) -> Iterator[Issue]:
        for done, (row, cells) in enumerate(self.sheet.rows.fields()):
            if not done % 4096:
                self.sheet.document.context.check_cancelled()
            for fields, following in zip_longest(cells, cells[1:]):
                if fields[4] or fields[5]:
                    self._note(row, fields, following)
        yield from self._issues
        if self.sheet.visible:
            yield from self._narrow()
            yield from self._faint()

    def _note(self, row: int, fields: Fields, following: Fields | None) -> None:
        letters, style, kind, others, raw, rest = fields
        if others or rest:
            record = to_record(fields)
            style, kind, raw = b"%d" % record.style, record.type, record.value or record.inline
            if not raw or record.attribute(b"vm"):
                return
        column = COLUMNS[letters]
        if style not in self._first_use:
            self._first_use[style] = row, column
        free = (row, column) in self._merged
        if kind in _WORDS:
            if (text := self._texts.get(key := kind + raw)) is None:
                text = self._texts[key] = str(value_of(to_record(fields), self.sheet.document))
            if ("{" in text or "ipsum" in text or "Ipsum" in text) and has_leftover(text):
                self._issues += leftovers(self.path(row, column), text)
            longer = len(text) > len(self._hemmed.get((letters, style), ("",))[0]) and not free
            if longer and following and COLUMNS[following[0]] == column + 1 and any(following[4:]):
                self._hemmed[letters, style] = text, row
        elif kind == b"e":
            self._error(row, column, raw.decode())
        elif kind in (b"", b"n") and not free:
            try:
                number = float(raw)
            except ValueError:
                return
            if (ends := self._extremes.get((letters, style))) is None:
                self._extremes[letters, style] = [(number, row)] * 2
            elif not ends[0][0] <= number <= ends[1][0]:
                ends[number > ends[1][0]] = number, row

    def _error(self, row: int, column: int, error: str) -> None:
        path, formula = self.path(row, column), self.sheet.formula(row, column)
        text = shown_formula(formula.text) if formula else ""
        if "#REF!" in text or (error == "#N/A" and "NA()" in text.upper()):
            return  # a broken reference is listed as such, and NA() leaves a gap on purpose
        fix = setting(path, formula=f'IFERROR({text},"")') if text else setting(path, value="")
        cause = f"={text} gives {error}. Correct its inputs, or handle the error."
        self._issues.append(
            Issue("formula_error", path, cause if text else f"It holds {error}.", fix)
        )

    def _narrow(self) -> Iterator[Issue]:
        worst: dict[bytes, tuple[bool, float, str, int]] = {}
        for (letters, style), text, row, is_number in self._candidates():
            index, span = int(style or 0), self.sheet.column_span(COLUMNS[letters])
            width = float(attribute(span, "@width") or default_width(self.sheet))
            escapes = ["shrinkToFit", "textRotation", *["wrapText"] * (not is_number)]
            if not width or is_on(attribute(span, "@hidden")):
                continue
            if any(
                self._meter.alignment(index, name) not in (None, "0", "false") for name in escapes
            ):
                continue
            side = self._meter.alignment(index, "horizontal")
            if side == "centerContinuous" or (not is_number and side in _NOT_CUT_OFF):
                continue
            needed = self._meter.width(text.rstrip(), index)
            if needed + (_PADDING if is_number else -0.5) > width:
                before = worst.get(letters, (False, 0.0, "", 0))
                chosen = max(before, (is_number, needed, text, row))
                worst[letters] = chosen[0], max(needed, before[1]), chosen[2], chosen[3]
        for letters, (is_number, needed, text, row) in worst.items():
            column = COLUMNS[letters]
            path = f"/{self.sheet.name}/col[{column_letters(column)}]"
            fix, cell = setting(path, width=min(255, ceil(needed + 2))), cell_name(row, column)
            if is_number:
                message = (
                    f"The column is too narrow for {text.strip()} in {cell}, which shows ####."
                )
                yield Issue("narrow_column", path, message, fix)
            else:
                path = self.path(row, column)
                fix = setting(path, wrapText="true") if needed > _WIDEST else fix
                yield Issue("text_overflow", path, f"The next cell cuts off {quoted(text)}.", fix)

    def _candidates(self) -> Iterator[tuple[tuple[bytes, bytes], str, int, bool]]:
        for key, (text, row) in self._hemmed.items():
            yield key, text, row, False
        for key, ends in self._extremes.items():
            code = compile_format(self._display.code(int(key[1] or 0)))
            for number, row in ends:
                if code.is_general:  # which drops decimals, then turns scientific
                    yield key, min(f"{number:.0f}", f"{number:.0E}", key=len), row, True
                else:
                    yield key, code.text(number, self.sheet.document.date1904), row, True

    def _faint(self) -> Iterator[Issue]:
        """Where a table style or a conditional format may recolour a cell, it is let be."""
        sheet, theme = self.sheet, self.sheet.document.main.rels.first("theme")
        palette, rules = (
            Palette(theme.xml if theme else None),
            find_all(sheet.xml, "x:conditionalFormatting"),
        )
        areas = [area for rule in rules for area in parse_areas(rule.get("sqref", "")) or ()]
        areas += [area for _, area in sheet.tables()]
        for style, (row, column) in self._first_use.items():
            look, font = self._meter.formats[int(style or 0)], self._meter.styles[int(style or 0)]
            if any(a.top <= row <= a.bottom and a.left <= column <= a.right for a in areas):
                continue
            ink, paper = _color(palette, find(look, "x:font/x:color")) or contrast.BLACK, None
            pattern = attribute(look, "x:fill/x:patternFill/@patternType") or "none"
            if pattern == "solid":
                paper = _color(palette, find(look, "x:fill/x:patternFill/x:fgColor"))
            elif pattern == "none" and find(look, "x:fill/x:gradientFill") is None:
                paper = contrast.WHITE
            if paper and contrast.is_faint(ink, paper, 18 if font.font.bold else font.size, False):
                record: Record = sheet.record(row, column)
                if (text := self._display.text(record)).strip():
                    yield contrast.faint(self.path(row, column), text, ink, paper, "font.color")


def _color(palette: Palette, xml: Xml | None) -> Rgba | None:
    if xml is None or not (named := read_color(xml)):
        return None
    color = Rgba.from_hex(named[1:7]) if named[0] == "#" else palette.slot(named)
    tint = float(xml.get("tint", 0))
    color = transformed(color, "lumMod", str(100_000 * (1 - abs(tint))))
    return transformed(color, "lumOff", str(100_000 * max(0, tint)))
