"""The values that a shape or its text inherits, and where each comes from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from officecli.core.bindings import Binding, Many
from officecli.core.element import Element
from officecli.core.schema import Table
from officecli.core.units import show_length
from officecli.drawing.colors import color_in
from officecli.drawing.text import PARAGRAPH, first_font, paragraph_text
from officecli.drawing.text_format import level_of
from officecli.drawing.transform import read_box
from officecli.opc.names import local_name, qn, qns
from officecli.opc.part import Part
from officecli.opc.xml import Xml, attribute, clone, find, new
from officecli.powerpoint import deck, inheritance
from officecli.powerpoint.inheritance import Source

_FONT = ("size", "bold", "italic", "underline", "strike", "font.latin", "font.ea", "font.cs")
_PARAGRAPH = ("align", "lineSpacing", "spaceBefore", "spaceAfter", "direction", "list")
_HOLDERS = qns("p:sp a:tc")


def path_of(part: Part) -> str:
    """Of the layout, master or other part that a value comes from."""
    main, root = part.package.main, local_name(part.xml.tag)
    if root == "sldLayout" and part in (layouts := deck.layouts(main)):
        return f"/slidelayout[{layouts.index(part) + 1}]"
    if root == "sldMaster" and part in (masters := deck.masters(main)):
        return f"/slidemaster[{masters.index(part) + 1}]"
    return {"presentation": "/", "sld": "shape"}.get(root, f"/{root}")


class Effective(Binding):
    def read(self, element: Element, xml: Xml) -> Many:
        found, part = Many(), element.part
        holder = xml if xml.tag in _HOLDERS else next(xml.iterancestors(*_HOLDERS), None)
        if inheritance.marker_of(xml) is not None:
            found.update(_position(part, xml))
        if holder is None or (paragraph := _paragraph(xml)) is None:
            return found
        settings = find(paragraph, "a:pPr")
        levels = inheritance.level_styles(part, holder, level_of(settings))
        fonts = [
            Source(p, font) for p, level in levels if (font := find(level, "a:defRPr")) is not None
        ]
        fonts[sum(source.part is part for source in fonts) : 0] = _styled(element, holder)
        own = find(xml, "a:rPr") if xml.getparent() is paragraph else first_font(paragraph)
        run, palette = element.document.kinds["run"].table, inheritance.palette_of(part)
        paragraph_table = element.document.kinds["paragraph"].table

        def report(
            name: str, direct: Xml | None, chain: list[Source], read: Callable[[Xml], Any]
        ) -> None:
            if direct is None or read(direct) is None:
                for source in chain:
                    if (value := read(source.xml)) is not None:
                        value = inheritance.theme_font(part, value) if "font" in name else value
                        if value != "":
                            found[f"effective.{name}"] = value
                            found[f"effective.{name}.src"] = path_of(source.part)
                        return

        for name in _FONT:
            report(name, own, fonts, _reader(element, run, name))
        report("font", own, fonts, _reader(element, run, "font.latin"))
        report(
            "color",
            own,
            fonts,
            lambda font: (c := palette.resolve(find(font, "a:solidFill"))) and f"#{c.hex}",
        )
        for name in _PARAGRAPH if xml.getparent() is not paragraph else ():
            report(name, settings, levels, _reader(element, paragraph_table, name))
        return found


def _reader(element: Element, table: Table, name: str) -> Callable[[Xml], Any]:
    binding = table.properties[name].binding
    assert binding
    return partial(binding.read, element)


def _paragraph(xml: Xml) -> Xml | None:
    inside = list(xml.iter(PARAGRAPH)) or list(xml.iterancestors(PARAGRAPH))
    return next(filter(paragraph_text, inside), inside[0]) if inside else None


def _position(part: Part, shape: Xml) -> Iterator[tuple[str, str]]:
    behind = inheritance.inherited_shapes(part, shape)[1:]
    if behind:
        yield "inheritedFrom", path_of(behind[0].part)
    if (source := inheritance.xfrm_of(part, shape)) and source.part is not part:
        for name, emu in read_box(source.xml)._asdict().items():
            yield f"effective.{name}", show_length(emu)
            yield f"effective.{name}.src", path_of(source.part)


def _styled(element: Element, holder: Xml) -> list[Source]:
    """The font that a shape's style or a table's style gives, as `a:defRPr`, strongest first."""
    styles, part = [find(holder, "p:style/a:fontRef")], element.part
    if holder.tag == qn("a:tc"):
        from officecli.powerpoint import table_styles
        from officecli.powerpoint.table_grid import Grid

        grid = Grid(element.package, next(holder.iterancestors(qn("a:tbl"))))
        settings, key = find(grid.table, "a:tblPr"), find(grid.table, "a:tblPr/a:tableStyleId")
        style = table_styles.definition(element.package, None if key is None else key.text)
        regions = table_styles.regions_of(
            settings, *grid.where(holder), len(grid.rows), len(grid.columns)
        )
        styles = [find(style, f"a:{region}/a:tcTxStyle") for region in reversed(regions)]
        part = element.package.main.rels.first("tableStyles") or part
    return [Source(part, _as_font(style)) for style in styles if style is not None]


def _as_font(style: Xml) -> Xml:
    font = new("a:defRPr", {k: {"on": 1, "off": 0}.get(style.get(k, "")) for k in "bi"})
    if (color := color_in(style)) is not None:
        font.append(fill := new("a:solidFill"))
        fill.append(clone(color))
    family = style.get("idx") or attribute(style, "a:fontRef/@idx")
    if family in ("major", "minor"):
        font.append(new("a:latin", {"typeface": "+mj-lt" if family == "major" else "+mn-lt"}))
    return font
