"""The functions that apply a LAMBDA."""

from __future__ import annotations

from collections.abc import Iterator

from officecli.formula.functions.arrays import check_shape
from officecli.formula.functions.registry import Forced, function
from officecli.formula.values import (
    CALC,
    VALUE,
    Array,
    Block,
    Error,
    Fault,
    Lambda,
    Range,
    Scalar,
    Value,
    as_array,
    as_block,
    contents,
    first_of,
    require,
)


def taking(value: Value, count: int) -> Lambda:
    if not isinstance(value, Lambda):
        raise Fault(value if isinstance(value, Error) else VALUE)
    require(value.parameters in (None, count), VALUE)
    return value


def single(result: Value) -> Scalar:
    """An array cannot hold arrays."""
    require(not isinstance(result, Lambda), CALC)
    found = contents(result)
    require(not isinstance(found, Array) or len(found.items) == 1, CALC)
    return first_of(found)


def _each(block: Block) -> Iterator[Value]:
    """A range's cells stay references. Reading them first has those that are due computed."""
    array = as_array(block)
    if isinstance(block, Range):
        return (block.part(*divmod(at, block.width), 1, 1) for at in range(len(array.items)))
    return iter(array.items)


@function("MAP", gives="array")
def map_(first: Forced, second: Forced, *rest: Forced) -> Array:
    given: list[Value] = [first, second, *rest]
    last = given.pop()
    apply, blocks = taking(last, len(given)), [as_block(value) for value in given]
    height, width = max(b.height for b in blocks), max(b.width for b in blocks)
    lists = [
        _each(block)
        if (block.height, block.width) == (height, width)
        else as_array(block).stretched(height, width)
        for block in blocks
    ]
    return Array([single(apply.call(items)) for items in zip(*lists, strict=True)], width)


def _steps(start: Value, source: Value, apply: Value | None) -> Iterator[Value]:
    items = _each(as_block(start if apply is None else source))
    step = taking(source if apply is None else apply, 2)
    if apply is None or start is None:
        yield (start := next(items))
    for item in items:
        yield (start := step.call((start, item)))


@function("REDUCE", gives="array")
def reduce(start: Forced, source: Forced, apply: Forced | None = None) -> Value:
    for result in _steps(start, source, apply):
        start = result
    return start


@function("SCAN", gives="array")
def scan(start: Forced, source: Forced, apply: Forced | None = None) -> Array:
    width = as_block(start if apply is None else source).width
    return Array([single(result) for result in _steps(start, source, apply)], width)


@function("BYROW", gives="array")
def by_row(block: Block, apply: Lambda) -> Array:
    as_array(block)  # has all that is due computed at once
    rows = (block.part(row, 0, 1, block.width) for row in range(block.height))
    return Array([single(taking(apply, 1).call([row])) for row in rows])


@function("BYCOL", gives="array")
def by_column(block: Block, apply: Lambda) -> Array:
    as_array(block)  # has all that is due computed at once
    columns = (block.part(0, column, block.height, 1) for column in range(block.width))
    return Array([single(taking(apply, 1).call([column])) for column in columns], block.width)


@function("MAKEARRAY", gives="array")
def make_array(rows: int, columns: int, apply: Lambda) -> Array:
    require(rows >= 1 and columns >= 1, VALUE)
    check_shape(rows, columns)
    call = taking(apply, 2).call
    places = ((row + 1.0, column + 1.0) for row in range(rows) for column in range(columns))
    return Array([single(call(place)) for place in places], columns)
