"""Markers, and the lines that join them."""

from __future__ import annotations

from collections.abc import Sequence

from officecli.charts.markup import child, flag, number, value
from officecli.charts.model import Series
from officecli.render.charts.canvas import Canvas
from officecli.render.display import Item, Shape, Stroke
from officecli.render.geometry import Point, Rect, Segment, ellipse, polyline

_AUTOMATIC = ("diamond", "square", "triangle", "x", "star", "circle", "plus", "dot", "dash")
_CROSS, _UPRIGHT = [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]], [(0, -1), (0, 1)]
_FIGURES: dict[str, Sequence[Sequence[Point]]] = {
    "diamond": [[(0, -1), (1, 0), (0, 1), (-1, 0)]],
    "square": [Rect(-1, -1, 2, 2).corners],
    "triangle": [[(0, -1), (1, 1), (-1, 1)]],
    "x": _CROSS,
    "star": [*_CROSS, _UPRIGHT],
    "plus": [_UPRIGHT, [(-1, 0), (1, 0)]],
    "dot": [Rect(0, -0.2, 1, 0.4).corners],
    "dash": [Rect(-1, -0.2, 2, 0.4).corners],
}


def _has_markers(series: Series) -> bool:
    style = value(series.plot, "scatterStyle") or value(series.plot, "radarStyle")
    if series.type.deep or style == "filled":
        return False
    return flag(series.plot, "marker", missing=True) or series.marker is not None


def marker(
    canvas: Canvas, series: Series, index: int | None, at: Point, most: float = 72
) -> list[Item]:
    points = canvas.owners(series, index)
    owners = [child(owner, "marker") for owner in points]
    symbol = next(filter(None, (value(owner, "symbol") for owner in owners)), "auto")
    if symbol == "none" or not _has_markers(series):
        return []
    if symbol == "auto":
        symbol = _AUTOMATIC[series.index % len(_AUTOMATIC)]
    size = next(filter(None, (number(owner, "size") for owner in owners)), 7)
    (x, y), radius = at, min(size, most) / 2
    rect, color = (
        Rect(x - radius, y - radius, 2 * radius, 2 * radius),
        canvas.series_color(series, index),
    )
    figures = _FIGURES.get(symbol, ())
    outline = [
        segment
        for figure in figures
        for segment in polyline(
            ((x + u * radius, y + v * radius) for u, v in figure), len(figure) > 2
        )
    ]
    fill, stroke = canvas.fill(owners, color, rect), canvas.stroke(owners, Stroke(color))
    if len(figures) > 1:
        return [Shape(outline, None, stroke or (Stroke(fill) if fill else None))]
    return [Shape(outline or ellipse(rect), fill, stroke)]


def joined(points: Sequence[Point], smooth: bool) -> list[Segment]:
    """One segment for each point. A smooth line is a Catmull-Rom spline."""
    if not smooth or len(points) < 3:
        return polyline(points)
    padded = [points[0], *points, points[-1]]
    outline = polyline(points[:1])
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        leaving = b[0] + (c[0] - a[0]) / 6, b[1] + (c[1] - a[1]) / 6
        arriving = c[0] - (d[0] - b[0]) / 6, c[1] - (d[1] - b[1]) / 6
        outline.append(("C", *leaving, *arriving, *c))
    return outline
