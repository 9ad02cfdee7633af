"""The operators, on scalars."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from officecli.base.limits import CELL_CHARACTERS
from officecli.formula.coercion import compare, snapped_sum, to_number, to_text
from officecli.formula.values import DIV0, NUM, VALUE, Error, Fault, Scalar, require

Operator = Callable[[Scalar, Scalar], Scalar]


def power(base: float, exponent: float) -> float:
    if base == 0:
        require(exponent >= 0, DIV0)
        require(exponent > 0)
    if base < 0 and exponent % 1:
        root = 1 / exponent
        require(abs(root - round(root)) < 1e-12 and round(root) % 2)
        return -math.pow(-base, exponent)
    return math.pow(base, exponent)


def _arithmetic(apply: Callable[[float, float], float]) -> Operator:
    def run(left: Scalar, right: Scalar) -> Scalar:
        try:
            if type(left) is float and type(right) is float:
                result = apply(left, right)
            else:
                result = apply(to_number(left), to_number(right))
        except Fault as fault:
            return fault.error
        except ZeroDivisionError:
            return DIV0
        except OverflowError:
            return NUM
        return result if result - result == 0 else NUM

    return run


def _comparison(*accepted: int) -> Operator:
    of_equality = (-1 in accepted) == (1 in accepted)

    def run(left: Scalar, right: Scalar) -> Scalar:
        if type(left) is Error:
            return left
        if type(right) is Error:
            return right
        if of_equality and type(left) is str and type(right) is str:
            return (left.lower() == right.lower()) == (0 in accepted)
        return compare(left, right) in accepted

    return run


def _join(left: Scalar, right: Scalar) -> Scalar:
    try:
        text = to_text(left) + to_text(right)
    except Fault as fault:
        return fault.error
    return text if len(text) <= CELL_CHARACTERS else VALUE


OPERATORS: dict[str, Operator] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(operator.truediv),
    "^": _arithmetic(power),
    "&": _join,
    "=": _comparison(0),
    "<>": _comparison(-1, 1),
    "<": _comparison(-1),
    "<=": _comparison(-1, 0),
    ">": _comparison(1),
    ">=": _comparison(0, 1),
}
# Excel rounds noise to zero only in the last operation of a formula.
LAST_OPERATORS = OPERATORS | {
    "+": _arithmetic(snapped_sum),
    "-": _arithmetic(lambda left, right: snapped_sum(left, -right)),
}
