"""A shape turned in space, with its extruded sides. It is seen without perspective."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, radians, sin
from typing import NamedTuple

from officecli.drawing.palette import Rgba
from officecli.drawing.values import DEGREE
from officecli.opc.xml import Xml, attribute, find
from officecli.render.display import Item, Shape, Stroke
from officecli.render.geometry import (
    Matrix,
    Outline,
    Point,
    flattened,
    polyline,
    rotation,
    signed_area,
    translation,
)
from officecli.render.shapes.paints import lightened

_PRESETS = {
    **{"LeftDown": (35, 45, 0), "LeftUp": (-35, 45, 0), "RightUp": (35, -45, 0)},
    **{"RightDown": (-35, -45, 0), "TopUp": (-35, -45, 60), "TopDown": (-35, 45, -60)},
    **{"BottomUp": (35, 45, 60), "BottomDown": (35, -45, -60)},
    **{"OffAxis1Left": (18, 64, 0), "OffAxis1Right": (18, -26, 0), "OffAxis1Top": (-59, -53, 58)},
    **{"OffAxis2Left": (18, 26, 0), "OffAxis2Right": (18, -64, 0), "OffAxis2Top": (-59, 53, -58)},
    **{"Above": (-20, 0, 0), "Below": (20, 0, 0), "Left": (0, 20, 0), "Right": (0, -20, 0)},
    **{"Relaxed": (-50, 0, 0), "RelaxedModerately": (-35, 0, 0)},
    **{"ContrastingLeftFacing": (10, 44, -4), "ContrastingRightFacing": (10, -44, 4)},
    **{"HeroicExtremeLeftFacing": (8, 34, -3), "HeroicExtremeRightFacing": (8, -34, 3)},
}
"""Latitude, longitude and revolution of the isometric and perspective cameras."""


class Camera(NamedTuple):
    face: Matrix
    away: Point
    """Where one point of depth leads."""


def camera_of(scene3d: Xml | None, center: Point) -> Camera | None:
    """None for a view from the front."""
    name = attribute(scene3d, "a:camera/@prst") or ""
    angles: Sequence[float] = _PRESETS.get(
        name.removeprefix("isometric").removeprefix("perspective"), (0, 0, 0)
    )
    if (own := find(scene3d, "a:camera/a:rot")) is not None:
        angles = [float(own.get(key, 0)) / DEGREE for key in ("lat", "lon", "rev")]
    if not any(angles):
        return None
    lat, lon, spin = radians(angles[0]), radians(angles[1]), rotation(-angles[2])
    face = Matrix(cos(lon), sin(lon) * sin(lat), 0, cos(lat)).then(spin)
    face = translation(-center[0], -center[1]).then(face).then(translation(*center))
    return Camera(face, spin.point(sin(lon), -cos(lon) * sin(lat)))


def sides(camera: Camera, outlines: Sequence[Outline], depth: float, color: Rgba) -> list[Item]:
    """Those that show, the farthest first."""
    (dx, dy), found = (depth * v for v in camera.away), []
    for outline in outlines:
        figures = flattened(camera.face.outline(outline))
        clockwise = max(map(signed_area, figures), key=abs, default=0) > 0  # holes run against it
        for figure in figures:
            for a, b in pairwise([*figure, figure[0]]):
                corners = [b, a, (a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy)]
                if (area := signed_area(corners)) and (area > 0) == clockwise:
                    paint = lightened(color, -0.15 - 0.3 * abs(a[1] - b[1]) / dist(a, b))
                    side = Shape(polyline(corners, True), paint, Stroke(paint, 0.3, join="round"))
                    found.append(((a[0] + b[0]) * dx + (a[1] + b[1]) * dy, side))
    return [side for _, side in sorted(found, key=lambda pair: -pair[0])]
