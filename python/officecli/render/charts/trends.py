"""Trendlines and error bars."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp, log, sqrt

from officecli.charts.markup import child, children, flag, number, value
from officecli.charts.model import Series
from officecli.charts.vectors import read_vector
from officecli.opc.xml import Xml
from officecli.render.charts.axes import Plane
from officecli.render.charts.canvas import Canvas, manual_place
from officecli.render.display import Item, Shape, Stroke, rule
from officecli.render.geometry import Point, Rect, polyline
from officecli.render.lettering import Label

_NAMES = {"exp": "Expon.", "log": "Log.", "poly": "Poly.", "power": "Power"}
_RAISED = ("", "x", "x²", "x³", "x⁴", "x⁵", "x⁶")


def trend_name(xml: Xml, series: str) -> str:
    kind = value(xml, "trendlineType") or ""
    name = _NAMES.get(kind, "Linear")
    if kind == "movingAvg":
        name = f"{value(xml, 'period') or 2} per. Mov. Avg."
    return xml.findtext("{*}name") or f"{name} ({series})"


def trend_stroke(canvas: Canvas, xml: Xml) -> Stroke | None:
    return canvas.stroke([xml], Stroke(canvas.ink))


def _polynomial(points: Sequence[Point], degree: int, intercept: float | None) -> list[float]:
    """Least squares, by the normal equations; the constant comes first."""
    powers = range(intercept is not None, degree + 1)
    rows = [
        [sum(x ** (a + b) for x, _ in points) for b in powers]
        + [sum((y - (intercept or 0)) * x**a for x, y in points)]
        for a in powers
    ]
    for n in range(len(rows)):
        pivot = [entry / rows[n][n] for entry in rows[n]]
        rows = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return ([] if intercept is None else [intercept]) + [row[-1] for row in rows]


def _fit(xml: Xml, points: Sequence[Point]) -> tuple[Callable[[float], float], str, float]:
    """The curve, its equation and R²."""
    kind, intercept = value(xml, "trendlineType"), number(xml, "intercept")
    log_x, log_y = kind in ("log", "power"), kind in ("exp", "power")
    straight = [(log(x) if log_x else x, log(y) if log_y else y) for x, y in points]
    degree = min(int(number(xml, "order") or 2), 6, len(points) - 1) if kind == "poly" else 1
    terms = _polynomial(straight, degree, log(intercept) if intercept and log_y else intercept)

    def fitted(x: float) -> float:
        return sum(term * x**n for n, term in enumerate(terms))

    def curve(x: float) -> float:
        y = fitted(log(x) if log_x else x)
        return exp(y) if log_y else y

    mean = sum(y for _, y in straight) / len(straight)
    spread = sum((y - mean) ** 2 for _, y in straight) or 1
    if log_y:
        text = f"{exp(terms[0]):.5g}" + (f"x^{terms[1]:.4g}" if log_x else f"e^{terms[1]:.4g}x")
    else:
        names = ("", "ln(x)") if log_x else _RAISED
        pieces = [f"{float(f'{round(t, 4) or t:.5g}'):g}{names[n]}" for n, t in enumerate(terms)]
        text = " + ".join(reversed(pieces)).replace("+ -", "- ")
    return curve, f"y = {text}", 1 - sum((y - fitted(x)) ** 2 for x, y in straight) / spread


def trendlines(
    canvas: Canvas, plane: Plane, series: Series, points: Sequence[Point]
) -> tuple[list[Item], list[Item]]:
    """The lines, and their equations."""
    lines: list[Item] = []
    texts: list[Item] = []
    shift = 0 if plane.along.numeric else 1  # categories count from 1
    for xml in children(series.xml, "trendline") if points[1:] else ():
        words: list[str] = []
        if value(xml, "trendlineType") == "movingAvg":
            period = max(1, int(number(xml, "period") or 2))
            windows = (points[n - period : n] for n in range(period, len(points) + 1))
            course = [(w[-1][0], sum(y for _, y in w) / period) for w in windows]
        else:
            start = min(points)[0] - (number(xml, "backward") or 0)
            end = max(points)[0] + (number(xml, "forward") or 0)
            try:
                curve, equation, r2 = _fit(xml, [(x + shift, y) for x, y in points])
                places = (start + (end - start) * n / 60 for n in range(61))
                course = [(x, curve(x + shift)) for x in places]
            except (ArithmeticError, ValueError):  # Office too draws no curve that cannot fit
                continue
            words = [equation] * flag(xml, "dispEq") + [f"R² = {r2:.4g}"] * flag(xml, "dispRSqr")
        spots = [plane.at(*point) for point in course]
        lines.append(Shape(polyline(spots), None, trend_stroke(canvas, xml)))
        if words:
            label = Label("\n".join(words), *canvas.pen(owner := child(xml, "trendlineLbl")))
            x, y = spots[-1][0] - label.width - 6, max(plane.rect.y, spots[-1][1] - label.height)
            usual = Rect(x, y, label.width, label.height)
            texts += label.at(*manual_place(owner, canvas.rect, usual, sized=False)[:2])
    return lines, texts


def error_spans(series: Series, points: dict[int, Point]) -> list[tuple[Xml, Point, Point]]:
    """Each error bar's two ends, in the chart's values."""
    spans = []
    for xml in children(series.xml, "errBars") if points else ():
        across = value(xml, "errDir") == "x" and series.type.family in ("scatter", "bubble")
        kind, amount = value(xml, "errValType"), number(xml, "val") or 0
        every = [point[not across] for point in points.values()]
        mean = sum(every) / len(every)
        deviation = sqrt(sum((v - mean) ** 2 for v in every) / max(1, len(every) - 1))
        own = {side: read_vector(child(xml, side)).numbers() for side in ("minus", "plus")}
        for index, (x, y) in points.items():
            middle, ends = x if across else y, []
            size = {
                "percentage": abs(middle) * amount / 100,
                "stdDev": deviation * (amount or 1),
                "stdErr": deviation / sqrt(len(every)),
            }.get(kind or "", amount)
            for side, sign in (("minus", -1), ("plus", 1)):
                if kind == "cust":
                    size = next(iter(own[side][index:] if own[side][1:] else own[side]), 0) or 0
                shown = value(xml, "errBarType") in (side, "both", None)
                end = (mean if kind == "stdDev" else middle) + sign * size * shown
                ends.append((end, y) if across else (x, end))
            spans.append((xml, ends[0], ends[1]))
    return spans


def error_bars(
    canvas: Canvas, plane: Plane, series: Series, points: dict[int, Point]
) -> list[Item]:
    items: list[Item] = []
    for xml, low, high in error_spans(series, points):
        if low == high or not (stroke := canvas.stroke([xml], Stroke(canvas.ink))):
            continue
        start, end = plane.at(*low), plane.at(*high)
        dx, dy = (3, 0) if start[0] == end[0] else (0, 3)
        items.append(rule(start, end, stroke))
        for side, (x, y) in (("plus", start), ("minus", end)):
            if not flag(xml, "noEndCap") and value(xml, "errBarType") != side:
                items.append(rule((x - dx, y - dy), (x + dx, y + dy), stroke))
    return items
