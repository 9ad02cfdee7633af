"""Undo records under savepoints that nest."""

from __future__ import annotations

from collections.abc import Callable, Hashable, MutableMapping
from functools import partial
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Journal:
    """Whoever changes state records how to change it back, before or as it does so."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []
        self._marks: list[int] = []
        self.seen: set[Hashable] = set()
        """What has been recorded since the last savepoint began or ended."""

    @property
    def depth(self) -> int:
        return len(self._marks)

    def savepoint(self) -> Journal:
        """Use in `with`: an exception undoes all that the block did."""
        return self

    def __enter__(self) -> Journal:
        self._marks.append(len(self._undo))
        self.seen.clear()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self.roll_back()
        self._marks.pop()
        self.seen.clear()
        if not self._marks:
            self._undo.clear()

    def roll_back(self) -> None:
        """Return to the start of the innermost savepoint, which stays open."""
        while len(self._undo) > self._marks[-1]:
            self._undo.pop()()
        self.seen.clear()

    def record(self, undo: Callable[[], object]) -> None:
        if self._marks:
            self._undo.append(undo)

    def first_touch(self, key: Hashable) -> bool:
        """True once a savepoint for each key: the time to take a snapshot."""
        if key in self.seen:
            return False
        self.seen.add(key)
        return True

    def assign(self, owner: object, name: str, value: Any) -> None:
        self.record(partial(setattr, owner, name, getattr(owner, name)))
        setattr(owner, name, value)

    def put(self, mapping: MutableMapping[K, V], key: K, value: V) -> None:
        if key in mapping:
            self.record(partial(mapping.__setitem__, key, mapping[key]))
        else:
            self.record(partial(mapping.pop, key, None))
        mapping[key] = value

    def pop(self, mapping: MutableMapping[K, V], key: K) -> None:
        """Remove a key if present. Undoing puts it back last, so do not rely on the order."""
        if key in mapping:
            self.record(partial(mapping.__setitem__, key, mapping.pop(key)))
