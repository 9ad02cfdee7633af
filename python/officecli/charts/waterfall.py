"""A waterfall of typed-in steps, drawn as stacked columns so that every program can show it."""

from __future__ import annotations

from math import isclose
from typing import Any

from officecli.charts.markup import child, ensure, ensure_indexed, indexed, put
from officecli.charts.paint import paint, read_paint
from officecli.charts.space import WATERFALL, Space
from officecli.charts.vectors import Point, SeriesData, Vector, read_series
from officecli.core.bindings import Binding
from officecli.core.units import trim
from officecli.drawing.colors import colored
from officecli.drawing.fills import FILL_TAGS
from officecli.drawing.values import choose
from officecli.opc.xml import Xml, new

_COLORS = {"Increase": "accent1", "Decrease": "accent2", "Total": "bg1+lumMod65"}
_BELOW = " (below zero)"


def totals_of(steps: list[float | None], last_is_total: bool | None) -> list[int]:
    """The opening bar, and a closing one that is empty, zero or the sum of the others."""
    closing, reached = steps[-1], sum(step or 0 for step in steps[:-1])
    if last_is_total is None:
        last_is_total = not closing or isclose(closing, reached)
    return [0] + [len(steps) - 1] * (last_is_total and len(steps) > 1)


def columns_of(data: SeriesData, last_is_total: bool | None) -> list[SeriesData]:
    steps = data.values.numbers()
    totals, level = totals_of(steps, last_is_total), 0.0
    columns: dict[str, list[Point]] = {name: [None] * len(steps) for name in WATERFALL}
    for index, step in enumerate(steps):
        if index in totals:
            level = level if index else step or 0
            columns["Total"][index] = trim(level, 10)
        elif step is not None:
            (low, high), name = sorted((level, level + step)), WATERFALL[1 + (step < 0)]
            level += step
            if low < 0 < high:  # a stack cannot cross the axis, so the bar is made of two
                columns[name][index] = trim(high, 10)
                columns.setdefault(name + _BELOW, [None] * len(steps))[index] = trim(low, 10)
            else:
                columns["Base"][index] = trim(low if low >= 0 else high, 10)
                columns[name][index] = abs(step) if low >= 0 else -abs(step)
    return [
        SeriesData(Vector([name]), data.categories, Vector(points, numeric=True))
        for name, points in columns.items()
    ]


def _named(space: Space, name: str) -> list[Xml]:
    return [each for each in space.series if read_series(each).label in (name, name + _BELOW)]


def dress(space: Space, legend: Xml) -> None:
    put(space.plots[0], "gapWidth", 80)
    choose(ensure(space.series[0], "spPr"), FILL_TAGS, new("a:noFill"))
    for name, color in _COLORS.items():
        for series in _named(space, name):
            fill = colored("a:solidFill", color, space.part.package.strict)
            choose(ensure(series, "spPr"), FILL_TAGS, fill)
    for index in (0, *range(len(WATERFALL), len(space.series))):
        put(ensure_indexed(legend, "legendEntry", index), "delete", True)


class StepColor(Binding):
    """The colour of a waterfall's `Increase`, `Decrease` or `Total` bars."""

    def __init__(self, name: str) -> None:
        self._name, self._index = name, WATERFALL.index(name) - 1

    def read(self, element: Any, xml: Xml) -> str | None:
        space: Space = element.space
        if space.is_stacked_waterfall:
            return read_paint(_named(space, self._name)[0])
        return read_paint(indexed(child(xml, "fmtOvrs"), "fmtOvr").get(self._index))

    def write(self, element: Any, xml: Xml, value: str) -> None:
        space: Space = element.space
        if space.type_name != "waterfall":
            raise element.lacks()
        if space.extended:
            paint(element, ensure_indexed(ensure(xml, "fmtOvrs"), "fmtOvr", self._index), value)
        for series in () if space.extended else _named(space, self._name):
            paint(element, series, value)
