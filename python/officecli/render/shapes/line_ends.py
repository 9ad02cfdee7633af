"""Lines with their arrowheads."""

from __future__ import annotations

from math import atan2, degrees, dist

from officecli.opc.xml import Xml
from officecli.render.display import Shape, Stroke
from officecli.render.geometry import (
    Point,
    Rect,
    Segment,
    ellipse,
    flattened,
    polyline,
    rotation,
    translation,
)

_SIZES = {"sm": 2, "med": 3, "lg": 5}


def stroked(
    outline: list[Segment], stroke: Stroke, head: Xml | None, tail: Xml | None
) -> list[Shape]:
    """The line, then its heads. `head` and `tail` are an `a:headEnd` and an `a:tailEnd`."""
    marks: list[Shape] = []
    outline = list(outline)
    for end, index in ((head, 0), (tail, -1)):
        if end is None or end.get("type", "none") == "none" or not outline or len(outline[-1]) == 1:
            continue
        along = flattened(outline, 16)[index][:: -1 if index else 1]
        tip = along[0]
        if (behind := next((p for p in along if dist(p, tip) > 0.01), None)) is None:
            continue
        mark, covered = _mark(end, stroke)
        turn = rotation(degrees(atan2(tip[1] - behind[1], tip[0] - behind[0])))
        place = turn.then(translation(*tip))
        marks.append(mark._replace(outline=place.outline(mark.outline)))
        # A wide line would blunt the point.
        outline[index] = (*outline[index][:-2], *place.point(-covered, 0))
    return [Shape(outline, None, stroke), *marks]


def _mark(end: Xml, stroke: Stroke) -> tuple[Shape, float]:
    """Pointing right, at the origin; and how much of the line it stands in for."""
    unit, kind = max(stroke.width, 2), end.get("type")
    length, half = (unit * _SIZES.get(end.get(k, ""), 3) / n for k, n in (("len", 1), ("w", 2)))
    corners: list[Point] = [(-length, -half), (0, 0), (-length, half)]
    if kind == "oval":
        return Shape(ellipse(Rect(-length / 2, -half, length, 2 * half)), stroke.paint), 0
    if kind == "diamond":
        corners = [(-length / 2, 0), (0, -half), (length / 2, 0), (0, half)]
        return Shape(polyline(corners, True), stroke.paint), 0
    if kind == "arrow":
        outline = translation(-stroke.width, 0).outline(polyline(corners))
        return Shape(outline, None, Stroke(stroke.paint, stroke.width, cap="round")), stroke.width
    corners += [(-0.6 * length, 0)] * (kind == "stealth")
    return Shape(polyline(corners, True), stroke.paint), 0.55 * length
