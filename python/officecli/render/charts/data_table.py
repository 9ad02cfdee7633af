"""The table of values beneath a plot."""

from __future__ import annotations

from officecli.charts.markup import flag
from officecli.opc.xml import Xml
from officecli.render.charts.canvas import Canvas, name_of
from officecli.render.charts.legend import entry
from officecli.render.charts.rulers import category_texts
from officecli.render.display import Group, Item, rule
from officecli.render.geometry import Rect
from officecli.render.lettering import Label


class DataTable:
    def __init__(self, canvas: Canvas, xml: Xml) -> None:
        self._canvas, self._xml, self._pen = canvas, xml, canvas.pen(xml)
        self._names = [Label(name_of(series), *self._pen) for series in canvas.chart.series]
        self._row = self._pen[0].size * 1.6
        self._key = 18 * flag(xml, "showKeys")
        self._head = max(name.width for name in self._names) + self._key + 6
        self._height = self._row * (len(self._names) + 1)

    def leaves(self, room: Rect) -> Rect:
        """The axis labels, about 20 points wide, stand above the series' names."""
        return room.inset(max(0, self._head - 20), 0, 0, self._height)

    def draw(self, plot: Rect, bottom: float | None) -> list[Item]:
        canvas, every, step = self._canvas, self._canvas.chart.series, self._row
        top, left = plot.bottom if bottom is None else bottom - self._height, plot.x - self._head
        count = max(1, *(len(series.values.points) for series in every))
        rows = [category_texts(canvas, every[0].categories, count)] + [
            ["" if v is None else canvas.shown(v, s.values.format) for v in s.values.numbers()]
            for s in every
        ]
        width, items = plot.width / count, list[Item]()
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts[:count]):
                cell = Rect(plot.x + column * width, top + row * step, width, step)
                items.append(
                    Group(Label(text, *self._pen).at(*cell.center, 0.5, 0.5), clip=cell.outline())
                )
        for row, (series, name) in enumerate(zip(every, self._names, strict=True), 1):
            y = top + (row + 0.5) * step
            items += name.at(left + self._key + 3, y, 0, 0.5)
            items += (
                entry(canvas, series, "").key(Rect(left + 3, y - 2.5, 15, 5)) if self._key else []
            )
        if stroke := canvas.stroke([self._xml], canvas.rule):
            end, outlined = top + self._height, flag(self._xml, "showOutline")
            for row in range(len(rows) + 1):
                if flag(self._xml, "showHorzBorder") if 0 < row < len(rows) else outlined:
                    y = top + row * step
                    items.append(rule((left if row else plot.x, y), (plot.right, y), stroke))
            for column in range(count + 1):
                if flag(self._xml, "showVertBorder") if column < count else outlined:
                    x = plot.x + column * width
                    items.append(rule((x, top), (x, end), stroke))
            items += [rule((left, top + step), (left, end), stroke)] * outlined
        return items
