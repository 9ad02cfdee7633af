"""The outline of a VML shape: its path, with its formulas worked out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from math import atan2, cos, degrees, hypot, radians, sin, sqrt, tan

from officecli.render.geometry import Point, Segment, arc

_DEGREE = 65536
_FORMULAS: dict[str, Callable[[float, float, float], float]] = {
    "val": lambda a, b, c: a,
    "sum": lambda a, b, c: a + b - c,
    "prod": lambda a, b, c: a * b / (c or 1),
    "mid": lambda a, b, c: (a + b) / 2,
    "abs": lambda a, b, c: abs(a),
    "min": lambda a, b, c: min(a, b),
    "max": lambda a, b, c: max(a, b),
    "if": lambda a, b, c: b if a > 0 else c,
    "mod": hypot,
    "atan2": lambda a, b, c: degrees(atan2(b, a)) * _DEGREE,
    "sin": lambda a, b, c: a * sin(radians(b / _DEGREE)),
    "cos": lambda a, b, c: a * cos(radians(b / _DEGREE)),
    "tan": lambda a, b, c: a * tan(radians(b / _DEGREE)),
    "cosatan2": lambda a, b, c: a * cos(atan2(c, b)),
    "sinatan2": lambda a, b, c: a * sin(atan2(c, b)),
    "sqrt": lambda a, b, c: sqrt(abs(a)),
    "sumangle": lambda a, b, c: a + (b - c) * _DEGREE,
    "ellipse": lambda a, b, c: c * sqrt(max(0, 1 - (a / (b or 1)) ** 2)),
}
_COMMAND = re.compile(r"(n[fs]|a[elrt]|w[ar]|q[xyb]|h[a-i]|[mlcxetrv])([^a-z]*)")
_VALUE = re.compile(r"[@#]?-?[\d.]+")
_QUARTER = 0.5523


def outline_of(path: str, formulas: Sequence[str], names: dict[str, float]) -> list[Segment]:
    """`names` holds the adjustments (`#0`), `width` and `height`; it gains the formulas."""

    def value(word: str) -> float:
        return names.get(word, 0) if not re.fullmatch(r"-?\d+\.?\d*", word) else float(word)

    for number, formula in enumerate(formulas):
        operation, *words = f"{formula} 0 0 0 0".split()
        names[f"@{number}"] = _FORMULAS.get(operation, _FORMULAS["val"])(*map(value, words[:3]))
    found: list[Segment] = []
    for command, text in _COMMAND.findall(path.lower()):
        words = [word for slot in text.split(",") for word in _VALUE.findall(slot) or ["0"]]
        numbers = [value(word) for word in words] + [0.0] * (len(words) % 2)
        here: Point = next((s[-2:] for s in reversed(found) if len(s) > 1), (0, 0))
        found += _segments(command, list(zip(numbers[::2], numbers[1::2], strict=True)), here)
    return [("M", *found[0][-2:]), *found] if found and found[0][0] in "LC" else found


def _segments(command: str, given: list[Point], here: Point) -> Iterator[Segment]:
    size = 3 if command in ("c", "v", "ae", "al") else 4 if command[0] in "aw" else 1
    if command == "x":
        yield ("Z",)
    for at in range(0, len(given) - size + 1, size):
        points = given[at : at + size]
        if command in ("t", "r", "v"):
            points = [(here[0] + x, here[1] + y) for x, y in points]
        if command in ("m", "t", "l", "r", "qb"):
            yield ("M" if command in "mt" else "L", *points[0])
        elif command in ("c", "v"):
            yield ("C", *(number for point in points for number in point))
        elif command in ("qx", "qy"):
            (x, y), (u, v) = here, points[0]
            dx, dy = (u - x) * _QUARTER, (v - y) * _QUARTER
            level_first = (command == "qx") == (at % 2 == 0)
            yield ("C", *((x + dx, y, u, v - dy) if level_first else (x, y + dy, u - dx, v)), u, v)
        elif size > 1:
            yield from _arc(command, points)
        here = points[-1]


def _arc(command: str, points: list[Point]) -> list[Segment]:
    if command in ("ae", "al"):
        (x, y), (rx, ry) = points[:2]
        start, sweep = (-angle / _DEGREE for angle in points[2])
    else:
        (left, top), (right, bottom) = points[:2]
        x, y, rx, ry = (
            (left + right) / 2,
            (top + bottom) / 2,
            (right - left) / 2,
            (bottom - top) / 2,
        )
        start, end = (degrees(atan2((v - y) * abs(rx), (u - x) * abs(ry))) for u, v in points[2:])
        sweep = (end - start) % 360 or 360 if command[0] == "w" else -((start - end) % 360 or 360)
    rx, ry = abs(rx), abs(ry)
    first = x + rx * cos(radians(start)), y + ry * sin(radians(start))
    lead = "M" if command in ("al", "ar", "wr") else "L"
    return [(lead, *first), *arc((x, y), rx, ry, start, max(-360, min(360, sweep)))]
