"""Cell borders. Where two cells share an edge, the heavier line shows."""

from __future__ import annotations

from officecli.render.display import Item, Shape, Stroke
from officecli.render.geometry import Point, Segment
from officecli.render.sheets.formats import Border

_DASH_DOT, _DASH_DOT_DOT = (6.75, 2.25, 2.25, 2.25), (6.75, 2.25, 2.25, 2.25, 2.25, 2.25)
_LINES: dict[str, tuple[float, tuple[float, ...]]] = {
    "hair": (0.3, ()),
    "dotted": (0.75, (0.75, 1.5)),
    "dashDotDot": (0.75, _DASH_DOT_DOT),
    "dashDot": (0.75, _DASH_DOT),
    "dashed": (0.75, (2.25, 1.5)),
    "thin": (0.75, ()),
    "mediumDashDotDot": (1.5, _DASH_DOT_DOT),
    "slantDashDot": (1.5, (7.5, 1, 3.75, 1)),
    "mediumDashDot": (1.5, _DASH_DOT),
    "mediumDashed": (1.5, (6.75, 2.25)),
    "medium": (1.5, ()),
    "thick": (2.25, ()),
    "double": (0.6, ()),
}
_WEIGHTS = {style: rank for rank, style in enumerate(_LINES)}


def _weight(border: Border) -> tuple[int, float]:
    return _WEIGHTS.get(border.style, 0), -sum(border.color[:3])


class Borders:
    def __init__(self) -> None:
        self._edges: dict[tuple[Point, Point], Border] = {}

    def add(self, start: Point, end: Point, border: Border | None) -> None:
        if border:
            other = self._edges.get((start, end), border)
            self._edges[start, end] = max(border, other, key=_weight)

    def draw(self) -> list[Item]:
        outlines: dict[Border, list[Segment]] = {}
        for ((x, y), (u, v)), border in self._edges.items():
            outline = outlines.setdefault(border, [])
            for shift in (-0.75, 0.75) if border.style == "double" else (0,):
                dx, dy = (shift, 0) if x == u else (0, shift)
                outline += [("M", x + dx, y + dy), ("L", u + dx, v + dy)]
        items: list[Item] = []
        for border in sorted(outlines, key=_weight):
            width, dashes = _LINES.get(border.style, _LINES["thin"])
            stroke = Stroke(border.color, width, dashes, "butt" if dashes else "square")
            items.append(Shape(outlines[border], None, stroke))
        return items
