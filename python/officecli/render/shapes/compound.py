"""Double and triple lines, and lines that lie inside their outline."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist

from officecli.opc.xml import Xml
from officecli.render.display import Shape
from officecli.render.geometry import Point, flattened, polyline, signed_area
from officecli.render.shapes.paints import setting

_STRANDS = {
    "dbl": ((-1 / 3, 1 / 3), (1 / 3, 1 / 3)),
    "thickThin": ((-0.2, 0.6), (0.4, 0.2)),
    "thinThick": ((-0.4, 0.2), (0.2, 0.6)),
    "tri": ((-5 / 12, 1 / 6), (0, 1 / 3), (5 / 12, 1 / 6)),
}
"""How far inwards each lies and how wide it is, as shares of the whole line."""


def strands(line: Shape, settings: Sequence[Xml]) -> list[Shape]:
    """`settings` are the line's `a:ln` elements, nearest first."""
    stroke, parts = line.stroke, _STRANDS.get(setting(settings, "cmpd"), ((0, 1),))
    inset = 0.5 * (setting(settings, "algn") == "in" and line.outline[-1:] == [("Z",)])
    if stroke is None or stroke.width < 1.5 or not (inset or parts[1:]):
        return [line]
    figures = [[point for point, _ in groupby(f)] for f in flattened(line.outline, 12)]
    return [
        Shape(
            polyline(_beside(figure, (at + inset) * stroke.width), figure[0] == figure[-1]),
            None,
            stroke._replace(width=share * stroke.width),
        )
        for figure in figures
        if figure[1:]
        for at, share in parts
    ]


def _beside(figure: list[Point], by: float) -> list[Point]:
    by *= -1 if signed_area(figure) < 0 else 1
    normals = [
        ((a[1] - b[1]) / dist(a, b), (b[0] - a[0]) / dist(a, b)) for a, b in pairwise(figure)
    ]
    closed = figure[0] == figure[-1]
    normals = [normals[-1], *normals] if closed else [normals[0], *normals, normals[-1]]
    found = []
    for (x, y), (one, two) in zip(figure, pairwise(normals), strict=False):
        mitre = by / max(0.25, 1 + one[0] * two[0] + one[1] * two[1])
        found.append((x + (one[0] + two[0]) * mitre, y + (one[1] + two[1]) * mitre))
    return found
