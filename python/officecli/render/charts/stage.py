"""The box in which a chart with depth stands, and how it is seen."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, hypot, radians, sin, tan

from officecli.charts.markup import child, flag, number
from officecli.render.charts.canvas import Canvas
from officecli.render.display import Item, Paint, Shape, Stroke, flat_color
from officecli.render.geometry import Point, Rect, around, polyline, signed_area
from officecli.render.shapes.paints import lightened

Spot = tuple[float, float, float]
"""A point of the flat plot, and a share of the way from the front to the back."""
_CORNERS = [(u, v, w) for u in (0, 1) for v in (0, 1) for w in (0, 1)]


class Stage:
    """Fills `rect`, which is also the flat plot. `depth` is a share of the width."""

    def __init__(self, canvas: Canvas, rect: Rect, depth: float) -> None:
        view = child(canvas.chart.xml, "chart/view3D")
        tilt, turn, field = (number(view, name) for name in ("rotX", "rotY", "perspective"))
        self._tilt = radians(15 if tilt is None else tilt)
        self._turn = radians(20 if turn is None else turn)
        self._oblique = flag(view, "rAngAx")
        self._nearness = 1.3 * tan(radians(max(0, min(100, 30 if field is None else field)) / 4))
        self._canvas, self.rect = canvas, rect
        self._depth = max(0.01, min(4, depth * (number(view, "depthPercent") or 100) / 100))

        def misfit(height: float) -> float:
            self._height = height
            seen = around(self._seen(*corner) for corner in _CORNERS)
            return abs(seen.height / seen.width - rect.height / rect.width)

        own = number(view, "hPercent")
        self._height = (
            max(0.05, own / 100) if own else min((n / 20 for n in range(4, 60)), key=misfit)
        )
        self._whole = around(self._seen(*corner) for corner in _CORNERS)
        scales = rect.width / self._whole.width, rect.height / self._whole.height
        self._scales = scales if self._oblique else (min(scales), min(scales))

    def _turned(self, u: float, v: float, w: float) -> Spot:
        """From shares across, down and back to the viewer's right, down and away."""
        x, y, z = u - 0.5, (v - 0.5) * self._height, (w - 0.5) * self._depth
        tilt, turn = self._tilt, self._turn
        if self._oblique:
            away = z - x * sin(turn) + y * sin(tilt)
            return x + z * sin(turn), y - z * sin(tilt), away
        x, z = x * cos(turn) + z * sin(turn), z * cos(turn) - x * sin(turn)
        return x, y * cos(tilt) - z * sin(tilt), z * cos(tilt) + y * sin(tilt)

    def _seen(self, u: float, v: float, w: float) -> Point:
        x, y, away = self._turned(u, v, w)
        size = hypot(1, self._height, self._depth) / 2
        shrink = 1 if self._oblique else 1 + self._nearness * away / size
        return x / shrink, y / shrink

    def _shares(self, spot: Spot) -> Spot:
        x, y, width, height = self.rect
        return (spot[0] - x) / width, (spot[1] - y) / height, spot[2]

    def at(self, spot: Spot) -> Point:
        (x, y), (across, down) = self._seen(*self._shares(spot)), self._whole.center
        middle = self.rect.center
        return middle[0] + (x - across) * self._scales[0], middle[1] + (y - down) * self._scales[1]

    def away(self, spot: Spot) -> float:
        return self._turned(*self._shares(spot))[2]

    def rank(self, spot: Spot) -> Spot:
        """Sorts the solids of a grid so that each comes before those that hide it."""
        x, y, z = spot
        level = self.away(spot)
        steps = (x, y, z + 1), (x + 1, y, z), (x, y + 1, z)
        back, right, down = (-1 if self.away(step) >= level else 1 for step in steps)
        return back * z, right * round(x, 3), down * y

    def faces(self, look: Shape, faces: Sequence[Sequence[Spot]], both: bool = False) -> list[Item]:
        """Those whose corners are seen to run clockwise, or `both`, lit from the front."""
        items: list[Item] = []
        for face in sorted(faces, key=lambda f: -sum(map(self.away, f)) / len(f)):
            corners = list(map(self.at, face))
            if both or signed_area(corners) > 0:
                fill = look.fill and self.lit(look.fill, face)
                seam = (
                    Stroke(fill, 0.3, join="round")
                    if fill and flat_color(fill).alpha == 1
                    else None
                )
                items.append(Shape(polyline(corners, True), fill, look.stroke or seam))
        return items

    def lit(self, paint: Paint, face: Sequence[Spot]) -> Paint:
        sizes = 1, self._height, self._depth
        corners = [[v * s for v, s in zip(self._shares(c), sizes, strict=True)] for c in face]
        x, y, z = (
            signed_area([(c[a], c[b]) for c in corners]) for a, b in ((1, 2), (2, 0), (0, 1))
        )
        return lightened(paint, -(0.38 * x * x + 0.2 * y * y) / (x * x + y * y + z * z or 1))

    def walls(self) -> list[Item]:
        canvas, (x, y), (right, bottom) = self._canvas, self.rect[:2], self.rect.corners[2]
        walls: dict[str, list[Spot]] = {
            "backWall": [(*corner, 1) for corner in self.rect.corners],
            "sideWall": [(x, y, 0), (x, y, 1), (x, bottom, 1), (x, bottom, 0)],
            "floor": [(x, bottom, 0), (x, bottom, 1), (right, bottom, 1), (right, bottom, 0)],
        }
        items: list[Item] = []
        for name, corners in walls.items():
            owner, edge = child(canvas.chart.xml, f"chart/{name}"), name == "floor"
            look = canvas.box(self.rect, owner, None, canvas.rule if edge else None)
            items.append(look._replace(outline=polyline(map(self.at, corners), True)))
        return items
