"""Rectangles, transforms and outlines. The origin is at the top left, and y runs down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil, cos, pi, radians, sin, tan
from typing import Any, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[Any, ...]
"""`("M", x, y)`, `("L", x, y)`, `("C", x1, y1, x2, y2, x, y)` or `("Z",)`."""
Outline: TypeAlias = Sequence[Segment]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def corners(self) -> list[Point]:
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return [(x, y), (right, y), (right, bottom), (x, bottom)]

    def outline(self) -> list[Segment]:
        return polyline(self.corners, closed=True)

    def inset(self, left: float, top: float, right: float, bottom: float) -> Rect:
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(self.x + left, self.y + top, width, height)

    def grown(self, by: float) -> Rect:
        return self.inset(-by, -by, -by, -by)

    def overlap(self, other: Rect) -> Rect | None:
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width >= 0 and height >= 0 else None


def around(points: Iterable[Point]) -> Rect:
    xs, ys = list(zip(*points, strict=True)) or ((0.0,), (0.0,))
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def union(rects: Iterable[Rect]) -> Rect:
    return around(
        [end for x, y, width, height in rects for end in ((x, y), (x + width, y + height))]
    )


class Matrix(NamedTuple):
    """As in SVG and PDF."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, outer: Matrix) -> Matrix:
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        linear = p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d
        return Matrix(*linear, p * e + r * f + t, q * e + s * f + u)

    def inverse(self) -> Matrix:
        a, b, c, d, e, f = self
        k = a * d - b * c or 1
        return Matrix(d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k)

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def rect(self, rect: Rect) -> Rect:
        """The upright rectangle around a transformed one."""
        if self[:4] == (1, 0, 0, 1) and rect.width >= 0 <= rect.height:
            return Rect(rect.x + self.e, rect.y + self.f, rect.width, rect.height)
        return around(self.point(*corner) for corner in rect.corners)

    def outline(self, outline: Outline) -> list[Segment]:
        (a, b, c, d, e, f), found = self, []
        for step in outline:
            moved = step[:1]
            for at in range(1, len(step), 2):
                x, y = step[at], step[at + 1]
                moved += a * x + c * y + e, b * x + d * y + f
            found.append(moved)
        return found


IDENTITY = Matrix()


def translation(x: float, y: float) -> Matrix:
    return Matrix(e=x, f=y)


def scaling(x: float, y: float, about: Point = (0, 0)) -> Matrix:
    return Matrix(x, 0, 0, y, about[0] * (1 - x), about[1] * (1 - y))


def rotation(degrees: float, about: Point = (0, 0)) -> Matrix:
    """Clockwise."""
    (x, y), c, s = about, cos(radians(degrees)), sin(radians(degrees))
    return Matrix(c, s, -s, c, x - c * x + s * y, y - s * x - c * y)


def polyline(points: Iterable[Point], closed: bool = False) -> list[Segment]:
    found: list[Segment] = [("L" if n else "M", x, y) for n, (x, y) in enumerate(points)]
    return found + [("Z",)] if closed and found else found


def arc(center: Point, rx: float, ry: float, start: float, sweep: float) -> list[Segment]:
    """Curves that go on from the arc's first point. Degrees, clockwise from three o'clock."""
    (cx, cy), count = center, max(1, ceil(abs(sweep) / 90))
    step, found = sweep * pi / 180 / count, []
    k = 4 / 3 * tan(step / 4)
    for n in range(count):
        a = radians(start) + n * step
        b = a + step
        first = cx + rx * (cos(a) - k * sin(a)), cy + ry * (sin(a) + k * cos(a))
        second = cx + rx * (cos(b) + k * sin(b)), cy + ry * (sin(b) - k * cos(b))
        found.append(("C", *first, *second, cx + rx * cos(b), cy + ry * sin(b)))
    return list(found)


def ellipse(rect: Rect) -> list[Segment]:
    curves = arc(rect.center, rect.width / 2, rect.height / 2, 0, 360)
    return [("M", rect.right, rect.center[1]), *curves, ("Z",)]


def flattened(outline: Outline, steps: int = 8) -> list[list[Point]]:
    """Each subpath as a list of points."""
    figures: list[list[Point]] = []
    shares = [n / steps for n in range(1, steps + 1)]
    weights = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]
    for kind, *v in outline:
        if kind == "M" or (not figures and v):
            figures.append([(v[-2], v[-1])])
        elif kind == "L":
            figures[-1].append((v[0], v[1]))
        elif kind == "C":
            x, y = figures[-1][-1]
            for a, b, c, d in weights:
                figures[-1].append(
                    (a * x + b * v[0] + c * v[2] + d * v[4], a * y + b * v[1] + c * v[3] + d * v[5])
                )
        elif figures:
            figures[-1].append(figures[-1][0])
    return figures


def signed_area(points: Sequence[Point]) -> float:
    """Positive where they run clockwise."""
    edges = zip(points, [*points[1:], *points[:1]], strict=True)
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in edges) / 2


def extent(outline: Outline) -> Rect:
    if len(outline) < 200:
        return around(point for figure in flattened(outline) for point in figure)
    xs, ys = ([v for step in outline for v in step[at::2]] or [0.0] for at in (1, 2))
    return around([(min(xs), min(ys)), (max(xs), max(ys))])  # short curves keep to their controls
