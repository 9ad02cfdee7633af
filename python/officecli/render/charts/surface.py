"""Surface charts, seen from above: each band of values has a colour."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from officecli.charts.markup import child, indexed
from officecli.charts.vectors import Vector
from officecli.render.charts import axes
from officecli.render.charts.axes import Plane
from officecli.render.charts.canvas import Canvas
from officecli.render.charts.legend import Entry, name_of, swatch
from officecli.render.charts.rulers import category_ruler
from officecli.render.charts.scales import value_scale
from officecli.render.display import Item, Paint, Shape, Stroke
from officecli.render.geometry import Rect, Segment, polyline

Vertex = tuple[float, float, float]


def _bands(canvas: Canvas) -> list[tuple[float, float, Paint]]:
    every = canvas.chart.series
    amounts = [amount or 0 for series in every for amount in series.values.numbers()]
    ticks = value_scale(amounts, canvas.chart.axes.get("value"), 7, tight=True).ticks()
    own = indexed(child(every[0].plot, "bandFmts"), "bandFmt")
    return [
        (*ends, canvas.fill([own.get(n)], None, canvas.rect) or canvas.automatic(n))
        for n, ends in enumerate(pairwise(ticks))
    ]


def entries(canvas: Canvas) -> list[Entry]:
    return [
        Entry(f"{canvas.shown(low, None)}-{canvas.shown(high, None)}", partial(swatch, paint))
        for low, high, paint in _bands(canvas)
    ]


def _above(corners: Sequence[Vertex], level: float) -> list[tuple[float, float]]:
    """The part of a triangle that reaches a level."""
    kept = []
    for (x, y, z), (u, v, w) in pairwise([*corners, corners[0]]):
        kept += [(x, y)] * (z >= level)
        if (z >= level) != (w >= level):
            share = (level - z) / (w - z)
            kept.append((x + share * (u - x), y + share * (v - y)))
    return kept


def draw(canvas: Canvas, room: Rect) -> list[Item]:
    every, roles = canvas.chart.series, canvas.chart.axes
    count, names = len(every[0].values.points), Vector(list(map(name_of, every)))
    along = category_ruler(canvas, roles.get("category"), every[0].categories, count, False)
    plane = Plane(along, category_ruler(canvas, roles.get("series"), names, len(every), False))
    planes, items, front = axes.lay_out(canvas, room, lambda _: [plane])
    rows = [
        [(*planes[0].at(x, y), z or 0) for x, z in enumerate(series.values.numbers()[:count])]
        for y, series in enumerate(every)
    ]
    quads = [
        quad for a, b in pairwise(rows) for quad in zip(pairwise(a), pairwise(b), strict=False)
    ]
    triangles = [corners for (a, b), (c, d) in quads for corners in ((a, b, c), (b, d, c))]
    for low, _, paint in _bands(canvas):
        outline: list[Segment] = [
            s for each in triangles for s in polyline(_above(each, low), True)
        ]
        items.append(Shape(outline, paint, Stroke(paint, 0.3, join="round")))
    return items + front
