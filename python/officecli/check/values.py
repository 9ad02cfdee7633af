"""The types of attribute values and of text.

A type is one or more of these, joined by ` || `: `int MIN MAX`, `number MIN MAX`, `hex [BYTES]`,
`text [MIN MAX [PATTERN]]`, `date`, `one WORD...`, `enum NAME` and `list TYPE`. `*` is no bound.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from officecli.generated.grammar import MODULES

_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,40}\s*")
_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*|-?INF|NaN")
_DATE = re.compile(
    r"\s*\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
    r"(T([01]\d|2[0-4]):[0-5]\d(:[0-5]\d(\.\d+)?)?)?(Z|[-+]\d\d:\d\d)?\s*"
)
_DURATION = re.compile(r"-?P(T?[0-9.]+[YMDHS])+")
_STRICT_MEASURE = re.compile(r"-?[0-9]+(\.[0-9]+)?(%|mm|cm|in|pt|pc|pi)")
_MOST_LISTED = 12
_REMEMBERED = 512


class ValueType(NamedTuple):
    accepts: Callable[[str], object]
    wanted: str
    """Completes "Use ..."."""


@cache
def value_type(spec: str, measures: bool) -> ValueType | None:
    """None for any text. With `measures`, a number may be `12pt` or `50%`, as in Strict."""
    members = [_member(text, measures) for text in spec.split(" || ")]
    known = [member for member in members if member]
    if len(known) < len(members):
        return None
    return ValueType(
        lru_cache(_REMEMBERED)(lambda value: any(member.accepts(value) for member in known)),
        ", or ".join(member.wanted for member in known),
    )


def is_date(value: str) -> bool:
    """A date, a time of day or a duration, as a cell may hold."""
    timed = "2000-01-01T" + value.lstrip("T")
    return bool(_DATE.fullmatch(value) or _DATE.fullmatch(timed) or _DURATION.fullmatch(value))


def _member(spec: str, measures: bool) -> ValueType | None:
    kind, _, rest = spec.partition(" ")
    if kind in ("int", "number"):
        return _number(kind == "int", *rest.split(), measures=measures)
    if kind == "hex":
        digits = re.compile(f"([0-9A-Fa-f]{{2}}){{{rest or '0,'}}}")
        return ValueType(digits.fullmatch, f"{int(rest) * 2 if rest else 'pairs of'} hex digits")
    if kind == "date":
        return ValueType(_DATE.fullmatch, "a date such as 2030-01-31T09:00:00Z")
    if kind == "one":
        return _choice(rest.split(" "))
    if kind == "enum":
        module = MODULES.get(rest.partition(":")[0], "rest")
        words = import_module(f"officecli.generated.grammar.{module}").CHOICES[rest].split("|")
        # Strict has no `on` and `off`; it spells every switch as XML Schema does.
        return _choice(words + ["true", "false", "1", "0"] * (measures and words == ["on", "off"]))
    if kind == "list":
        item = _member(rest, measures)
        return item and _list(item)
    return _text(*rest.split(" ", 2)) if rest else None


def _number(whole: bool, least: str, most: str, *, measures: bool) -> ValueType:
    pattern, read = (_INTEGER, int) if whole else (_NUMBER, float)
    low = float("-inf") if least == "*" else read(least)
    high = float("inf") if most == "*" else read(most)

    def accepts(value: str) -> object:
        if pattern.fullmatch(value):
            return not (read(value) < low or read(value) > high)
        return measures and _STRICT_MEASURE.fullmatch(value)

    bounds = f" from {least}" * (least != "*") + f" up to {most}" * (most != "*")
    return ValueType(accepts, f"a {'whole ' * whole}number{bounds}")


def _choice(words: list[str]) -> ValueType:
    allowed = frozenset(words)
    listed = ", ".join(words[:_MOST_LISTED]) + " and others" * (len(words) > _MOST_LISTED)
    return ValueType(lambda value: value.strip() in allowed, f"one of {listed}")


def _list(item: ValueType) -> ValueType:
    return ValueType(lambda value: all(map(item.accepts, value.split())), f"items, each {item[1]}")


def _text(least: str, most: str, pattern: str = "") -> ValueType:
    low, high = int(least), float("inf" if most == "*" else most)
    form = re.compile(pattern or "(?s).*")
    length = f" of {least} to {most} characters" if most != "*" else " that is not empty" * low
    return ValueType(
        lambda value: low <= len(value) <= high and form.fullmatch(value),
        f"text{length}" + f" that matches {pattern}" * bool(pattern),
    )
