"""Circular and hyperbolic functions."""

from __future__ import annotations

import math
from collections.abc import Callable

from officecli.formula.functions.registry import function, of_number
from officecli.formula.values import DIV0, require


def _angle(number: float) -> float:
    require(abs(number) < 2**27)
    return number


def _reciprocal(growing: Callable[[float], float]) -> Callable[[float], float]:
    return lambda number: 0.0 if abs(_angle(number)) > 710 else 1 / growing(number)


def _inverse_coth(number: float) -> float:
    require(abs(number) > 1)
    return math.atanh(1 / number)


for _name in ("ASIN", "ACOS", "ATAN", "SINH", "COSH", "TANH", "ASINH", "ACOSH", "ATANH"):
    of_number(getattr(math, _name.lower()), _name)
of_number(math.degrees, "DEGREES")
of_number(math.radians, "RADIANS")
of_number(lambda x: math.sin(_angle(x)), "SIN")
of_number(lambda x: math.cos(_angle(x)), "COS")
of_number(lambda x: math.tan(_angle(x)), "TAN")
of_number(lambda x: 1 / math.tan(_angle(x)), "COT")
of_number(lambda x: 1 / math.cos(_angle(x)), "SEC")
of_number(lambda x: 1 / math.sin(_angle(x)), "CSC")
of_number(lambda x: 1 / math.tanh(x), "COTH")
of_number(_reciprocal(math.cosh), "SECH")
of_number(_reciprocal(math.sinh), "CSCH")
of_number(lambda x: math.atan2(1, x), "ACOT")
of_number(_inverse_coth, "ACOTH")


@function("ATAN2")
def angle_of(x: float, y: float) -> float:
    require(x or y, DIV0)
    return math.atan2(y + 0.0, x)
