"""WordArt: the outlines of letters, bent to fill their shape."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import ceil, cos, dist, pi, radians, sin, sqrt

from officecli.drawing.values import DEGREE
from officecli.opc.xml import Xml, find_all
from officecli.render.geometry import Outline, Point, Rect, Segment, flattened, polyline

Bend = Callable[[float, float], Point]
_Edges = Callable[[float, float], tuple[float, float]]


def _peak(u: float) -> float:
    return 1 - abs(2 * u - 1)


def _bow(u: float) -> float:
    return 4 * u * (1 - u)


def _can(u: float) -> float:
    return sqrt(max(0, _bow(u)))


def _band(drop: float, reach: float) -> tuple[float, float]:
    """Of even height, `drop` of the way down the `reach` that it leaves free."""
    return drop * reach, 1 - (1 - drop) * reach


def _waves(count: int) -> _Edges:
    return lambda u, a: _band((1 - sin(2 * pi * count * u)) / 2, 2 * a)


_ENVELOPES: dict[str, tuple[float, _Edges]] = {
    "Plain": (0.5, lambda u, a: (0, 1)),
    "Stop": (0.25, lambda u, a: (cut := a * max(0, 1 - 1.5 * _peak(u)), 1 - cut)),
    "Triangle": (0.5, lambda u, a: (a * (1 - _peak(u)), 1)),
    "TriangleInverted": (0.5, lambda u, a: (0, a + (1 - a) * _peak(u))),
    "Chevron": (0.25, lambda u, a: _band(1 - _peak(u), a)),
    "ChevronInverted": (0.75, lambda u, a: _band(_peak(u), 1 - a)),
    "RingInside": (0.6, lambda u, a: _band(1 - _can(u), 1 - a)),
    "RingOutside": (0.6, lambda u, a: _band(_can(u), 1 - a)),
    "CurveUp": (0.46, lambda u, a: (a * (1 - u * u), 1 - a / 2 * u**3)),
    "CurveDown": (0.46, lambda u, a: (a * u * (2 - u), 1 - a / 2 * (1 - u) ** 3)),
    "CanUp": (0.857, lambda u, a: _band(1 - _can(u), 1 - a)),
    "CanDown": (0.143, lambda u, a: _band(_can(u), a)),
    "Wave1": (0.125, _waves(1)),
    "Wave2": (0.125, _waves(-1)),
    "DoubleWave1": (0.0625, _waves(2)),
    "Wave4": (0.0625, _waves(-2)),
    "Inflate": (0.1875, lambda u, a: (cut := a * (1 - _bow(u)), 1 - cut)),
    "Deflate": (0.1875, lambda u, a: (a * _bow(u), 1 - a * _bow(u))),
    "InflateBottom": (0.6, lambda u, a: (0, a + (1 - a) * _bow(u))),
    "DeflateBottom": (0.5, lambda u, a: (0, 1 - (1 - a) * _bow(u))),
    "InflateTop": (0.4, lambda u, a: (a * (1 - _bow(u)), 1)),
    "DeflateTop": (0.5, lambda u, a: (a * _bow(u), 1)),
    "DeflateInflate": (0.35, lambda u, a: (0, 1 - a * _bow(u))),
    "DeflateInflateDeflate": (0.25, lambda u, a: (0, 1 - a * _bow(u))),
    "FadeRight": (1 / 3, lambda u, a: (a * u, 1 - a * u)),
    "FadeLeft": (1 / 3, lambda u, a: (a * (1 - u), 1 - a * (1 - u))),
    "SlantUp": (0.556, lambda u, a: _band(1 - u, a)),
    "SlantDown": (0.444, lambda u, a: _band(u, 1 - a)),
    "CascadeUp": (0.444, lambda u, a: ((1 - a) / 2 * (1 - u), 1 - (1 - a) * u)),
    "CascadeDown": (0.444, lambda u, a: ((1 - a) / 2 * u, a + (1 - a) * u)),
}
"""The usual adjust value, and the top and bottom edges at a share `u` of the way across."""


def bend_of(warp: Xml, ink: Rect, room: Rect) -> Bend | None:
    """From a point of the flat text, which covers `ink`, to its place in `room`."""
    name = warp.get("prst", "").removeprefix("text")
    adjusts = [float(gd.get("fmla", "0").split()[-1]) for gd in find_all(warp, "a:avLst/a:gd")]
    if not ink.area:
        return None
    if name.startswith(("Arch", "Circle", "Button")):
        place = _round(name, adjusts, ink, room)
    elif name in ("FadeUp", "FadeDown"):
        place = partial(_tapered, name == "FadeUp", adjusts[0] / 1e5 if adjusts else 1 / 3)
    elif name in _ENVELOPES:
        usual, edges = _ENVELOPES[name]
        place = partial(_between, edges, max(0, min(1, adjusts[0] / 1e5)) if adjusts else usual)
    else:
        return None

    def bend(x: float, y: float) -> Point:
        u, v = place((x - ink.x) / ink.width, (y - ink.y) / ink.height)
        return room.x + u * room.width, room.y + v * room.height

    return bend


def _between(edges: _Edges, adjust: float, u: float, v: float) -> Point:
    top, bottom = edges(u, adjust)
    return u, top + v * (bottom - top)


def _tapered(upwards: bool, adjust: float, u: float, v: float) -> Point:
    cut = adjust * (1 - v if upwards else v)
    return cut + u * (1 - 2 * cut), v


def _round(name: str, adjusts: Sequence[float], ink: Rect, room: Rect) -> Bend:
    """Along the shape's ellipse. A poured text fills its band; any other keeps its size."""
    below = "Down" in name
    start = adjusts[0] / DEGREE % 360 if adjusts else 0 if below else 180
    middle = 90 if below else start + 180 if "Circle" in name else 270
    sweep = 358 if "Circle" in name else 2 * abs((middle - start + 180) % 360 - 180) or 180
    across, down = max(1, room.width / 2), max(1, room.height / 2)
    turns = (radians(middle + sweep * (n / 64 - 0.5)) for n in range(65))
    rim = [(across * cos(turn), down * sin(turn)) for turn in turns][:: -1 if below else 1]
    lengths = [0.0]
    for ends in pairwise(rim):
        lengths.append(lengths[-1] + dist(*ends))
    poured = name.endswith("Pour")
    scale = lengths[-1] / ink.width if poured else min(1, lengths[-1] / ink.width)
    hole = adjusts[1] / 1e5 if adjusts[1:] else 0.5

    def place(u: float, v: float) -> Point:
        along = lengths[-1] / 2 + (u - 0.5) * ink.width * scale
        n = max(1, next((n for n, reached in enumerate(lengths) if reached >= along), 64))
        share = (along - lengths[n - 1]) / (lengths[n] - lengths[n - 1])
        x, y = (a + share * (b - a) for a, b in zip(rim[n - 1], rim[n], strict=True))
        if poured:
            inwards = 1 - (1 - hole) * (1 - v if below else v)
            x, y = x * inwards, y * inwards
        else:
            dx, dy = x / across**2, y / down**2
            out = (v if below else 1 - v) * ink.height * scale / dist((0, 0), (dx, dy))
            x, y = x + dx * out, y + dy * out
        return (1 + x / across) / 2, (1 + y / down) / 2

    return place


def bent(outline: Outline, bend: Bend, step: float) -> list[Segment]:
    """`step` is the longest stretch across that may stay straight."""
    found: list[Segment] = []
    for figure in flattened(outline, 4):
        points = [
            bend(x + (u - x) * n / count, y + (v - y) * n / count)
            for (x, y), (u, v) in pairwise(figure)
            for count in [max(1, ceil(abs(u - x) / step))]
            for n in range(count)
        ]
        found += polyline(points, True)
    return found
