"""Shadows, glows, soft edges and reflections. What is blurred becomes a bitmap."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, cos, hypot, radians, sin, tan
from typing import TYPE_CHECKING

from officecli.drawing.palette import Rgba
from officecli.drawing.values import DEGREE, read_percent
from officecli.opc.xml import Xml, find
from officecli.render.display import (
    BLACK,
    WHITE,
    Group,
    Image,
    Item,
    Shape,
    Texture,
    bounds,
    flat_color,
    walk,
)
from officecli.render.geometry import (
    IDENTITY,
    Matrix,
    Point,
    Rect,
    around,
    flattened,
    scaling,
    translation,
    union,
)
from officecli.render.pictures import Picture
from officecli.render.shapes.blips import alignment
from officecli.render.shapes.scene import Scene, points

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_MOST_DOTS, _BANDS = 500, 12


class _Mask:
    """Where some shapes are opaque, as a grey bitmap with a margin around it."""

    def __init__(self, shapes: Sequence[Shape], margin: float, spread: float = 0) -> None:
        from PIL import Image, ImageDraw

        area = union(filter(None, map(bounds, shapes))).grown(margin + spread + 1)
        self.scale = scale = min(2, max(0.5, 4 / (margin or 1)), _MOST_DOTS / max(area[2:]))
        size = ceil(area.width * scale), ceil(area.height * scale)
        self.rect = Rect(area.x, area.y, size[0] / scale, size[1] / scale)
        self.bitmap = Image.new("L", size)
        self.to_dots = translation(-area.x, -area.y).then(scaling(scale, scale))
        pen = ImageDraw.Draw(self.bitmap)
        for shape in shapes:
            steps = 8 if len(shape.outline) < 100 else 2
            figures = [
                f for f in flattened(self.to_dots.outline(shape.outline), steps) if len(f) > 1
            ]
            if shape.fill:
                self._fill(figures, shape)
            if width := (shape.stroke.width if shape.stroke else 0) + 2 * spread:
                for figure in figures:
                    pen.line(
                        figure + figure[1:2] * bool(shape.fill), 255, ceil(width * scale), "curve"
                    )

    def _fill(self, figures: list[list[tuple[float, float]]], shape: Shape) -> None:
        from PIL import Image, ImageChops, ImageDraw

        inside, paint = Image.new("L", self.bitmap.size), shape.fill
        for figure in figures:
            rect = around(figure)
            x, y = box = int(rect.x), int(rect.y)
            below = inside.crop((x, y, ceil(rect.right) + 1, ceil(rect.bottom) + 1))
            one = Image.new("L", below.size)
            ImageDraw.Draw(one).polygon([(px - x, py - y) for px, py in figure], 255)
            inside.paste(ImageChops.difference(below, one), box)
        if isinstance(paint, Texture):
            if paint.picture.mode != "RGB" and not paint.tiled:
                inside = ImageChops.multiply(inside, self.sample(paint).getchannel("A"))
        elif paint and (alpha := flat_color(paint).alpha) < 1:
            inside = inside.point([round(v * alpha) for v in range(256)])
        self.bitmap.paste(ImageChops.lighter(self.bitmap, inside))

    def sample(self, texture: Texture, factor: int = 1) -> Bitmap:
        """A picture as it lies over the mask."""
        from PIL import Image

        source, at = texture.picture.bitmap.convert("RGBA"), texture.rect
        place = scaling(source.width / (at.width or 1), source.height / (at.height or 1))
        x, y, width, height = translation(-at.x, -at.y).then(place).rect(self.rect)
        size = self.bitmap.width * factor, self.bitmap.height * factor
        box = x, y, x + width, y + height
        return source.transform(size, Image.Transform.EXTENT, box, Image.Resampling.BILINEAR)

    def blurred(self, radius: float) -> Bitmap:
        from PIL import ImageFilter

        return self.bitmap.filter(ImageFilter.GaussianBlur(radius * self.scale / 2.4))

    def inked(self, color: Rgba, alpha: Bitmap) -> Image:
        from PIL.Image import new

        bitmap = new("RGB", alpha.size, f"#{color.hex}")
        bitmap.putalpha(alpha.point([round(v * color.alpha) for v in range(256)]))
        return Image(Picture(bitmap), self.rect)


def with_effects(
    scene: Scene,
    items: list[Item],
    effects: Xml,
    placeholder: Rgba | None = None,
    turn: Matrix = IDENTITY,
) -> list[Item]:
    """`effects` is an `a:effectLst`. A shadow falls the same way whatever the shape's `turn`."""
    if not len(effects) or not scene.shows_effects:
        return items
    own = [item for item in items if isinstance(item, Shape) and item.outline]
    if not (shapes := own or _silhouettes(items)):
        return items
    area, behind = union(filter(None, map(bounds, shapes))), list[Item]()

    def colored(name: str) -> list[tuple[Xml, Rgba]]:
        color = scene.palette.resolve(xml := find(effects, name), placeholder)
        return [(xml, color)] if xml is not None and color else []

    for shadow, color in colored("a:outerShdw") + colored("a:prstShdw"):
        blur = points(shadow, "blurRad")
        mask = _Mask(shapes, blur)
        behind.append(Group([mask.inked(color, mask.blurred(blur))], _cast(shadow, area, turn)))
    for glow, color in colored("a:glow"):
        radius = points(glow, "rad")
        mask = _Mask(shapes, radius, radius / 2)
        behind.append(mask.inked(color, mask.blurred(radius / 2)))
    if own and (radius := points(find(effects, "a:softEdge"), "rad")):
        items = _softened(shapes, radius)
    for shadow, color in colored("a:innerShdw") if own else ():
        dx, dy = Matrix(turn.a, turn.c, turn.b, turn.d).point(*offset_of(shadow))
        items = [*items, _inner(shapes, points(shadow, "blurRad"), (-dx, -dy), color)]
    if (reflection := find(effects, "a:reflection")) is not None:
        behind.append(_reflected(items, reflection, area))
    return behind + items


def _inner(shapes: Sequence[Shape], blur: float, shift: Point, color: Rgba) -> Group:
    """Colours the edges that the shapes would uncover if they were shifted."""
    mask = _Mask(shapes, blur + hypot(*shift))
    shade = mask.inked(color, mask.blurred(blur).point(range(255, -1, -1)))
    return Group([Group([shade], translation(*shift))], clip=shapes[0].outline)


def bevelled(items: list[Item], bevel: Xml) -> list[Item]:
    """Every profile is drawn alike, lit from above."""
    shapes = [Shape(i.outline, BLACK) for i in items if isinstance(i, Shape) and i.fill]
    width, height = (points(bevel, key, 6) for key in "wh")
    if not shapes or min(width, height) <= 0:
        return items
    strength, dx, dy = 0.45 * min(1, 0.3 + height / width), 0.3 * width, 0.7 * width
    light = _inner(shapes, width / 2, (dx, dy), WHITE._replace(alpha=strength))
    return [*items, light, _inner(shapes, width / 2, (-dx, -dy), BLACK._replace(alpha=strength))]


def _silhouettes(items: Sequence[Item]) -> list[Shape]:
    """What casts the shadow of a group."""
    return [
        Shape(matrix.outline(item.outline), item.fill and flat_color(item.fill), item.stroke)
        for item, matrix, _ in walk(items)
        if isinstance(item, Shape) and item.outline
    ]


def offset_of(shadow: Xml) -> tuple[float, float]:
    angle, distance = radians(float(shadow.get("dir", 0)) / DEGREE), points(shadow, "dist")
    return distance * cos(angle), distance * sin(angle)


def _cast(shadow: Xml, area: Rect, turn: Matrix) -> Matrix:
    across, down = alignment(shadow.get("algn", "b"))
    x, y = area.x + across * area.width, area.y + down * area.height
    sx, sy = (read_percent(shadow.get(key), 100) / 100 for key in ("sx", "sy"))
    kx, ky = (tan(radians(float(shadow.get(key, 0)) / DEGREE)) for key in ("kx", "ky"))
    dx, dy = Matrix(turn.a, turn.c, turn.b, turn.d).point(*offset_of(shadow))
    return translation(-x, -y).then(Matrix(sx, ky * sx, kx * sy, sy, x + dx, y + dy))


def _softened(shapes: list[Shape], radius: float) -> list[Item]:
    from PIL import ImageChops

    if not (paint := shapes[0].fill):
        return [*shapes]
    mask = _Mask(shapes, radius)
    alpha = mask.blurred(radius).point([max(0, 2 * v - 255) ** 2 // 255 for v in range(256)])
    if not isinstance(paint, Texture) or paint.tiled:
        return [mask.inked(flat_color(paint), alpha)]
    bitmap = mask.sample(paint, ceil(2 / mask.scale))
    bitmap.putalpha(ImageChops.multiply(bitmap.getchannel("A"), alpha.resize(bitmap.size)))
    return [Image(Picture(bitmap), mask.rect)]


def _reflected(items: list[Item], reflection: Xml, area: Rect) -> Group:
    """Fades in bands, since a group has only one opacity."""
    start, end, reach = (
        read_percent(reflection.get(key), usual) / 100
        for key, usual in (("stA", 100), ("endA", 0), ("endPos", 100))
    )
    step, bands, shown = area.height * reach / _BANDS, [], 0.0
    for n in range(_BANDS, 0, -1):  # each lies over the longer ones, so that no seams show
        band = Rect(area.x, area.bottom - n * step, area.width, n * step)
        wanted = min(0.99, start + (end - start) * (n - 0.5) / _BANDS)
        if wanted > shown:
            bands.append(Group(items, clip=band.outline(), opacity=(wanted - shown) / (1 - shown)))
            shown = wanted
    return Group(bands, scaling(1, -1, (0, area.bottom + points(reflection, "dist") / 2)))
