"""The charts that came with Office 2016: waterfall, funnel, histogram, Pareto, box and whisker."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from itertools import accumulate, pairwise
from math import ceil, floor, log10, sqrt

from officecli.charts.markup import child, children, number, to_number
from officecli.charts.model import Series
from officecli.charts.vectors import Vector
from officecli.core.units import is_on
from officecli.opc.xml import attribute
from officecli.render.charts import axes
from officecli.render.charts.axes import Axes, Plane
from officecli.render.charts.canvas import Canvas, name_of, plot_area
from officecli.render.charts.hierarchy import Hierarchy, tree_of
from officecli.render.charts.labels import Tags
from officecli.render.charts.legend import Entry, entry, swatch
from officecli.render.charts.plots import Mark, bar
from officecli.render.charts.rulers import Ruler, category_ruler, category_texts, value_ruler
from officecli.render.charts.scales import Scale
from officecli.render.display import WHITE, Item, Shape, Stroke, rule
from officecli.render.geometry import Rect, ellipse, polyline

_MOST_BINS = 500


def entries(canvas: Canvas) -> list[Entry]:
    chart, names = canvas.chart, ["Increase", "Decrease", "Total"]
    if chart.type in ("treemap", "sunburst") and chart.series:
        names = [node.name for node in tree_of(chart.series[0]).children]
    elif chart.type != "waterfall":
        return [entry(canvas, series, name_of(series)) for series in chart.series]
    return [Entry(name, partial(swatch, canvas.automatic(n))) for n, name in enumerate(names)]


def draw(canvas: Canvas, room: Rect) -> list[Item]:
    series = canvas.chart.series[0]
    match canvas.chart.type:
        case "treemap":
            return Hierarchy(canvas, series).treemap(room)
        case "sunburst":
            return Hierarchy(canvas, series).sunburst(room)
        case "funnel":
            return _funnel(canvas, series, room)
        case "waterfall":
            return _waterfall(canvas, series, room)
        case "boxWhisker":
            return _boxes(canvas, room)
    return _histogram(canvas, series, room)


def _setting(series: Series, element: str, name: str) -> str | None:
    return attribute(child(series.xml, f"layoutPr/{element}"), f"@{name}")


def _band(canvas: Canvas) -> float:
    """The share of a category that its bars fill."""
    axis = canvas.chart.axes.get("category")
    gap = to_number(attribute(child(axis.xml if axis else None, "catScaling"), "@gapWidth"))
    return 1 / (1 + (0.33 if gap is None else max(0, gap)))


def _axes(
    canvas: Canvas, room: Rect, names: Vector, count: int, amounts: list[float], code: str
) -> Axes:
    every = canvas.chart.axes
    along = category_ruler(canvas, every.get("category"), names, count, True)

    def planes_for(rect: Rect) -> list[Plane]:
        planes = [
            Plane(along, value_ruler(canvas, every.get("value"), amounts, code, rect.height, False))
        ]
        if canvas.chart.type == "pareto":
            shares = value_ruler(
                canvas, every.get("value2"), [0, 1], "0%", rect.height, False, True
            )
            planes.append(Plane(along, shares))
        return planes

    return axes.lay_out(canvas, room, planes_for)


def _bars(
    canvas: Canvas, series: Series, plane: Plane, marks: list[Mark], colors: list[int] | None = None
) -> list[Item]:
    tags, shapes, texts = Tags(canvas, series), list[Item](), list[Item]()
    funnel = plane.sideways
    for index, mark in enumerate(marks):
        rect, base, end, outward = bar(plane, mark, _band(canvas))
        color = canvas.automatic(colors[index]) if colors else None
        shapes.append(canvas.piece(rect.outline(), series, index, color))
        if tag := tags.get(index, mark.amount, color=WHITE if funnel else None):
            texts += tag.on_bar(base, end, outward, "ctr" if funnel else "outEnd")
    return shapes + texts


def _funnel(canvas: Canvas, series: Series, room: Rect) -> list[Item]:
    amounts = [max(0, amount or 0) for amount in series.values.numbers()]
    half = max(amounts, default=1) / 2 or 1
    along = category_ruler(
        canvas, canvas.chart.axes.get("category"), series.categories, len(amounts), True
    )
    along = along._replace(scale=along.scale._replace(reversed=True))
    plane = Plane(along, Ruler(None, Scale(0, 2 * half), (), ()), True)
    planes, behind, front = axes.lay_out(canvas, room, lambda _: [plane])
    marks = [Mark(n, half - v / 2, half + v / 2, v) for n, v in enumerate(amounts)]
    return behind + _bars(canvas, series, planes[0], marks) + front


def _waterfall(canvas: Canvas, series: Series, room: Rect) -> list[Item]:
    totals = {each.get("val") for each in children(child(series.xml, "layoutPr/subtotals"), "idx")}
    marks, colors, level = [], [], 0.0
    for index, amount in enumerate(v or 0 for v in series.values.numbers()):
        base = 0 if str(index) in totals else level
        marks.append(Mark(index, base, level := base + amount, amount))
        colors.append(2 if str(index) in totals else int(amount < 0))
    tops = [0, *(mark.top for mark in marks)]
    planes, items, front = _axes(
        canvas, room, series.categories, len(marks), tops, series.values.format
    )
    if is_on(_setting(series, "visibility", "connectorLines"), True):
        at, stroke = planes[0].at, Stroke(canvas.color("tx1+lumMod35+lumOff65"))
        items += (rule(at(m.place, m.top), at(m.place + 1, m.top), stroke) for m in marks[:-1])
    return items + _bars(canvas, series, planes[0], marks, colors) + front


def _bins(canvas: Canvas, series: Series) -> list[tuple[str, float]]:
    amounts = [amount for amount in series.values.numbers() if amount is not None]
    if not amounts:
        return []
    under, over = (to_number(_setting(series, "binning", n)) for n in ("underflow", "overflow"))
    low, high = min(amounts) if under is None else under, max(amounts) if over is None else over
    binning, mean = child(series.xml, "layoutPr/binning"), sum(amounts) / len(amounts)
    size, count = (
        number(binning, name)
        or to_number(None if binning is None else binning.findtext(f"{{*}}{name}"))
        for name in ("binSize", "binCount")
    )
    if count and not size:
        size = (high - low) / max(1, count - (under is not None) - (over is not None))
    if not size or size < 0:  # Scott's rule, to two digits
        deviation = sqrt(sum((v - mean) ** 2 for v in amounts) / max(1, len(amounts) - 1))
        size = 3.5 * deviation / len(amounts) ** (1 / 3) or 1
        size = round(size, 1 - floor(log10(size)))
    size = max(size, (high - low) / _MOST_BINS)
    edges = [low + n * size for n in range(max(1, ceil((high - low) / size - 1e-9)) + 1)]
    edges[-1] = edges[-1] if over is None else over
    right = _setting(series, "binning", "intervalClosed") != "l"
    counts = [0] * (len(edges) + 1)
    for amount in amounts:
        index = sum(amount > edge if right else amount >= edge for edge in edges)
        counts[min(max(index, under is None), len(edges) - (over is None))] += 1
    texts = [canvas.shown(round(edge, 6), series.values.format) for edge in edges]
    names = [
        f"{'(' if right and (n or under is not None) else '['}{a}, {b}{']' if right else ')'}"
        for n, (a, b) in enumerate(pairwise(texts))
    ]
    names = [f"{'≤' if right else '<'}{texts[0]}", *names, f"{'>' if right else '≥'}{texts[-1]}"]
    bins: list[tuple[str, float]] = list(zip(names, counts, strict=True))
    return bins[under is None : len(bins) - (over is None)]


def _by_category(canvas: Canvas, series: Series) -> dict[str, list[float]]:
    amounts, found = series.values.numbers(), defaultdict(list)
    names = category_texts(canvas, series.categories, len(amounts))
    for name, amount in zip(names, amounts, strict=False):
        if amount is not None:
            found[name if series.categories.points else "1"].append(amount)
    return found


def _histogram(canvas: Canvas, series: Series, room: Rect) -> list[Item]:
    if child(series.xml, "layoutPr/aggregation") is None:
        bins = _bins(canvas, series)
        series = series._replace(values=series.values._replace(format="General"))
    else:
        bins = [(name, sum(every)) for name, every in _by_category(canvas, series).items()]
    if canvas.chart.type == "pareto":
        bins.sort(key=lambda pair: -pair[1])
    amounts, names = [amount for _, amount in bins], Vector([name for name, _ in bins])
    planes, items, front = _axes(
        canvas, room, names, len(bins), [0, *amounts], series.values.format
    )
    marks = [Mark(n, 0, amount, amount) for n, amount in enumerate(amounts)]
    items += _bars(canvas, series._replace(categories=names), planes[0], marks)
    for xml in children(child(plot_area(canvas), "plotAreaRegion"), "series"):
        if xml.get("layoutId") == "paretoLine":
            total = sum(amounts) or 1
            spots = (planes[-1].at(n, v / total) for n, v in enumerate(accumulate(amounts)))
            items.append(
                Shape(polyline(spots), None, canvas.stroke([xml], Stroke(canvas.automatic(1), 2)))
            )
    return items + front


def _quartile(ordered: list[float], share: float, inclusive: bool) -> float:
    last = len(ordered) - 1
    rank = max(0, min(last, share * last if inclusive else share * (last + 2) - 1))
    return ordered[floor(rank)] + rank % 1 * (ordered[ceil(rank)] - ordered[floor(rank)])


def _boxes(canvas: Canvas, room: Rect) -> list[Item]:
    every = canvas.chart.series
    samples = [_by_category(canvas, series) for series in every]
    names = list(dict.fromkeys(name for sample in samples for name in sample))
    amounts = [v for sample in samples for values in sample.values() for v in values]
    planes, items, front = _axes(
        canvas, room, Vector(names), len(names), amounts, every[0].values.format
    )
    width = _band(canvas) / len(every)
    for position, (series, sample) in enumerate(zip(every, samples, strict=True)):
        for name, values in sample.items():
            place = names.index(name) + (position - (len(every) - 1) / 2) * width
            items += _box(canvas, series, planes[0], sorted(values), place, width * 0.9)
    return items + front


def _box(
    canvas: Canvas, series: Series, plane: Plane, ordered: list[float], place: float, width: float
) -> list[Item]:
    inclusive = _setting(series, "statistics", "quartileMethod") == "inclusive"
    low, median, high = (_quartile(ordered, share, inclusive) for share in (0.25, 0.5, 0.75))
    near = [v for v in ordered if low - 1.5 * (high - low) <= v <= high + 1.5 * (high - low)]
    shape = canvas.piece(bar(plane, Mark(place, low, high, 0), width)[0].outline(), series, None)
    stroke, at = shape.stroke or Stroke(canvas.ink), plane.at
    items: list[Item] = [rule(at(place, near[0]), at(place, near[-1]), stroke), shape]
    for amount, reach in ((near[0], width / 6), (median, width / 2), (near[-1], width / 6)):
        items.append(rule(at(place - reach, amount), at(place + reach, amount), stroke))
    inner, outer = (
        is_on(_setting(series, "visibility", n), n == "outliers")
        for n in ("nonoutliers", "outliers")
    )
    for amount in ordered:
        if inner if near[0] <= amount <= near[-1] else outer:
            items.append(
                Shape(ellipse(Rect(*at(place, amount), 0, 0).grown(2)), shape.fill, stroke)
            )
    if is_on(_setting(series, "visibility", "meanMarker"), True):
        x, y = at(place, sum(ordered) / len(ordered))
        items += (rule((x - 3, y - d), (x + 3, y + d), stroke) for d in (-3, 3))
    return items
