"""Evaluate a preset or custom geometry at a size."""

from __future__ import annotations

import re
from collections.abc import Callable
from math import atan2, cos, degrees, hypot, radians, sin, sqrt, tan
from typing import NamedTuple

from officecli.core.units import POINT, is_on
from officecli.drawing.geometry import definition_of
from officecli.drawing.values import DEGREE
from officecli.opc.names import local_name
from officecli.opc.xml import Xml, find, find_all
from officecli.render.geometry import Matrix, Rect, Segment, arc

_OPERATIONS: dict[str, Callable[..., float]] = {
    "val": lambda x: x,
    "*/": lambda x, y, z: x * y / z if z else 0,
    "+-": lambda x, y, z=0: x + y - z,
    "+/": lambda x, y, z: (x + y) / z if z else 0,
    "?:": lambda x, y, z: y if x > 0 else z,
    "abs": abs,
    "max": max,
    "min": min,
    "mod": hypot,
    "pin": lambda low, x, high: low if x < low else min(x, high),
    "sqrt": lambda x: sqrt(max(0, x)),
    "at2": lambda x, y: degrees(atan2(y, x)) * DEGREE,
    "cat2": lambda x, y, z: x * cos(atan2(z, y)),
    "sat2": lambda x, y, z: x * sin(atan2(z, y)),
    "cos": lambda x, y: x * cos(radians(y / DEGREE)),
    "sin": lambda x, y: x * sin(radians(y / DEGREE)),
    "tan": lambda x, y: x * tan(radians(y / DEGREE)),
}
_LIGHTS = {"none": None, "lighten": 0.4, "lightenLess": 0.2, "darken": -0.4, "darkenLess": -0.2}


class Figure(NamedTuple):
    outline: list[Segment]
    light: float | None
    """How much its fill is lightened; None where it has none."""
    stroked: bool


class _Guides(dict[str, float]):
    def __missing__(self, name: str) -> float:
        if share := re.fullmatch(r"(\d*)(w|h|ss|c)d(\d+)", name):
            return int(share[1] or 1) * self[share[2]] / int(share[3])
        return float(name)


def geometry_of(properties: Xml | None, rect: Rect) -> tuple[list[Figure], Rect]:
    """The figures that an `spPr` draws in a rectangle, and the area for text."""
    definition, adjusts = definition_of(properties)
    w, h = rect.width * POINT, rect.height * POINT
    guides = _Guides(l=0, t=0, r=w, b=h, w=w, h=h, hc=w / 2, vc=h / 2, c=360 * DEGREE)
    guides.update(ss=min(w, h), ls=max(w, h))
    for guide in find_all(definition, "a:avLst/a:gd") + find_all(definition, "a:gdLst/a:gd"):
        name = guide.get("name", "")
        operation, *operands = (adjusts.pop(name, None) or guide.get("fmla", "")).split()
        guides[name] = _OPERATIONS[operation](*map(guides.__getitem__, operands[:3]))
    figures = []
    for path in find_all(definition, "a:pathLst/a:path"):
        across, down = (float(path.get(key, 0)) for key in "wh")
        scales = (w / across if across else 1) / POINT, (h / down if down else 1) / POINT
        place = Matrix(scales[0], 0, 0, scales[1], rect.x, rect.y)
        outline = place.outline(_trace(path, guides))
        figures.append(
            Figure(outline, _LIGHTS.get(path.get("fill", ""), 0), is_on(path.get("stroke"), True))
        )
    if (area := find(definition, "a:rect")) is None:
        return figures, rect
    try:
        left, top, right, bottom = (guides[area.get(side, side)] / POINT for side in "ltrb")
    except ValueError:
        return figures, rect
    x, y = rect.x + min(left, right), rect.y + min(top, bottom)
    return figures, Rect(x, y, abs(right - left), abs(bottom - top))


def _trace(path: Xml, guides: _Guides) -> list[Segment]:
    found: list[Segment] = []
    x = y = 0.0
    start = x, y
    for step in path.iterchildren("*"):
        kind = local_name(step.tag)
        v = [guides[point.get(key, "0")] for point in step.iterchildren("*") for key in "xy"]
        if not found and kind != "moveTo":
            found.append(("M", x, y))
        if kind == "close":
            found.append(("Z",))
            x, y = start
            continue
        if kind == "arcTo":
            found += _arc(x, y, *(guides[step.get(k, "0")] for k in ("wR", "hR", "stAng", "swAng")))
        elif kind == "quadBezTo":
            pulls = [(end + 2 * v[n % 2]) / 3 for n, end in enumerate((x, y, v[2], v[3]))]
            found.append(("C", *pulls, v[2], v[3]))
        elif kind == "cubicBezTo":
            found.append(("C", *v[:4], v[4], v[5]))
        else:
            found.append(("M" if kind == "moveTo" else "L", v[0], v[1]))
            start = (v[0], v[1]) if kind == "moveTo" else start
        x, y = found[-1][-2:]
    return found


def _arc(x: float, y: float, rx: float, ry: float, start: float, sweep: float) -> list[Segment]:
    def parameter(stored: float) -> float:
        """The stored angle is that of a ray from the centre."""
        angle = stored / DEGREE
        found = degrees(atan2(rx * sin(radians(angle)), ry * cos(radians(angle))))
        return found + 360 * round((angle - found) / 360)

    first = parameter(start)
    turn = max(-360, min(360, parameter(start + sweep) - first))
    center = x - rx * cos(radians(first)), y - ry * sin(radians(first))
    return arc(center, rx, ry, first, turn)
