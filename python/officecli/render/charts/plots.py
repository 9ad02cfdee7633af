"""Bars, lines, areas, bubbles and stock marks on a pair of axes."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby, pairwise
from math import sqrt
from typing import NamedTuple

from officecli.charts.markup import child, flag, number, value
from officecli.charts.model import Series
from officecli.drawing.palette import Rgba
from officecli.render.charts.axes import Plane, crossing
from officecli.render.charts.canvas import Canvas
from officecli.render.charts.labels import Tags
from officecli.render.charts.markers import joined, marker
from officecli.render.charts.rulers import divisor
from officecli.render.charts.trends import error_bars, trendlines
from officecli.render.display import WHITE, Item, Shape, Stroke, rule
from officecli.render.geometry import Point, Rect, around, ellipse, polyline


class Mark(NamedTuple):
    place: float
    base: float
    top: float
    amount: float


class Trace(NamedTuple):
    series: Series
    marks: dict[int, Mark]


def bar(plane: Plane, mark: Mark, width: float) -> tuple[Rect, Point, Point, Point]:
    """Its rectangle, the middles of its base and its end, and the way in which it points."""
    base, top = plane.up.scale.clamp(mark.base), plane.up.scale.clamp(mark.top)
    rect = around([plane.at(mark.place - width / 2, base), plane.at(mark.place + width / 2, top)])
    sign = 1 if (mark.top >= mark.base) != plane.up.scale.reversed else -1
    outward = (sign, 0) if plane.sideways else (0, -sign)
    return rect, plane.at(mark.place, base), plane.at(mark.place, top), outward


def bar_spacing(lead: Series, count: int) -> tuple[float, float]:
    """A bar's share of its category, and how many such widths lie from one series to the next."""
    gap, overlap = number(lead.plot, "gapWidth"), number(lead.plot, "overlap") or 0
    step = 0 if lead.type.stacking and lead.type.deep else 1 - min(100, overlap) / 100
    return 1 / (1 + step * (count - 1) + (150 if gap is None else max(0, gap)) / 100), step


class Plot:
    """The series of one `c:barChart` or its like, drawn in four layers."""

    def __init__(self, canvas: Canvas, plane: Plane, traces: list[Trace]) -> None:
        self._canvas, self._plane, self._traces = canvas, plane, traces
        self._xml, self._type = traces[0].series.plot, traces[0].series.type
        self._floor = crossing(plane.along, plane.up)
        self.filled: list[Item] = []
        self.lines: list[Item] = []
        self.markers: list[Item] = []
        self.texts: list[Item] = []
        family = self._type.family
        draw = {
            "column": self._bars,
            "bar": self._bars,
            "area": self._area,
            "bubble": self._bubbles,
        }
        for position, trace in enumerate(traces):
            filled, stroked = len(self.filled), len(self.lines)
            tags = Tags(canvas, trace.series, divisor(plane.up.axis))
            shift = draw.get(family, self._line)(trace, tags, position)
            self.filled[filled:] = canvas.cast(self.filled[filled:], trace.series.xml)
            self.lines[stroked:] = canvas.cast(self.lines[stroked:], trace.series.xml)
            points = {n: (mark.place + shift, mark.top) for n, mark in trace.marks.items()}
            plain = [(mark.place, mark.top) for mark in trace.marks.values()]
            lines, texts = trendlines(canvas, plane, trace.series, plain)
            self.lines += lines + error_bars(canvas, plane, trace.series, points)
            self.texts += texts
        self._between_series()

    def _shows(self, spot: Point) -> bool:
        x, y, width, height = self._plane.rect.grown(0.5)
        return x <= spot[0] <= x + width and y <= spot[1] <= y + height

    # Each of these gives how far its marks stand from the middle of their categories.

    def _bars(self, trace: Trace, tags: Tags, position: int) -> float:
        series, stacked, count = trace.series, bool(self._type.stacking), len(self._traces)
        width, step = bar_spacing(series, count)
        shift = (position - (count - 1) / 2) * step * width
        for index, mark in trace.marks.items():
            mark = mark._replace(place=mark.place + shift, base=mark.base or self._floor)
            rect, base, end, outward = bar(self._plane, mark, width)
            shape = self._canvas.piece(rect.outline(), series, index)
            owners = self._canvas.owners(series, index)
            owner = series.xml if owners[0] is None else owners[0]
            if mark.amount < 0 and flag(owner, "invertIfNegative") and isinstance(shape.fill, Rgba):
                own = series.xml.find(".//{*}invertSolidFillFmt/{*}spPr/{*}solidFill")
                color = self._canvas.scene.palette.resolve(own)
                edge = shape.stroke or (None if color else Stroke(self._canvas.ink))
                shape = Shape(shape.outline, color or WHITE, edge)
            self.filled += [shape] * bool(rect.area)
            if self._shows(end) and (tag := tags.get(index, mark.amount)):
                self.texts += tag.on_bar(base, end, outward, "ctr" if stacked else "outEnd")
        lines = child(self._xml, "serLines")
        if stacked and lines is not None and (stroke := self._canvas.stroke([lines], Stroke())):
            at, half = self._plane.at, width / 2
            self.lines += (
                rule(at(one.place + half, one.top), at(two.place - half, two.top), stroke)
                for one, two in pairwise(trace.marks.values())
            )
        return shift

    def _area(self, trace: Trace, tags: Tags, position: int) -> float:
        at, marks = self._plane.at, trace.marks
        lowest = not (self._type.stacking and position)
        tops = [at(mark.place, mark.top) for mark in marks.values()]
        bases = [at(mark.place, self._floor if lowest else mark.base) for mark in marks.values()]
        self.filled.append(
            self._canvas.piece(polyline(tops + bases[::-1], True), trace.series, None)
        )
        for (index, mark), top, base in zip(marks.items(), tops, bases, strict=True):
            if tag := tags.get(index, mark.amount):
                self.texts += tag.draw((top[0], (top[1] + base[1]) / 2))
        return 0

    def _bubbles(self, trace: Trace, tags: Tags, position: int) -> float:
        every = (size for each in self._traces for size in each.series.sizes.numbers())
        largest = max((abs(size or 0) for size in every), default=1) or 1
        widest = min(self._plane.rect[2:]) / 8 * (number(self._xml, "bubbleScale") or 100) / 100
        sizes = dict(enumerate(trace.series.sizes.numbers()))
        for index, mark in trace.marks.items():
            share = (sizes.get(index, 0 if sizes else 1) or 0) / largest
            if share > 0 or (share and flag(self._xml, "showNegBubbles")):
                by_width = value(self._xml, "sizeRepresents") == "w"
                radius = widest * (abs(share) if by_width else sqrt(abs(share)))
                spot = self._plane.at(mark.place, mark.top)
                outline = ellipse(Rect(*spot, 0, 0).grown(radius))
                self.filled.append(self._canvas.piece(outline, trace.series, index))
                if tag := tags.get(index, mark.amount):
                    self.texts += tag.beside(spot, "r", radius + 2)
        return 0

    def _line(self, trace: Trace, tags: Tags, position: int) -> float:
        canvas, (series, marks) = self._canvas, trace
        spots = {index: self._plane.at(mark.place, mark.top) for index, mark in marks.items()}
        spanning = value(canvas.chart.xml, "chart/dispBlanksAs") == "span"
        usual = canvas.series_line(series)
        for _, run in groupby(enumerate(spots), key=lambda pair: spanning or pair[1] - pair[0]):
            indexes = [index for _, index in run]
            outline = joined([spots[index] for index in indexes], series.smooth)
            strokes = [
                usual if canvas.owners(series, n)[0] is None else canvas.series_line(series, n)
                for n in indexes
            ]
            for stroke, same in groupby(range(1, len(indexes)), key=strokes.__getitem__):
                steps = list(same)
                start = ("M", *spots[indexes[steps[0] - 1]])
                self.lines.append(Shape([start, *outline[steps[0] : steps[-1] + 1]], None, stroke))
        plain = series.marker == "none" and child(series.xml, "dPt") is None
        for index, spot in spots.items():
            if self._shows(spot):
                self.markers += [] if plain else marker(canvas, series, index, spot)
                if tag := tags.get(index, marks[index].amount):
                    self.texts += tag.beside(spot, "r")
        return 0

    def _between_series(self) -> None:
        """Drop lines, high-low lines and up-down bars."""
        canvas, at = self._canvas, self._plane.at
        drops, spans, bars = (
            child(self._xml, n) for n in ("dropLines", "hiLowLines", "upDownBars")
        )
        if drops is None and spans is None and bars is None:
            return
        tops: dict[float, list[float]] = defaultdict(list)
        for trace in self._traces:
            for mark in trace.marks.values():
                tops[mark.place].append(mark.top)
        width = 1 / (1 + (number(bars, "gapWidth") or 150) / 100)
        ink = Stroke(canvas.ink)
        for place, amounts in tops.items():
            for xml, ends in ((drops, [self._floor, *amounts]), (spans, amounts)):
                if xml is not None and (stroke := canvas.stroke([xml], ink)):
                    self.lines.append(rule(at(place, min(ends)), at(place, max(ends)), stroke))
            if bars is not None:
                rising = amounts[-1] >= amounts[0]
                rect = bar(self._plane, Mark(place, amounts[0], amounts[-1], 0), width)[0]
                fill = canvas.paper if rising else canvas.color("tx1+lumMod75+lumOff25")
                self.lines.append(
                    canvas.box(rect, child(bars, "upBars" if rising else "downBars"), fill, ink)
                )
