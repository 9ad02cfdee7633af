"""A sequence of elements that are made only when asked for, so that `p[9000]` makes one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, overload

E = TypeVar("E")


class Listing(Sequence[E]):
    def __init__(self, count: int, make: Callable[[int], E]) -> None:
        self._count, self._make = count, make

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[E]:
        return map(self._make, range(self._count))

    @overload
    def __getitem__(self, index: int) -> E: ...
    @overload
    def __getitem__(self, index: slice) -> list[E]: ...
    def __getitem__(self, index: int | slice) -> E | list[E]:
        chosen = range(self._count)[index]
        return self._make(chosen) if isinstance(chosen, int) else list(map(self._make, chosen))
