"""A diagram once it is laid out: blocks and wires, in points."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field, replace

FONT = 12
LINE = 1.25 * FONT
Point = tuple[float, float]
SIDES = ("top", "left", "bottom", "right")
_SLANTED = ("flowChartInputOutput", "flowChartManualOperation", "trapezoid")


@dataclass(eq=False)
class Block:
    name: str
    text: str = ""
    role: str = "node"
    """`node`, `label`, `caption`, `frame`, `note`, `bar`, `anchor` or `ground`."""
    preset: str = "rect"
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    style: dict[str, str] = field(default_factory=dict)
    """What the source says of its `fill`, `stroke`, `stroke-width` and `color`."""

    def site(self, side: str) -> Point:
        """Where a connector attaches."""
        inset = 0.1 * (self.preset in _SLANTED)
        across = {"left": inset, "right": 1 - inset}.get(side, 0.5)
        return self.x + across * self.width, self.y + {"top": 0, "bottom": 1}.get(
            side, 0.5
        ) * self.height

    def fit(self, pad_x: float, pad_y: float, widest: float = 170) -> Block:
        width, height = measure(self.text, widest)
        self.width, self.height = width + 2 * pad_x, height + 2 * pad_y
        return self

    def centre_on(self, x: float, y: float) -> Block:
        self.x, self.y = x - self.width / 2, y - self.height / 2
        return self


@dataclass(eq=False)
class Wire:
    start: tuple[Block, str]
    end: tuple[Block, str]
    """A block and one of its sides."""
    bends: list[Point] = field(default_factory=list)
    """At most four, each a right angle."""
    stroke: str = "solid"
    """`solid`, `dotted`, `thick` or `lifeline`."""
    heads: tuple[str, str] = ("none", "triangle")
    style: dict[str, str] = field(default_factory=dict)

    @property
    def points(self) -> list[Point]:
        return [self.start[0].site(self.start[1]), *self.bends, self.end[0].site(self.end[1])]

    def cut(self, before: int, after: int) -> list[Block | Wire]:
        """As two wires that meet at an unseen block, halfway between two bends or on one.

        LibreOffice routes attached connectors anew, and keeps the course only of simple ones.
        """
        (x1, y1), (x2, y2), points = self.bends[before], self.bends[after], self.points
        spot, corner = ((x1 + x2) / 2, (y1 + y2) / 2), before == after
        joint = Block("Bend", role="anchor", width=0.1, height=0.1).centre_on(*spot)

        def facing(point: Point) -> tuple[Block, str]:
            across, down = point[0] - spot[0], point[1] - spot[1]
            upright = abs(down) > abs(across)
            return joint, SIDES[2 * (down > 0) if upright else 1 + 2 * (across > 0)]

        first = replace(
            self, end=facing(points[before + 1 - corner]), heads=(self.heads[0], "none")
        )
        second = replace(
            self, start=facing(points[after + 1 + corner]), heads=("none", self.heads[1])
        )
        first.bends, second.bends = self.bends[: before + 1 - corner], self.bends[after + corner :]
        return [joint, first, second]


@dataclass
class Figure:
    items: list[Block | Wire]
    """From back to front."""
    width: float = 0
    height: float = 0

    def trimmed(self, margin: float = 0) -> Figure:
        """Moved to the origin, with its size worked out."""
        blocks = [item for item in self.items if isinstance(item, Block)]
        wires = [item for item in self.items if isinstance(item, Wire)]
        corners = [(b.x + n * b.width, b.y + n * b.height) for b in blocks for n in (0, 1)]
        xs, ys = zip(*corners, *(bend for wire in wires for bend in wire.bends), strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        for block in blocks:
            block.x, block.y = block.x - left, block.y - top
        for wire in wires:
            wire.bends = [(x - left, y - top) for x, y in wire.bends]
        self.width, self.height = max(xs) + margin - left, max(ys) + margin - top
        return self


def _width(word: str) -> float:
    """On the wide side, since the theme's font is the reader's to supply."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in word)
    capitals = sum(char.isupper() or char in "mw@%" for char in word)
    return FONT * (0.54 * len(word) + 0.5 * wide + 0.18 * capitals)


def measure(text: str, widest: float) -> tuple[float, float]:
    """The size of text that wraps at spaces."""
    lines: list[float] = []
    for paragraph in text.split("\n"):
        lines.append(0)
        for width in map(_width, paragraph.split()):
            if lines[-1] and lines[-1] + width > widest:
                lines.append(0)
            lines[-1] += width + 0.3 * FONT * bool(lines[-1])
    return max(lines), LINE * len(lines)
