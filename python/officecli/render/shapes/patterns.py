"""Fills that are drawn as small bitmaps: the preset hatches, and gradients that follow a shape."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import hypot

from officecli.drawing.palette import Rgba
from officecli.render.display import Gradient, Texture
from officecli.render.geometry import Rect
from officecli.render.pictures import Picture
from officecli.render.sampling import color_along

_DOTS = 128
_Dots = Callable[[int, int], object]


def _rank(x: int, y: int) -> int:
    """The order in which an even screen inks its 64 dots."""
    return sum((((x ^ y) >> n & 1) * 2 + (y >> n & 1)) << (4 - 2 * n) for n in range(3))


def _stripes(name: str, across: Callable[[int, int], int]) -> dict[str, _Dots]:
    kinds = {"lt": (4, 1), "dk": (4, 2), "nar": (2, 1), "wd": (8, 3), "": (8, 1)}

    def dots(period: int, weight: int) -> _Dots:
        return lambda x, y: across(x, y) % period < weight

    return {f"{kind}{name}".lower(): dots(*spacing) for kind, spacing in kinds.items()}


_PATTERNS: dict[str, _Dots] = {
    **_stripes("Horz", lambda x, y: y),
    **_stripes("Vert", lambda x, y: x),
    **_stripes("DnDiag", lambda x, y: x - y),
    **_stripes("UpDiag", lambda x, y: x + y),
    **dict.fromkeys(("cross", "lggrid"), lambda x, y: not x or not y),
    **dict.fromkeys(("diagcross", "opendmnd", "weave"), lambda x, y: x == y or x + y == 8),
    **dict.fromkeys(("zigzag", "wave", "shingle"), lambda x, y: y % 4 == min(x, 7 - x)),
    "dashhorz": lambda x, y: y == x // 4 * 4,
    "dashvert": lambda x, y: x == y // 4 * 4,
    "dashdndiag": lambda x, y: y < 4 and x % 4 == y,
    "dashupdiag": lambda x, y: y < 4 and x % 4 == 3 - y,
    "smgrid": lambda x, y: not x % 4 or not y % 4,
    "dotgrid": lambda x, y: (not x or not y) and not (x + y) % 2,
    "smcheck": lambda x, y: (x // 2 + y // 2) % 2,
    "lgcheck": lambda x, y: (x // 4 + y // 4) % 2,
    "horzbrick": lambda x, y: not y % 4 or x == y // 4 * 4,
    "diagbrick": lambda x, y: x + y == 7 or (x == y and x > 3),
    "soliddmnd": lambda x, y: abs(x - 3) + abs(y - 3) < 4,
    "dotdmnd": lambda x, y: (x == y or x + y == 8) and not x % 2,
    "plaid": lambda x, y: (x + y) % 2 if y < 4 else x < 4,
    "sphere": lambda x, y: (x // 4 + y // 4) % 2 == (0 < x % 4 < 3 and 0 < y % 4 < 3),
    "trellis": lambda x, y: y % 2 or (x // 2 + y // 2) % 2,
    "divot": lambda x, y: (x, y) in ((1, 0), (2, 1), (1, 2), (6, 4), (5, 5), (6, 6)),
    "smconfetti": lambda x, y: x == (3 * y + y // 4) % 8,
    "lgconfetti": lambda x, y: x // 2 == (2, 0, 3, 1)[y // 2],
}


@lru_cache(maxsize=64)
def hatch(preset: str, ink: Rgba, paper: Rgba) -> Texture:
    """`preset` is DrawingML's name: `pct25`, `wdUpDiag`."""
    from PIL import Image

    share = int(preset[3:]) / 100 if preset[3:].isdecimal() else 0.5
    inked = _PATTERNS.get(preset.lower(), lambda x, y: _rank(x, y) < 64 * share)
    colors = [bytes.fromhex(c.hex) + bytes([round(255 * c.alpha)]) for c in (paper, ink)]
    dots = b"".join(colors[bool(inked(x, y))] for y in range(8) for x in range(8))
    tile = Image.frombytes("RGBA", (8, 8), dots).resize((32, 32), Image.Resampling.NEAREST)
    return Texture(Picture(tile, smooth=False), Rect(0, 0, 6, 6), tiled=True)


@lru_cache(maxsize=16)
def concentric(stops: tuple[tuple[float, Rgba], ...], x: float, y: float, oval: bool) -> Picture:
    """Rectangles or ellipses, from a focus at these shares across and down to the edges."""
    from PIL import Image

    def reaches(focus: float) -> list[float]:
        spots = ((n + 0.5) / _DOTS for n in range(_DOTS))
        return [255 * (at - focus) / ((at > focus) - focus) for at in spots]

    join, across = hypot if oval else max, reaches(x)
    levels = bytes(min(255, int(join(u, v))) for v in reaches(y) for u in across)
    ramp = Gradient(stops, (0, 0), (255, 0))
    bitmap = Image.frombytes("P", (_DOTS, _DOTS), levels)
    bitmap.putpalette([round(255 * v) for n in range(256) for v in color_along(ramp, n, 0)], "RGBA")
    return Picture(bitmap.convert("RGBA"))
