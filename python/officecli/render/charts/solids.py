"""Bars, ribbons and slabs: the series of a chart with depth."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import cos, pi, sin

from officecli.charts.markup import number, value
from officecli.charts.model import Series
from officecli.render.charts.axes import Plane, crossing
from officecli.render.charts.canvas import Canvas
from officecli.render.charts.labels import Tags
from officecli.render.charts.plots import Mark, Trace, bar, bar_spacing
from officecli.render.charts.rulers import divisor
from officecli.render.charts.stage import Spot, Stage
from officecli.render.display import Item
from officecli.render.geometry import Point, signed_area

_SQUARE = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
_CIRCLE = [(cos(pi * n / 12), sin(pi * n / 12)) for n in range(24)]


def rows_of(every: Sequence[Series]) -> int:
    """Series stand one behind the other, unless they are clustered or stacked."""
    lead = every[0]
    clustered = value(lead.plot, "grouping") != "standard" and lead.type.family in ("bar", "column")
    return 1 if clustered or lead.type.stacking else len(every)


def _thickness(lead: Series) -> float:
    """The share of its row that a series fills."""
    gap = number(lead.plot, "gapDepth")
    return 1 / (1 + (150 if gap is None else max(0, gap)) / 100)


def depth_of(every: Sequence[Series]) -> float:
    """As a share of the categories' axis. A bar is as deep as it is wide."""
    rows, count = rows_of(every), max(1, *(len(series.values.points) for series in every))
    width = bar_spacing(every[0], len(every) // rows)[0]
    return max(0.04 * rows**0.5, min(1, rows * width / _thickness(every[0]) / count))


class Solids:
    def __init__(self, canvas: Canvas, plane: Plane, stage: Stage, traces: list[Trace]) -> None:
        self._canvas, self._plane, self._stage = canvas, plane, stage
        self._floor = crossing(plane.along, plane.up)
        self._drawn: list[tuple[Spot, list[Item]]] = []
        self.texts: list[Item] = []
        lead, rows = traces[0].series, rows_of([trace.series for trace in traces])
        self._half = _thickness(lead) / rows / 2
        width, step = bar_spacing(lead, len(traces) // rows)
        axis = canvas.chart.axes.get("series")
        for position, trace in enumerate(traces):
            depth = (position % rows + 0.5) / rows
            depth = 1 - depth if axis and axis.reversed else depth
            tags = Tags(canvas, trace.series, divisor(plane.up.axis))
            if lead.type.family in ("line", "area"):
                self._band(trace, tags, depth, position)
                continue
            shift = (position - (len(traces) - 1) / 2) * step * width * (rows == 1)
            for index, mark in trace.marks.items():
                mark = mark._replace(place=mark.place + shift, base=mark.base or self._floor)
                piled = (t.marks[index].top for t in traces if index in t.marks)
                peak = max(piled, key=abs) if lead.type.stacking else mark.top
                self._bar(trace.series, tags, index, mark, width, depth, peak)

    @property
    def shapes(self) -> list[Item]:
        return [
            item for _, items in sorted(self._drawn, key=lambda each: each[0]) for item in items
        ]

    def _bar(
        self,
        series: Series,
        tags: Tags,
        index: int,
        mark: Mark,
        width: float,
        depth: float,
        peak: float,
    ) -> None:
        """A cone or pyramid comes to its point at the value `peak`."""
        plane, stage, scale = self._plane, self._stage, self._plane.up.scale
        form = value(series.xml, "shape") or value(series.plot, "shape") or "box"
        peak = (scale.high if mark.top >= 0 else scale.low) if form.endswith("ToMax") else peak
        section = _CIRCLE if form.startswith(("cyl", "cone")) else _SQUARE

        def ring(amount: float) -> list[Spot]:
            amount, size = scale.clamp(amount), 1.0
            if form not in ("box", "cylinder") and peak != self._floor:
                size = max(0, min(1, (peak - amount) / (peak - self._floor)))
            return [
                (
                    *plane.at(mark.place + u * size * width / 2, amount),
                    depth + w * size * self._half,
                )
                for u, w in section
            ]

        rect, base, end, outward = bar(plane, mark, width)
        look = self._canvas.piece(rect.outline(), series, index)
        if section is _CIRCLE:
            look = look._replace(stroke=None)
        faces = stage.faces(look, _hull(ring(mark.base), ring(mark.top)))
        self._drawn.append((stage.rank((*rect.center, depth)), faces))
        if tag := tags.get(index, mark.amount):
            front = depth - self._half * bool(series.type.stacking)
            base, end = stage.at((*base, front)), stage.at((*end, front))
            self.texts += tag.on_bar(
                base, end, outward, "ctr" if series.type.stacking else "outEnd"
            )

    def _band(self, trace: Trace, tags: Tags, depth: float, position: int) -> None:
        (series, marks), plane, stage = trace, self._plane, self._stage
        clamp, (front, back) = plane.up.scale.clamp, (depth - self._half, depth + self._half)
        tops = {n: plane.at(mark.place, clamp(mark.top)) for n, mark in marks.items()}
        look = self._canvas.piece(plane.rect.outline(), series, None)
        if series.type.family == "line":
            steps = ((a, b) for (m, a), (n, b) in pairwise(tops.items()) if n == m + 1)
            ribbon = [[(*a, front), (*b, front), (*b, back), (*a, back)] for a, b in steps]
            items = stage.faces(look, ribbon, both=True)
        else:
            lowest = not (series.type.stacking and position)
            bases = [
                plane.at(m.place, self._floor if lowest else clamp(m.base)) for m in marks.values()
            ]
            edge: list[Point] = [*tops.values(), *bases[::-1]]
            faces = _hull(*([(*point, z) for point in edge] for z in (front, back))) if edge else []
            items = stage.faces(look, faces[2:]) + stage.faces(look, faces[:2])
        level = plane.at(0, position)[1] if series.type.stacking else 0
        self._drawn.append((stage.rank((0, level, depth)), items))
        for index, top in tops.items():
            if tag := tags.get(index, marks[index].amount):
                self.texts += tag.beside(stage.at((*top, depth)), "t")


def _hull(one: list[Spot], two: list[Spot]) -> list[list[Spot]]:
    """The two ends of a solid and then its sides, each running clockwise seen from outside."""
    pairs = pairwise(zip([*one, one[0]], [*two, two[0]], strict=True))
    faces = [one, two[::-1], *([b, a, c, d] for (a, c), (b, d) in pairs)]
    volume = sum(
        signed_area([(x, y) for x, y, _ in face]) * sum(z for _, _, z in face) / len(face)
        for face in faces
    )
    return faces if volume < 0 else [face[::-1] for face in faces]
