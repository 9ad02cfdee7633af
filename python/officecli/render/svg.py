"""The display list as SVG. Items carry their element's path in `data-path`."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from math import dist

from officecli.drawing.palette import Rgba
from officecli.render import display
from officecli.render.display import Anchor, Gradient, Group, Image, Item, Link, Page, Shape, Text
from officecli.render.geometry import IDENTITY, Outline, Rect
from officecli.render.pdf_file import numbers
from officecli.render.pictures import Picture
from officecli.text.faces import INVISIBLE

_UNWANTED = dict.fromkeys(map(ord, (INVISIBLE - set("\u200c\u200d")) | set("\ufffe\uffff")))
_ESCAPES = _UNWANTED | str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def to_svg(page: Page, prefix: str = "p") -> str:
    """`prefix` keeps apart the ids of pages that share an HTML file."""
    writer = _Writer(prefix)
    body, size = writer.items(page.items), numbers(page.width, page.height)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{numbers(page.width / 0.75)}" height="{numbers(page.height / 0.75)}" '
        f'viewBox="0 0 {size}" fill-rule="evenodd" clip-rule="evenodd" xml:space="preserve" '
        f'style="white-space:pre;font-variant-ligatures:none"{_owner(page.path)}>'
        f'<defs>{"".join(writer.definitions)}</defs><rect width="100%" height="100%" fill="#FFF"/>'
        f"{body}</svg>"
    )


def _owner(path: str | None) -> str:
    return f' data-path="{escape(path)}"' if path else ""


def _outline(outline: Outline) -> str:
    return "".join([f"{segment[0]}{numbers(*segment[1:])}" for segment in outline])


def _place(rect: Rect) -> str:
    values = numbers(*rect).split()
    return " ".join(f'{key}="{value}"' for key, value in zip(Rect._fields, values, strict=True))


class _Writer:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.definitions: list[str] = []
        self._pictures: dict[Picture, str] = {}

    def _define(self, tag: str, attributes: str, content: str = "") -> str:
        key = f"{self.prefix}-{len(self.definitions)}"
        self.definitions.append(f'<{tag} id="{key}" {attributes}>{content}</{tag}>')
        return f"#{key}"

    def items(self, items: Sequence[Item]) -> str:
        return "".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        owner = _owner(item.path)
        match item:
            case Text():
                return self._text(item)
            case Shape():
                paints = self._paint("fill", item.fill) + self._stroke(item.stroke)
                return f'<path d="{_outline(item.outline)}"{paints}{owner}/>'
            case Image():
                return self._image(item.picture, item.rect, owner)
            case Group():
                return self._group(item)
            case Link() if display.is_safe_address(item.target):
                area = f'<rect {_place(item.rect)} fill-opacity="0"/>'
                return f'<a href="{escape(item.target)}" rel="noreferrer"{owner}>{area}</a>'
            case Anchor() if item.name:
                return f'<rect id="{escape(item.name)}" y="{numbers(item.y)}"/>'
        return ""

    def _group(self, group: Group) -> str:
        attributes, content = _owner(group.path), self.items(group.items)
        if group.transform != IDENTITY:
            attributes += f' transform="matrix({numbers(*group.transform)})"'
        if group.clip:
            clip = self._define("clipPath", "", f'<path d="{_outline(group.clip)}"/>')
            attributes += f' clip-path="url({clip})"'
        if group.opacity < 1:
            attributes += f' opacity="{numbers(group.opacity)}"'
        if group.box and group.path:
            content = f'<rect {_place(group.box)} fill="none" pointer-events="all"/>{content}'
        return f"<g{attributes}>{content}</g>" if attributes else content

    def _image(self, picture: Picture, rect: Rect, more: str = "") -> str:
        if picture not in self._pictures:
            kind, data = picture.for_browser()
            self._pictures[picture] = self._define(
                "image",
                'width="1" height="1" preserveAspectRatio="none" '
                + 'style="image-rendering:pixelated" ' * (not picture.smooth)
                + f'xlink:href="data:{kind};base64,{b64encode(data).decode()}"',
            )
        place = numbers(rect.width, 0, 0, rect.height, rect.x, rect.y)
        return f'<use xlink:href="{self._pictures[picture]}" transform="matrix({place})"{more}/>'

    def _paint(self, role: str, paint: display.Paint | None) -> str:
        if paint is None:
            return f' {role}="none"'
        if isinstance(paint, Rgba):
            opacity = f' {role}-opacity="{numbers(paint.alpha)}"' if paint.alpha < 1 else ""
            return f' {role}="#{paint.hex}"{opacity}'
        if isinstance(paint, Gradient):
            return f' {role}="url({self._gradient(paint)})"'
        x, y, width, height = paint.rect
        margin = 0 if paint.tiled else max(width, height)  # keeps the repeats out of sight
        cell = _place(Rect(x, y, width + margin, height + margin))
        image = self._image(paint.picture, Rect(0, 0, width, height))
        key = self._define("pattern", f'patternUnits="userSpaceOnUse" {cell}', image)
        return f' {role}="url({key})" {role}-opacity="{numbers(paint.opacity)}"'

    def _gradient(self, gradient: Gradient) -> str:
        stops = "".join(
            f'<stop offset="{numbers(at)}" stop-color="#{c.hex}" '
            f'stop-opacity="{numbers(c.alpha)}"/>'
            for at, c in gradient.stops
        )
        start, end = gradient.start, gradient.end
        if gradient.radial:
            tag, keys, values = "radialGradient", "cx cy r", numbers(*start, dist(start, end))
        else:
            tag, keys, values = "linearGradient", "x1 y1 x2 y2", numbers(*start, *end)
        where = " ".join(f'{k}="{v}"' for k, v in zip(keys.split(), values.split(), strict=True))
        return self._define(tag, f'gradientUnits="userSpaceOnUse" {where}', stops)

    def _stroke(self, stroke: display.Stroke | None) -> str:
        if stroke is None:
            return ""
        found = f'{self._paint("stroke", stroke.paint)} stroke-width="{numbers(stroke.width)}"'
        found += f' stroke-dasharray="{numbers(*stroke.dashes)}"' * bool(stroke.dashes)
        found += f' stroke-linecap="{stroke.cap}"' * (stroke.cap != "butt")
        return found + f' stroke-linejoin="{stroke.join}"' * (stroke.join != "miter")

    def _text(self, run: Text) -> str:
        """`textLength` keeps the layout whichever font the viewer has."""
        font = run.style.font
        names = dict.fromkeys([font.family] * (not font.symbolic) + [font.face.name])
        generic = {"Serif": "serif", "Caladea": "serif", "Mono": "monospace"}
        families = ["'" + re.sub(r"[^\w -]", "", name) + "'" for name in names]
        families.append(generic.get(font.face.name.split()[-1], "sans-serif"))
        attributes = (
            f'x="{numbers(run.x)}" y="{numbers(run.y)}" '
            f'font-family="{escape(",".join(families))}" font-size="{numbers(run.style.size)}"'
        )
        if run.width > 0:
            attributes += f' textLength="{numbers(run.width)}" lengthAdjust="spacingAndGlyphs"'
        attributes += ' font-weight="bold"' * font.bold + ' font-style="italic"' * font.italic
        for key, value in (("letter", run.style.spacing), ("word", run.widen)):
            attributes += f' {key}-spacing="{numbers(value)}"' if value else ""
        attributes += self._paint("fill", run.fill) + self._stroke(run.stroke) + _owner(run.path)
        text = f"\u202b{escape(run.text)}\u202c" if run.rtl else escape(run.text)
        return f"<text {attributes}>{text}</text>"
