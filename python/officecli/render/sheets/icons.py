"""Data bars, and the icons of conditional formats."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, pi, sin

from officecli.drawing.palette import Rgba
from officecli.render.charts.pies import sector
from officecli.render.display import BLACK, WHITE, Gradient, Group, Item, Paint, Shape, Stroke, rule
from officecli.render.geometry import Matrix, Point, Rect, ellipse, polyline, rotation
from officecli.render.sheets.conditions import Bar
from officecli.render.sheets.formats import mixed

_RED, _YELLOW, _GREEN, _GRAY, _PINK, _DARK, _BLUE, _PALE = map(
    Rgba.from_hex, ["D65532", "EAB839", "4E9F72", "808080", "EFA9A0", "404040", "4A7EBB", "D0D0D0"]
)
_COLORS = {
    "3": (_RED, _YELLOW, _GREEN),
    "4": (_RED, _YELLOW, _YELLOW, _GREEN),
    "5": (_RED, _YELLOW, _YELLOW, _YELLOW, _GREEN),
    "4RedToBlack": (_DARK, _GRAY, _PINK, _RED),
    "4TrafficLights": (_DARK, _RED, _YELLOW, _GREEN),
}
_TURNS = {"3": (180, 90, 0), "4": (180, 135, 45, 0), "5": (180, 135, 90, 45, 0)}
_WHOLE = Rect(-1, -1, 2, 2)
_ARROW = [(0, -1), (0.9, 0), (0.35, 0), (0.35, 1), (-0.35, 1), (-0.35, 0), (-0.9, 0)]
_TRIANGLE = [(0, -0.8), (1, 0.7), (-1, 0.7)]
_STAR = [
    (sin(n * pi / 5) * (1 - 0.58 * (n % 2)), -cos(n * pi / 5) * (1 - 0.58 * (n % 2)))
    for n in range(10)
]
_SYMBOLS: list[list[list[Point]]] = [
    [[(-0.45, -0.45), (0.45, 0.45)], [(-0.45, 0.45), (0.45, -0.45)]],
    [[(0, -0.6), (0, 0.2)], [(0, 0.4), (0, 0.65)]],
    [[(-0.5, 0), (-0.15, 0.4), (0.5, -0.45)]],
]


def data_bar(bar: Bar, cell: Rect) -> list[Item]:
    room = cell.inset(1.5, 1.5, 1.5, 1.5)
    start, end = (room.x + share * room.width for share in (bar.axis, bar.end))
    rect, fill = Rect(start, room.y, end - start, room.height), bar.color
    paint: Paint = fill
    if bar.fades:
        paint = Gradient([(0, fill), (1, mixed(fill, WHITE, 0.9))], (start, 0), (end, 0))
    items: list[Item] = []
    if start != end:
        items.append(Shape(rect.outline(), paint, Stroke(bar.edge) if bar.edge else None))
    if 0 < bar.axis < 1:
        items.append(rule((start, cell.y), (start, cell.bottom), Stroke(BLACK, 0.5, (1.5, 1.5))))
    return items


def icon(name: str, index: int, rect: Rect) -> Item:
    place = Matrix(rect.width / 2, 0, 0, rect.height / 2, *rect.center)
    known = name[:1] in _TURNS and 0 <= index < int(name[0])
    return Group(_figure(name, index) if known else [], place)


def _solid(points: Sequence[Point], color: Rgba) -> Shape:
    return Shape(polyline(points, True), color)


def _figure(name: str, index: int) -> Sequence[Item]:
    """In a square from -1 to 1."""
    color = _GRAY if name.endswith("Gray") else _COLORS.get(name, _COLORS[name[0]])[index]
    disc = Shape(ellipse(_WHOLE), color)
    match name[1:].removesuffix("Gray"):
        case "Arrows":
            return [Group([_solid(_ARROW, color)], rotation(_TURNS[name[0]][index]))]
        case "Triangles":
            points = Rect(-0.9, -0.25, 1.8, 0.5).corners if index == 1 else _TRIANGLE
            return [Group([_solid(points, color)], rotation(180 * (not index)))]
        case "Flags":
            pole = rule((-0.7, -1), (-0.7, 1), Stroke(_DARK, 0.16))
            return [_solid([(-0.7, -1), (0.9, -0.4), (-0.7, 0.2)], color), pole]
        case "Signs" if index < 2:
            return [_solid(_TRIANGLE if index else [(0, -1), (1, 0), (0, 1), (-1, 0)], color)]
        case "Symbols" | "Symbols2":
            bare = name.endswith("2")
            stroke = Stroke(color, 0.4) if bare else Stroke(WHITE, 0.26)
            return [disc] * (not bare) + [
                Shape(polyline(line), None, stroke) for line in _SYMBOLS[index % 3]
            ]
        case "TrafficLights2":
            return [Shape(_WHOLE.outline(), _DARK), Shape(ellipse(_WHOLE.grown(-0.25)), color)]
        case "Stars":
            lit = Group([_solid(_STAR, _YELLOW)], clip=Rect(-1, -1, index, 2).outline())
            return [_solid(_STAR, _PALE), lit]
        case "Quarters":
            filled = [Shape(sector((0, 0), 0, 1, 0, 90 * index), _DARK)] * bool(index)
            return [Shape(disc.outline, WHITE, Stroke(_DARK, 0.12)), *filled]
        case "Rating" | "Boxes":
            bars = (Rect(n / 2 - 1, 0.5 - n / 2, 0.4, 0.5 + n / 2) for n in range(4))
            boxes = (Rect(n % 2 * 1.05 - 1, 0.05 - n // 2 * 1.05, 0.95, 0.95) for n in range(4))
            pieces = enumerate(boxes if name == "5Boxes" else bars)
            return [
                Shape(r.outline(), _BLUE if n < index + (name[0] == "4") else _PALE)
                for n, r in pieces
            ]
    return [disc]
