"""Charts on two axes: their values, stacked where they stack, and the scales that hold them."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby

from officecli.charts.markup import child, value
from officecli.charts.model import Series
from officecli.charts.types import XY
from officecli.render.charts import axes
from officecli.render.charts.axes import Plane
from officecli.render.charts.canvas import Canvas, plot_area
from officecli.render.charts.data_table import DataTable
from officecli.render.charts.legend import layer
from officecli.render.charts.plots import Mark, Plot, Trace
from officecli.render.charts.rulers import Ruler, category_ruler, value_ruler
from officecli.render.charts.solids import Solids, depth_of, rows_of
from officecli.render.charts.trends import error_spans
from officecli.render.display import Group, Item
from officecli.render.geometry import Rect


def _traces(canvas: Canvas, members: list[Series]) -> list[Trace]:
    """For the series of one plot. A category's place is its number, until the axis is known."""
    kind = members[0].type
    blanks = value(canvas.chart.xml, "chart/dispBlanksAs")
    zeroed = kind.family == "area" or (
        kind.family == "line" and (kind.stacking or blanks == "zero")
    )
    totals: dict[int, float] = defaultdict(float)
    for series in members if kind.stacking == "percentStacked" else ():
        for index, amount in enumerate(series.values.numbers()):
            totals[index] += abs(amount or 0)
    piles: dict[tuple[int, bool], float] = defaultdict(float)
    traces = []
    for series in members:
        amounts, marks = series.values.numbers(), {}
        xs = series.categories.numbers()
        if not series.categories.numeric and None in xs:
            xs = []
        for index, amount in enumerate(amounts):
            place: float | None = index
            if kind.family in XY:
                place = (xs[index] if index < len(xs) else None) if xs else index + 1
            if place is None or (amount is None and not zeroed):
                continue
            size = (amount or 0) / (totals[index] or 1)
            pile = index, size < 0 and kind.family in ("column", "bar")
            base = piles[pile] if kind.stacking else 0
            piles[pile] = base + size
            marks[index] = Mark(place, base, base + size, amount or 0)
        traces.append(Trace(series, marks))
    return traces


def _along(canvas: Canvas, traces: list[Trace], suffix: str, rect: Rect) -> Ruler:
    every, lead = canvas.chart.axes, traces[0].series
    axis = every.get(f"category{suffix}") or every.get("category")
    if all(trace.series.type.family in XY for trace in traces):
        places = [mark.place for trace in traces for mark in trace.marks.values()]
        places = _with_room_for_bubbles(places, traces)
        return value_ruler(canvas, axis, places, lead.categories.format, rect.width, True)
    up = every.get(f"value{suffix}")
    families = {trace.series.type.family for trace in traces}
    stored = value(up.xml if up else None, "crossBetween")
    between = bool(families & {"column", "bar"}) or (
        stored != "midCat" if stored else families != {"area"}
    )
    count = max(len(trace.series.values.points) for trace in traces)
    categories = next(
        (t.series.categories for t in traces if t.series.categories.points), lead.categories
    )
    return category_ruler(canvas, axis, categories, count, between)


def _with_room_for_bubbles(amounts: list[float], traces: list[Trace]) -> list[float]:
    if not amounts or traces[0].series.type.family != "bubble":
        return amounts
    low, high = min(amounts), max(amounts)
    spare = (high - low) / 6
    return [low - spare, high + spare]


def _up(canvas: Canvas, traces: list[Trace], suffix: str, rect: Rect, sideways: bool) -> Ruler:
    amounts = [mark.top for trace in traces for mark in trace.marks.values()]
    for series, marks in traces:
        points = {index: (mark.place, mark.top) for index, mark in marks.items()}
        amounts += (end[1] for _, *ends in error_spans(series, points) for end in ends)
    lead = traces[0].series
    return value_ruler(
        canvas,
        canvas.chart.axes.get(f"value{suffix}"),
        _with_room_for_bubbles(amounts, traces),
        lead.values.format,
        rect.width if sideways else rect.height,
        sideways,
        lead.type.stacking == "percentStacked",
    )


def _placed(trace: Trace, along: Ruler) -> Trace:
    if along.numeric:
        return trace
    if trace.series.type.family in XY:
        marks = {n: mark._replace(place=mark.place - 1) for n, mark in trace.marks.items()}
        return trace._replace(marks=marks) if isinstance(along.places, range) else trace
    known = ((n, mark) for n, mark in trace.marks.items() if n < len(along.places))
    return trace._replace(marks={n: mark._replace(place=along.places[n]) for n, mark in known})


def draw(canvas: Canvas, room: Rect) -> list[Item]:
    every, second = canvas.chart.series, canvas.chart.axes.get("value2")
    alike = len({(s.type.family == "bar", s.type.family in XY) for s in every}) == 1
    if second and not second.visible and alike and not all(s.secondary for s in every):
        # Without its own axis, a series is measured on the first.
        every = [series._replace(secondary=False) for series in every]
    runs = groupby(every, key=lambda series: series.plot)
    plots = [_traces(canvas, list(members)) for _, members in runs]
    plots.sort(key=lambda traces: (traces[0].series.secondary, layer(traces[0].series)))
    groups = {
        suffix: traces
        for suffix in ("", "2")
        if (traces := [t for plot in plots for t in plot if t.series.secondary == bool(suffix)])
    }
    table = None
    if (xml := child(plot_area(canvas), "dTable")) is not None:
        table = DataTable(canvas, xml)

    def planes_for(rect: Rect) -> list[Plane]:
        planes = []
        for suffix, traces in groups.items():
            sideways = traces[0].series.type.family == "bar"
            along = _along(canvas, traces, suffix, rect)
            if table and not sideways:
                along = along._replace(labels=())
            planes.append(Plane(along, _up(canvas, traces, suffix, rect, sideways), sideways))
        return planes

    depth, rows = (depth_of(every), rows_of(every)) if every[0].type.deep else (0, 0)
    planes, behind, front = axes.lay_out(
        canvas,
        table.leaves(room) if table else room,
        planes_for,
        depth,
        [(n + 0.5) / rows for n in range(rows)],
    )
    marks: list[Item] = []
    for traces in plots:
        plane = planes[-1 if traces[0].series.secondary else 0]
        traces = [_placed(trace, plane.along) for trace in traces]
        if plane.stage:
            solids = Solids(canvas, plane, plane.stage, traces)
            marks, front = marks + solids.shapes, front + solids.texts
            continue
        plot = Plot(canvas, plane, traces)
        behind.append(Group(plot.filled, clip=plane.rect.outline()))
        marks += [Group(plot.lines, clip=plane.rect.grown(1.5).outline()), *plot.markers]
        front += plot.texts
    below = table.draw(planes[0].rect, room.bottom if planes[0].sideways else None) if table else []
    return behind + marks + front + below
