"""Surface charts: each band of values has a colour."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from officecli.charts.markup import child, flag, indexed
from officecli.charts.vectors import Vector
from officecli.render.charts import axes
from officecli.render.charts.axes import Plane
from officecli.render.charts.canvas import Canvas, name_of
from officecli.render.charts.legend import Entry, swatch
from officecli.render.charts.rulers import Ruler, category_ruler
from officecli.render.charts.scales import Scale, value_scale
from officecli.render.charts.stage import Spot
from officecli.render.display import Item, Paint, Shape, Stroke
from officecli.render.geometry import Rect, polyline

Vertex = tuple[float, float, float]


def _scale(canvas: Canvas) -> Scale:
    amounts = [amount or 0 for series in canvas.chart.series for amount in series.values.numbers()]
    return value_scale(amounts, canvas.chart.axes.get("value"), 7, tight=True)


def _bands(canvas: Canvas) -> list[tuple[float, float, Paint]]:
    ticks = _scale(canvas).ticks()
    own = indexed(child(canvas.chart.series[0].plot, "bandFmts"), "bandFmt")
    return [
        (*ends, canvas.fill([own.get(n)], None, canvas.rect) or canvas.automatic(n))
        for n, ends in enumerate(pairwise(ticks))
    ]


def entries(canvas: Canvas) -> list[Entry]:
    return [
        Entry(f"{canvas.shown(low, None)}-{canvas.shown(high, None)}", partial(swatch, paint))
        for low, high, paint in _bands(canvas)
    ]


def _part(corners: Sequence[Vertex], level: float, sign: int) -> list[Vertex]:
    """The part of a polygon that lies above a level or, with a `sign` of -1, below it."""
    kept: list[Vertex] = []
    for (x, y, z), (u, v, w) in pairwise([*corners, *corners[:1]]):
        inside = sign * z >= sign * level
        kept += [(x, y, z)] * inside
        if inside != (sign * w >= sign * level):
            share = (level - z) / (w - z)
            kept.append((x + share * (u - x), y + share * (v - y), level))
    return kept


def _cells(canvas: Canvas) -> Iterator[tuple[Vertex, Vertex, Vertex, Vertex]]:
    """Each corner is a category's number, a series' number and a value."""
    rows = (
        [(x, y, z or 0) for x, z in enumerate(series.values.numbers())]
        for y, series in enumerate(canvas.chart.series)
    )
    for near, far in pairwise(rows):
        for (a, b), (d, c) in zip(pairwise(near), pairwise(far), strict=False):
            yield a, b, c, d


def draw(canvas: Canvas, room: Rect) -> list[Item]:
    every, roles = canvas.chart.series, canvas.chart.axes
    count, last = len(every[0].values.points), max(1, len(every) - 1)
    along = category_ruler(canvas, roles.get("category"), every[0].categories, count, False)
    if every[0].type.deep:
        scale, rows = _scale(canvas), [n / last for n in range(len(every))]
        code = ((axis := roles.get("value")) and axis.format) or every[0].values.format
        up = Ruler(axis, scale, [(t, canvas.shown(t, code)) for t in scale.ticks()], scale.ticks())
        depth = max(0.4, min(1, len(every) / max(1, count)))
    else:
        names, depth, rows = Vector(list(map(name_of, every))), 0, []
        up = category_ruler(canvas, roles.get("series"), names, len(every), False)
    (plane,), items, front = axes.lay_out(canvas, room, lambda _: [Plane(along, up)], depth, rows)
    stage, wired, bands = plane.stage, flag(every[0].plot, "wireframe"), _bands(canvas)
    backwards = bool((axis := roles.get("series")) and axis.reversed)

    def spot(vertex: Vertex) -> Spot:
        x, y, z = vertex
        return (*plane.at(x, z), abs(backwards - y / last)) if stage else (*plane.at(x, y), 0)

    cells = list(_cells(canvas))
    if stage:
        cells.sort(key=lambda cell: stage.rank(spot(cell[0]))[:2])
    for a, b, c, d in cells:
        for face in [(a, b, c, d)] if wired else [(a, b, d), (b, c, d)]:
            for low, high, paint in bands:
                if not (part := list(map(spot, _part(_part(face, low, 1), high, -1)))):
                    continue
                paint = stage.lit(paint, part) if stage and not wired else paint
                outline = polyline((stage.at(p) if stage else p[:2] for p in part), True)
                edge = Stroke(paint, 0.75 if wired else 0.3, join="round")
                items.append(Shape(outline, None if wired else paint, edge))
    return items + front
