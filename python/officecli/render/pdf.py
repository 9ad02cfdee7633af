"""The display list as a PDF, with selectable text, links and an outline."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from officecli.drawing.palette import Rgba
from officecli.render import display
from officecli.render.display import (
    Anchor,
    Gradient,
    Group,
    Image,
    Item,
    Link,
    Page,
    Shape,
    Stroke,
    Text,
)
from officecli.render.geometry import IDENTITY, Matrix, Outline, Rect, extent
from officecli.render.pdf_file import PdfFile, numbers, string
from officecli.render.pdf_fonts import PdfFont, pdf_font
from officecli.render.pdf_paints import Resources
from officecli.text.faces import Face

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS, _JOINS = {"round": 1, "square": 2}, {"round": 1, "bevel": 2}


class PdfWriter:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._file = PdfFile()
        self._resources = Resources(self._file)
        self._fonts: dict[Face, PdfFont] = {}
        self._pages: list[tuple[str, str, list[tuple[Rect, str]]]] = []
        self._places: dict[str, str] = {}
        self._headings: list[tuple[Anchor, str]] = []
        for page in pages:
            self._add(page)

    @property
    def missing(self) -> set[str]:
        """The characters that no font had."""
        return {char for font in self._fonts.values() for char in font.missing}

    def _add(self, page: Page) -> None:
        reference, upright = self._file.reserve(), Matrix(1, 0, 0, -1, 0, page.height)
        self._places.setdefault(page.path or "", f"[{reference}/Fit]")
        links: list[tuple[Rect, str]] = []
        for item, matrix, _ in display.walk(page.items, upright):
            if isinstance(item, Link) and display.is_safe_address(item.target):
                links.append((matrix.rect(item.rect), item.target))
            elif isinstance(item, Anchor):
                place = f"[{reference}/XYZ 0 {numbers(matrix.point(0, item.y)[1])} null]"
                self._places.setdefault(item.name, place)
                self._headings += [(item, place)] * bool(item.title)
        content = f"{numbers(*upright)} cm\n{self._items(page.items)}"
        stream = self._file.add("", content.encode())
        entries = (
            f"/Type/Page/MediaBox[0 0 {numbers(page.width, page.height)}]"
            f"/Resources {self._resources.reference}/Contents {stream}"
        )
        self._pages.append((reference, entries, links))

    def finish(self, title: str = "") -> bytes:
        file, tree = self._file, self._file.reserve()
        for reference, entries, links in self._pages:
            notes = " ".join(self._link(*link) for link in links)
            file.add(f"{entries}/Parent {tree}/Annots[{notes}]", at=reference)
        kids = " ".join(page[0] for page in self._pages)
        file.add(f"/Type/Pages/Count {len(self._pages)}/Kids[{kids}]", at=tree)
        self._resources.write("".join(font.write(file) for font in self._fonts.values()))
        outline = ""
        if self._headings:
            top = file.reserve()
            file.add(f"/Type/Outlines{self._outline(self._headings, top)}", at=top)
            outline = f"/Outlines {top}"
        info = file.add(f"/Producer(officecli)/Title{string(title)}")
        return file.finish(file.add(f"/Type/Catalog/Pages {tree}{outline}"), info)

    def _link(self, rect: Rect, target: str) -> str:
        if not target.startswith("#"):
            address = quote(target, safe="%/:?#[]@!$&'()*+,;=", errors="replace")
            action = f"/A<</S/URI/URI<{address.encode().hex()}>>>"
        elif target[1:] and (place := self._places.get(target[1:])):
            action = f"/Dest{place}"
        else:
            return ""
        box = numbers(rect.x, rect.y, rect.right, rect.bottom)
        return self._file.add(f"/Type/Annot/Subtype/Link/Rect[{box}]/Border[0 0 0]{action}")

    def _outline(self, headings: list[tuple[Anchor, str]], parent: str) -> str:
        """Write the entries below a parent, and return the parent's pointers to them."""
        families: list[list[tuple[Anchor, str]]] = []
        for heading in headings:
            if not families or heading[0].level <= families[-1][0][0].level:
                families.append([])
            families[-1].append(heading)
        own = [self._file.reserve() for _ in families]
        for n, ((anchor, place), *below) in enumerate(families):
            entries = f"/Title{string(anchor.title)}/Dest{place}/Parent {parent}"
            entries += f"/Prev {own[n - 1]}" if n else ""
            entries += f"/Next {own[n + 1]}" if n + 1 < len(own) else ""
            self._file.add(entries + self._outline(below, own[n]), at=own[n])
        return f"/First {own[0]}/Last {own[-1]}/Count {len(headings)}" if own else ""

    def _items(self, items: Sequence[Item]) -> str:
        return "\n".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        if isinstance(item, Text):
            return self._text(item)
        if isinstance(item, Shape):
            return self._shape(item)
        if isinstance(item, Image):
            return self._resources.image(item.picture, item.rect)
        if not isinstance(item, Group):
            return ""
        move = "" if item.transform == IDENTITY else f"{numbers(*item.transform)} cm "
        clip = f"{_path(item.clip)} W* n " if item.clip else ""
        return f"q {move}{clip}{self._resources.faded(self._items(item.items), item.opacity)} Q"

    def _colors(self, fill: Rgba | None, stroke: Stroke | None) -> str:
        state = f"{numbers(*fill[:3])} rg " if fill else ""
        if stroke is None:
            return state + self._resources.alpha(fill.alpha if fill else 1)
        color = display.flat_color(stroke.paint)
        return (
            f"{state}{numbers(*color[:3])} RG {numbers(stroke.width)} w "
            f"{_CAPS.get(stroke.cap, 0)} J {_JOINS.get(stroke.join, 0)} j "
            f"[{numbers(*stroke.dashes)}]0 d "
        ) + self._resources.alpha(fill.alpha if fill else 1, color.alpha)

    def _shape(self, shape: Shape) -> str:
        path, fill, out = _path(shape.outline), shape.fill, ""
        if path and isinstance(fill, Rgba):
            out = f"q {self._colors(fill, None)}{path} f* Q "
        elif path and fill and not isinstance(fill, Rgba):
            out = f"q {path} W* n {self._resources.flood(fill, extent(shape.outline))} Q "
        if path and (stroke := shape.stroke):
            if isinstance(stroke.paint, Gradient):
                pen = self._colors(None, stroke._replace(paint=display.BLACK))
                area = extent(shape.outline).grown(5 * stroke.width)
                out += f"q {self._resources.stroked(stroke.paint, pen, path, area)} Q"
            else:
                out += f"q {self._colors(None, stroke)}{path} S Q"
        return out

    def _text(self, run: Text) -> str:
        style, face, stroke = run.style, run.style.font.face, run.stroke
        if style.em <= 0:
            return ""
        if (font := self._fonts.get(face)) is None:
            font = self._fonts[face] = pdf_font(face, f"/F{len(self._fonts)}")
        fill = run.fill and display.flat_color(run.fill)
        if fill and style.font.embolden and not stroke:
            stroke = Stroke(fill, style.size / 30)
        mode = (2 if stroke else 0) if fill else (1 if stroke else 3)
        slant = 0.21 * style.size * style.font.slant
        place = Matrix(style.em * font.squeeze, 0, slant, -style.size, run.x, run.y)
        shown, marks = font.show(run)
        drawn = f"{_path(place.outline(marks))} {'fSBn'[mode]} " if marks else ""
        return (
            f"q {self._colors(fill, stroke)}BT {mode} Tr {numbers(*place)} Tm {shown} ET {drawn}Q"
        )


def _path(outline: Outline) -> str:
    return " ".join([f"{numbers(*segment[1:])} {_OPERATORS[segment[0]]}" for segment in outline])
