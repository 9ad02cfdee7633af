"""What a display list shows at a point, worked out without drawing it."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise
from math import dist

from officecli.drawing.palette import Rgba
from officecli.render.display import Gradient, Paint, Text, Texture
from officecli.render.geometry import Matrix, Outline, Point, Rect, extent, flattened

_CLEAR = Rgba(1, 1, 1, 0)


def ink_of(run: Text) -> Rect:
    """About what the glyphs cover, without the leading."""
    return Rect(run.x, run.y - 0.72 * run.style.size, run.width, 0.87 * run.style.size)


class Patch:
    """A filled outline, in the page's coordinates."""

    def __init__(self, outline: Outline, paint: Paint, matrix: Matrix) -> None:
        self._outline, self.paint, self._matrix = outline, paint, matrix
        self.rect = matrix.rect(extent(outline))

    @cached_property
    def _edges(self) -> list[tuple[Point, Point]]:
        return [edge for f in flattened(self._outline) for edge in pairwise([*f, f[0]])]

    def color_at(self, point: Point) -> Rgba:
        """Transparent outside."""
        rect, paint = self.rect, self.paint
        if not (rect.x < point[0] < rect.right and rect.y < point[1] < rect.bottom):
            return _CLEAR
        x, y = self._matrix.inverse().point(*point)
        crossed = (
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in self._edges
        )
        if not sum(crossed) % 2:
            return _CLEAR
        if isinstance(paint, Gradient):
            return color_along(paint, x, y)
        return _pixel(paint, x, y) if isinstance(paint, Texture) else paint


def color_along(gradient: Gradient, x: float, y: float) -> Rgba:
    (x0, y0), (x1, y1) = gradient.start, gradient.end
    length = dist(gradient.start, gradient.end) or 1
    if gradient.radial:
        share = dist((x, y), gradient.start) / length
    else:
        share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length**2
    for (start, one), (end, two) in pairwise(gradient.stops):
        if share < end:
            part = max(0, share - start) / (end - start or 1)
            return Rgba(*(a + (b - a) * part for a, b in zip(one, two, strict=True)))
    return gradient.stops[-1][1]


def _pixel(texture: Texture, x: float, y: float) -> Rgba:
    rect, bitmap = texture.rect, texture.picture.bitmap
    if not texture.tiled:
        across, down = (x - rect.x) / (rect.width or 1), (y - rect.y) / (rect.height or 1)
        if not (0 <= across < 1 and 0 <= down < 1):
            return _CLEAR
        left, top = int(across * bitmap.width), int(down * bitmap.height)
        bitmap = bitmap.crop((left, top, min(left + 6, bitmap.width), min(top + 6, bitmap.height)))
    red, green, blue, alpha = (v / 255 for v in bitmap.resize((1, 1)).convert("RGBA").tobytes())
    return Rgba(red, green, blue, alpha * texture.opacity)
