"""A figure as DrawingML shapes. A format's `Host` wraps each in its own elements."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from officecli.core.colors import parse_color
from officecli.core.units import POINT, quantity
from officecli.diagrams.figure import FONT, SIDES, Block, Figure, Wire
from officecli.drawing.colors import colored
from officecli.drawing.geometry import preset_element
from officecli.drawing.transform import Box, new_xfrm
from officecli.opc.xml import Xml, new

_SITES = {
    "ellipse": (0, 2, 4, 6),
    "can": (1, 2, 3, 4),
    "flowChartInputOutput": (1, 2, 4, 5),
}
"""The connection sites at the top, left, bottom and right, where they are not 0, 1, 2 and 3."""
_THINNEST = POINT // 4


class Theme(NamedTuple):
    fill: str
    line: str
    ink: str
    wire: str
    paper: str
    frame: str
    note: str


_PALE = "+lumMod20+lumOff80"
_DEFAULT = Theme(
    f"accent1{_PALE}",
    "accent1",
    "tx1",
    "tx1+lumMod65+lumOff35",
    "bg1",
    "bg1+lumMod95",
    f"accent4{_PALE}",
)
THEMES = {
    "default": _DEFAULT,
    "base": _DEFAULT._replace(fill="FFF4DD", line="C9A85C"),
    "neutral": _DEFAULT._replace(fill="bg1+lumMod85", line="bg1+lumMod50", note="bg1+lumMod95"),
    "forest": _DEFAULT._replace(fill="D5EBC3", line="3F7D32", wire="2E5C25"),
    "dark": Theme("30363D", "8FB8DE", "F0F0F0", "BFC5CC", "1B1F24", "252A30", "4A4632"),
}


class Look(NamedTuple):
    theme: Theme
    curved: bool
    typeface: str | None


class Text(NamedTuple):
    lines: list[str]
    size: float
    color: str
    bold: bool
    centred: bool
    typeface: str | None
    body: dict[str, object]
    """The attributes of its `bodyPr`."""


class Host(Protocol):
    def shape(self, key: int, name: str, look: list[Xml], text: Text | None) -> Xml:
        """`look` holds the children of its `spPr`."""

    def connector(self, key: int, name: str, look: list[Xml], ends: list[Xml]) -> Xml: ...


class Painter:
    """Draws at a scale, with the figure's corner at `origin` (EMU)."""

    def __init__(self, look: Look, scale: float, origin: tuple[int, int], strict: bool) -> None:
        self._look, self._scale, self._origin, self._strict = look, scale, origin, strict

    def draw(self, figure: Figure, host: Host, next_id: Callable[[], int]) -> list[Xml]:
        keys, drawn = {item: next_id() for item in figure.items}, []
        for item, key in keys.items():
            if isinstance(item, Block):
                drawn.append(host.shape(key, item.name, self._block(item), self._text(item)))
                continue
            ends = [
                new(
                    tag,
                    {
                        "id": keys[block],
                        "idx": _SITES.get(block.preset, range(4))[SIDES.index(side)],
                    },
                )
                for tag, (block, side) in (("a:stCxn", item.start), ("a:endCxn", item.end))
            ]
            drawn.append(host.connector(key, f"Connector {key}", self._wire(item), ends))
        return drawn

    def _emu(self, points: float) -> int:
        return round(points * self._scale * POINT)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return self._origin[0] + self._emu(x), self._origin[1] + self._emu(y)

    def _fill(self, color: str) -> Xml:
        return new("a:noFill") if color == "none" else colored("a:solidFill", color, self._strict)

    def _line(self, style: dict[str, str], color: str, width: float, dashed: bool) -> Xml:
        width = min(20, abs((quantity(style.get("stroke-width")) or (width, ""))[0]))
        line = new("a:ln", {"w": max(_THINNEST, self._emu(width))})
        line.append(self._fill(style.get("stroke", color)))
        if dashed or "stroke-dasharray" in style:
            line.append(new("a:prstDash", {"val": "dash"}))
        return line

    def _block(self, block: Block) -> list[Xml]:
        theme = self._look.theme
        fill, line = {
            "node": (theme.fill, theme.line),
            "bar": (theme.fill, theme.line),
            "note": (theme.note, theme.wire),
            "frame": (theme.frame, "bg1+lumMod65"),
            "label": (theme.paper, "none"),
            "ground": (theme.paper, "none"),
        }.get(block.role, ("none", "none"))
        box = Box(*self._at(block.x, block.y), self._emu(block.width), self._emu(block.height))
        slant = round(20_000 * block.width / max(1, min(block.width, block.height)))
        preset, adjusts = {
            "stadium": ("roundRect", {"adj": 50_000}),
            "trapezoid": ("trapezoid", {"adj": slant}),
        }.get(block.preset, (block.preset, {}))
        return [
            new_xfrm(box),
            preset_element(preset, adjusts),
            self._fill(block.style.get("fill", fill)),
            self._line(block.style, line, 1 if block.role == "node" else 0.75, False),
        ]

    def _text(self, block: Block) -> Text | None:
        if not block.text:
            return None
        framed, ink = block.role == "frame", self._look.theme.ink
        if (fill := block.style.get("fill", "none")) != "none" and (rgb := parse_color(fill).rgb):
            red, green, blue = bytes.fromhex(rgb)
            ink = "FFFFFF" if 0.3 * red + 0.59 * green + 0.11 * blue < 128 else "1A1A1A"
        body: dict[str, object] = {"wrap": "square", "anchor": "t" if framed else "ctr"}
        body |= {"lIns": self._emu(5 * framed), "tIns": self._emu(2 * framed), "rIns": 0, "bIns": 0}
        size = max(1, int(2 * FONT * self._scale) / 2)
        color = ink if block.style.get("color", "none") == "none" else block.style["color"]
        bold = block.role == "caption" or block.style.get("font-weight") == "bold"
        return Text(
            block.text.split("\n"), size, color, bold, not framed, self._look.typeface, body
        )

    def _wire(self, wire: Wire) -> list[Xml]:
        """A preset connector runs right, then down; one that starts upright is turned a quarter."""
        points = [self._at(*point) for point in wire.points]
        (x1, y1), (x2, y2), (next_x, next_y) = points[0], points[-1], points[1]
        upright = bool(wire.bends) and abs(next_x - x1) < abs(next_y - y1)
        steps = [(y - y1, x1 - x) if upright else (x - x1, y - y1) for x, y in points]
        reach = [d if abs(d) > _THINNEST or not wire.bends else _THINNEST for d in steps[-1]]
        width, height = map(abs, reach)
        xfrm = new_xfrm(Box((x1 + x2 - width) // 2, (y1 + y2 - height) // 2, width, height))
        turns = {"rot": 5400000 * upright, "flipH": reach[0] < 0, "flipV": reach[1] < 0}
        xfrm.attrib.update({key: str(int(stored)) for key, stored in turns.items() if stored})
        adjusts = {
            f"adj{n}": max(
                -(2**31), min(2**31 - 1, round(1e5 * steps[n][1 - n % 2] / reach[1 - n % 2]))
            )
            for n in range(1, len(wire.bends))
        }
        style = "straight" if not wire.bends else "curved" if self._look.curved else "bent"
        weight = {"thick": 2.5, "lifeline": 0.75}.get(wire.stroke, 1.25)
        color = "bg1+lumMod65" if wire.stroke == "lifeline" else self._look.theme.wire
        line = self._line(wire.style, color, weight, wire.stroke == "dotted")
        for tag, head in zip(("a:headEnd", "a:tailEnd"), wire.heads, strict=True):
            line.extend([new(tag, {"type": head})] * (head != "none"))
        return [xfrm, preset_element(f"{style}Connector{len(wire.bends) + 1}", adjusts), line]
