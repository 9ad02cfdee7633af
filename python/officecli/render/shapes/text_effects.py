"""Shadows, glows and gradients of text, drawn from its glyphs' outlines."""

from __future__ import annotations

from typing import NamedTuple

from officecli.opc.xml import Xml
from officecli.render.display import Item, Shape
from officecli.render.geometry import IDENTITY, Matrix, Rect, Segment
from officecli.render.shapes.effects import with_effects
from officecli.render.shapes.paints import paint_of
from officecli.render.shapes.scene import Scene
from officecli.text.faces import FileFace
from officecli.text.inline import Fragment, Line, Span


class Finish(NamedTuple):
    """A look's `finish`."""

    fill: Xml | None
    effects: Xml | None


def finished(scene: Scene, line: Line, x: float, y: float, plain: list[Item]) -> list[Item]:
    """Adds to the line's plain items, which stay so that the text can be selected."""
    groups: dict[Finish, list[Shape]] = {}
    for part in line.fragments:
        look = part.source.look if isinstance(part.source, Span) else None
        if look and look.finish and scene.shows_effects and (outline := glyph_outlines(part, x, y)):
            groups.setdefault(look.finish, []).append(Shape(outline, look.fill))
    for (fill, effects), shapes in groups.items():
        rect = Rect(x + line.fragments[0].x, y - 0.8 * line.size, line.width, line.size)
        whole = Shape([step for shape in shapes for step in shape.outline], shapes[0].fill)
        if effects is not None:
            drawn = with_effects(scene, [whole], effects, None, IDENTITY)
            plain = [item for item in drawn[:-1] if item is not whole] + plain
        if fill is not None:
            plain = [*plain, whole._replace(fill=paint_of(scene, fill, rect))]
    return plain


def glyph_outlines(part: Fragment, x: float, y: float) -> list[Segment]:
    style, found = part.style, []
    if style is None or not isinstance(face := style.font.face, FileFace):
        return []
    x += part.x
    for glyph in face.shape(part.text, bool(part.level & 1), style.kerning):
        at = x + glyph.dx * style.em, y - style.rise - glyph.dy * style.size
        slant = 0.21 * style.size * style.font.slant
        found += Matrix(style.em, 0, slant, -style.size, *at).outline(face.outline(glyph.id))
        x += (
            glyph.advance * style.em
            + style.spacing
            + part.widen * (part.text[glyph.cluster] == " ")
        )
    return found
