"""Treemaps and sunbursts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import radians

from officecli.charts.markup import value
from officecli.charts.model import Series
from officecli.charts.vectors import point_text
from officecli.opc.xml import Xml
from officecli.render.charts.canvas import Canvas, square_in, turned
from officecli.render.charts.labels import Tags
from officecli.render.charts.pies import polar, sector
from officecli.render.display import WHITE, Item, Shape, Stroke
from officecli.render.geometry import Outline, Rect
from officecli.render.lettering import Label


class Node:
    def __init__(self, name: str, index: int, position: int) -> None:
        self.name, self.index, self.position, self.size = name, index, position, 0.0
        self.children: list[Node] = []

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    def by_size(self) -> list[Node]:
        return sorted(self.children, key=lambda node: -node.size)


def tree_of(series: Series) -> Node:
    """Nodes are numbered as Office numbers the points: each parent, then its children."""
    root, known = Node("", -1, 0), dict[tuple[int, str], Node]()
    levels = [*reversed(series.categories.groups), series.categories.points]
    for row, amount in enumerate(series.values.numbers()):
        if not amount or amount < 0:
            continue
        names = [text for level in levels if row < len(level) and (text := point_text(level[row]))]
        node = root
        root.size += amount
        for name in names or [str(row + 1)]:
            if (key := (node.index, name)) not in known:
                known[key] = Node(name, len(known), len(node.children))
                node.children.append(known[key])
            node = known[key]
            node.size += amount
    return root


def _tiles(sizes: Sequence[float], rect: Rect) -> Iterator[Rect]:
    """The squarified layout, of sizes in falling order."""
    left = list(sizes)
    while left and min(rect[2:]) > 0:
        unit, side = rect.area / sum(left), min(rect[2:])

        def worst(count: int, unit: float = unit, side: float = side) -> float:
            depth = sum(left[:count]) * unit / side
            return max(left[0] * unit / depth**2, depth**2 / (left[count - 1] * unit))

        count = 1
        while count < len(left) and worst(count + 1) <= worst(count):
            count += 1
        depth, along, wide = sum(left[:count]) * unit / side, 0.0, rect.width >= rect.height
        for size in left[:count]:
            length = size * unit / depth
            yield (
                Rect(rect.x, rect.y + along, depth, length)
                if wide
                else Rect(rect.x + along, rect.y, length, depth)
            )
            along += length
        rect = rect.inset(depth * wide, depth * (not wide), 0, 0)
        del left[:count]


class Hierarchy:
    def __init__(self, canvas: Canvas, series: Series) -> None:
        self._canvas, self._series, self._tags = canvas, series, Tags(canvas, series)
        self._root = tree_of(series)

    def _piece(self, outline: Outline, node: Node, branch: Node) -> Shape:
        canvas, rect = self._canvas, self._canvas.rect
        owners: list[Xml | None] = [canvas.owners(self._series, node.index)[0]]
        owners += canvas.owners(self._series, branch.index)
        fill = canvas.fill(owners, canvas.automatic(branch.position), rect)
        return Shape(outline, fill, canvas.stroke(owners, Stroke(WHITE, 1.5)))

    def _label(self, node: Node, width: float, height: float) -> Label | None:
        tag = self._tags.get(node.index, node.size, None, node.name, max(width, 1), WHITE)
        return tag.label if tag and tag.label.height <= height and width > 14 else None

    def treemap(
        self, rect: Rect, parent: Node | None = None, branch: Node | None = None
    ) -> list[Item]:
        nodes, items = (parent or self._root).by_size(), list[Item]()
        titles = value(self._series.xml, "layoutPr/parentLabelLayout")
        for node, tile in zip(nodes, _tiles([node.size for node in nodes], rect), strict=False):
            label = self._label(node, tile.width - 8, tile.height - 6)
            if not node.children:
                items.append(self._piece(tile.outline(), node, branch or node))
                items += label.at(tile.x + 4, tile.bottom - 3, 0, 1) if label else []
                continue
            label = None if branch or titles == "none" else label
            if label and titles == "banner":
                banner = tile._replace(height=label.height + 6)
                items.append(self._piece(banner.outline(), node, node))
                items += self.treemap(tile.inset(0, banner.height, 0, 0), node, node)
            else:
                items += self.treemap(tile, node, branch or node)
            items += label.at(tile.x + 4, tile.y + 3) if label else []
        return items

    def sunburst(self, rect: Rect) -> list[Item]:
        center, band = rect.center, square_in(rect).width / 2 / self._root.depth
        items: list[Item] = []

        def ring(parent: Node, level: int, angle: float, branch: Node | None) -> None:
            for node in parent.by_size():
                sweep, radius = 360 * node.size / self._root.size, band * (level + 0.5)
                outline = sector(center, band * level, band * (level + 1), angle, sweep)
                items.append(self._piece(outline, node, branch or node))
                if label := self._label(node, band - 4, radians(sweep) * radius):
                    middle = angle + sweep / 2
                    items.extend(turned(label, polar(center, radius, middle), middle % 180 - 90))
                ring(node, level + 1, angle, branch or node)
                angle += sweep

        ring(self._root, 1, 0, None)
        return items
