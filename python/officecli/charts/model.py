"""A chart part as plain values, for whatever draws or compares charts.

Colours are spelt as users write them (`#1F4E79`, `accent1+lumMod60`, `none`); None leaves one to
Office's automatic choice. Each record keeps its `xml`, for fills and details beyond these.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from officecli.charts.cells import Cells, with_cells
from officecli.charts.labels import label_contents, labels_of
from officecli.charts.markup import (
    child,
    children,
    flag,
    indexed,
    is_extended,
    number,
    to_number,
    value,
)
from officecli.charts.paint import line_of, read_paint, width_of
from officecli.charts.space import Space, type_of
from officecli.charts.text import read_font, title_text
from officecli.charts.types import ROUND, ChartType
from officecli.charts.vectors import Vector, read_series
from officecli.core.units import is_on
from officecli.drawing.fills import read_fill
from officecli.opc.names import local_name
from officecli.opc.part import Part
from officecli.opc.xml import Xml, attribute, parent_of

Font = dict[str, Any]
"""Of `size` (points), `color`, `name`, `bold` and `italic`, those that the chart sets."""


class Line(NamedTuple):
    color: str | None
    width: float | None
    dash: str | None


class Title(NamedTuple):
    text: str
    font: Font
    overlay: bool
    xml: Xml | None


class Legend(NamedTuple):
    position: str
    """`t`, `b`, `l`, `r` or `tr`."""
    font: Font
    overlay: bool
    hidden: frozenset[int]
    """The entries that are left out, from 0."""
    xml: Xml


class Labels(NamedTuple):
    contents: list[str]
    """Of `value`, `category`, `series`, `percent`, `size` and `key`."""
    position: str | None
    format: str | None
    separator: str | None
    font: Font
    xml: Xml


class Series(NamedTuple):
    name: str
    type: ChartType
    index: int  # type: ignore[assignment]
    """Picks its automatic colour: `paint.accent(index)`."""
    categories: Vector
    """For scatter and bubble series, the x values."""
    values: Vector
    sizes: Vector
    fill: str | None
    line: Line
    varied: bool
    """Each point takes its own automatic colour."""
    point_fills: dict[int, str]
    marker: str | None
    marker_size: float | None
    marker_fill: str | None
    smooth: bool
    secondary: bool
    labels: Labels | None
    xml: Xml
    plot: Xml
    """What holds the gap width, overlap, hole size and the like."""


class Axis(NamedTuple):
    kind: str
    """`cat`, `date`, `val` or `ser`."""
    visible: bool
    position: str | None
    title: Title | None
    minimum: float | None
    maximum: float | None
    major_unit: float | None
    log_base: float | None
    reversed: bool
    format: str | None
    """None where it follows the data's."""
    gridlines: Line | None
    minor_gridlines: Line | None
    line: Line
    font: Font
    xml: Xml


class Chart(NamedTuple):
    type: str
    """As `get` reports it: `column_stacked`, `combo`, `treemap`."""
    series: list[Series]
    axes: dict[str, Axis]
    """By role: `category`, `value`, `series`, `category2`, `value2`."""
    title: Title | None
    legend: Legend | None
    font: Font
    fill: str | None
    border: Line
    plot_fill: str | None
    xml: Xml


def read_chart(part: Part, cells: Cells | None = None) -> Chart:
    """In a workbook, `cells` supplies the data that the chart does not cache."""
    space = Space(part)
    series = [_series(space, index, xml, cells) for index, xml in enumerate(space.series)]
    return Chart(
        space.type_name,
        [each for each in series if not is_on(each.xml.get("hidden"))],
        {role: _axis(xml) for role, xml in space.axes.items()},
        _chart_title(space, series),
        _legend(child(space.chart, "legend")),
        read_font(space.root),
        read_paint(space.root),
        _line(space.root),
        read_paint(child(space.area, "plotAreaRegion/plotSurface")) or read_paint(space.area),
        space.root,
    )


def _line(owner: Xml | None) -> Line:
    line = line_of(owner)
    return Line(read_fill(line), width_of(owner), attribute(line, "a:prstDash/@val"))


def _overlays(xml: Xml) -> bool:
    return flag(xml, "overlay") or is_on(xml.get("overlay"))


def _title(xml: Xml | None, automatic: str) -> Title | None:
    if xml is None:
        return None
    return Title(title_text(xml) or automatic, read_font(xml), _overlays(xml), xml)


def _chart_title(space: Space, series: list[Series]) -> Title | None:
    only = series[0].name if len(series) == 1 and series[0].name else None
    title = _title(child(space.chart, "title"), only or "Chart Title")
    if title is None and only and not (space.extended or flag(space.chart, "autoTitleDeleted")):
        return Title(only, {}, False, None)
    return title


def _legend(xml: Xml | None) -> Legend | None:
    if xml is None:
        return None
    hidden = frozenset(n for n, each in indexed(xml, "legendEntry").items() if flag(each, "delete"))
    position = value(xml, "legendPos") or xml.get("pos", "r")
    return Legend(position, read_font(xml), _overlays(xml), hidden, xml)


def _own_format(xml: Xml) -> str | None:
    code = child(xml, "numFmt")
    return None if code is None or is_on(code.get("sourceLinked")) else code.get("formatCode")


def _labels(series: Xml) -> Labels | None:
    xml = labels_of(series)
    if xml is None or not ((contents := label_contents(xml)) or children(xml, "dLbl")):
        return None
    position, separator = value(xml, "dLblPos") or xml.get("pos"), xml.findtext("{*}separator")
    return Labels(contents, position, _own_format(xml), separator, read_font(xml), xml)


def _series(space: Space, position: int, xml: Xml, cells: Cells | None) -> Series:
    data, kind, plot = read_series(xml), type_of(xml), parent_of(xml)
    data = with_cells(data, cells) if cells else data
    points = indexed(xml, "dPt") | indexed(xml, "dataPt")
    index = number(xml, "idx")
    may_vary = kind.family in ROUND or len(space.series) == 1
    return Series(
        data.label,
        kind,
        position if index is None else int(index),
        data.categories,
        data.values,
        data.sizes,
        read_paint(xml),
        _line(xml),
        may_vary and flag(plot, "varyColors", missing=kind.family in ROUND),
        {n: fill for n, point in points.items() if (fill := read_paint(point))},
        value(xml, "marker/symbol"),
        number(xml, "marker/size"),
        read_paint(child(xml, "marker")),
        flag(xml, "smooth"),
        space.is_secondary(xml),
        _labels(xml),
        xml,
        plot,
    )


def _axis(xml: Xml) -> Axis:
    def grid(name: str) -> Line | None:
        return None if (lines := child(xml, name)) is None else _line(lines)

    if is_extended(xml):
        scale = child(xml, "valScaling")
        kind = "cat" if scale is None else "val"
        stored = [attribute(scale, f"@{name}") for name in ("min", "max", "majorUnit")]
    else:
        kind = local_name(xml.tag).removesuffix("Ax")
        stored = [value(xml, name) for name in ("scaling/min", "scaling/max", "majorUnit")]
    low, high, unit = map(to_number, stored)
    return Axis(
        kind,
        not (flag(xml, "delete") or is_on(xml.get("hidden"))),
        value(xml, "axPos"),
        _title(child(xml, "title"), "Axis Title"),
        low,
        high,
        unit,
        number(xml, "scaling/logBase"),
        value(xml, "scaling/orientation") == "maxMin",
        _own_format(xml),
        grid("majorGridlines"),
        grid("minorGridlines"),
        _line(xml),
        read_font(xml),
        xml,
    )
