"""A value between a user's spelling and an attribute's: the `as` of a schema's `x-xml`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from officecli.base.errors import invalid
from officecli.base.lazy import load
from officecli.core.colors import parse_color
from officecli.core.units import (
    POINT,
    TWIP,
    is_on,
    parse_length,
    parse_number,
    show_length,
    show_points,
    trim,
)


class Codec:
    """Text that is stored as it is. Subclasses read both dialects and write the package's."""

    def encode(self, value: Any, strict: bool) -> str:
        return str(value)

    def decode(self, text: str) -> Any:
        return text


class Flag(Codec):
    def __init__(self, inverted: bool = False) -> None:
        self._inverted = inverted

    def encode(self, value: Any, strict: bool) -> str:
        return "1" if bool(value) != self._inverted else "0"

    def decode(self, text: str) -> bool:
        return is_on(text) != self._inverted


class Scaled(Codec):
    """A number, stored as a whole count of 1/`scale`; with no scale, stored as it is."""

    def __init__(self, scale: int | None, *units: str) -> None:
        self._scale, self._units = scale, units

    def encode(self, value: Any, strict: bool) -> str:
        number = parse_number(value, *self._units)
        return str(trim(number, 12) if self._scale is None else round(number * self._scale))

    def decode(self, text: str) -> int | float:
        return trim(parse_number(text) / (self._scale or 1), 12 if self._scale is None else 4)


class Percent(Codec):
    """DrawingML's thousandths of a percent, which Strict spells `50%`; `whole` stands for 100%."""

    def __init__(self, whole: int) -> None:
        self._whole = whole

    def encode(self, value: Any, strict: bool) -> str:
        share = parse_number(value, "%") / (100 if str(value).endswith("%") else self._whole)
        return f"{trim(100 * share, 3)}%" if strict else str(round(100_000 * share))

    def decode(self, text: str) -> int | float:
        share = parse_number(text, "%") / (100 if text.endswith("%") else 100_000)
        return trim(share * self._whole, 5)


class Length(Codec):
    """Stored in units of `unit` EMU; a user's bare number counts `bare` EMU."""

    def __init__(self, unit: float, bare: float, show: Callable[[float], Any], places: int = 0):
        self._unit, self._bare, self._show, self._places = unit, bare, show, places

    def encode(self, value: Any, strict: bool) -> str:
        return str(trim(parse_length(value, self._bare) / self._unit, self._places))

    def decode(self, text: str) -> Any:
        return self._show(parse_length(text, self._unit))


class Hex(Codec):
    def encode(self, value: Any, strict: bool) -> str:
        if (rgb := parse_color(value).rgb) is None:
            raise invalid(f"A theme colour ({value}) cannot be used here.", "Use hex or a name.")
        return rgb

    def decode(self, text: str) -> str:
        return text if text == "auto" else f"#{text.upper()}"


CODECS: dict[str, Codec] = {
    "string": Codec(),
    "bool": Flag(),
    "not": Flag(inverted=True),
    "int": Scaled(1),
    "number": Scaled(None),
    "angle": Scaled(60_000, "deg", "°"),
    "percent": Percent(100),
    "fraction": Percent(1),
    "hex": Hex(),
    "emu": Length(1, 1, show_length),
    "emuAsPoints": Length(1, 1, show_points),
    "pointsInEmu": Length(1, POINT, show_points),
    "twips": Length(TWIP, TWIP, show_points),
    "twipsAsLength": Length(TWIP, TWIP, show_length),
    "twipsAsNumber": Length(TWIP, TWIP, lambda emu: round(emu / TWIP)),
    "twipsAsDxa": Length(TWIP, TWIP, lambda emu: f"{round(emu / TWIP)}dxa"),
    "pointsInTwips": Length(TWIP, POINT, show_points),
    "points": Length(POINT, POINT, show_points, places=2),
    "halfPoints": Length(POINT / 2, POINT, show_points),
    "hundredthPoints": Length(POINT / 100, POINT, show_points),
}


def codec(name: str) -> Codec:
    """A codec of this table, or a subclass elsewhere, named as `word.values:Shade`."""
    if name not in CODECS:
        CODECS[name] = load(name)()
    return CODECS[name]
