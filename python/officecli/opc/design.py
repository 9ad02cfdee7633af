"""Values derived from what a document's content inherits: styles, layouts, themes, links."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from officecli.opc.journal import Journal
from officecli.opc.names import qns
from officecli.opc.xml import Xml

T = TypeVar("T")
_CONTENT = qns("w:document p:sld")
_MOST_VALUES = 20_000


class DesignCache:
    """Emptied by a change to any part but a document's body or a slide."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._values: dict[Hashable, Any] = {}

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        """Whatever `build` reads of a body or a slide must be in the key. Results are shared."""
        if self in self._journal.seen:  # a block that is open for free editing may still change
            return build()
        if key not in self._values:
            if len(self._values) > _MOST_VALUES:
                self._values.clear()
            self._values[key] = build()
        return self._values[key]  # type: ignore[no-any-return]

    def touched(self, root: Xml | None) -> None:
        if (root is None or root.tag not in _CONTENT) and self._journal.first_touch(self):
            self._values.clear()
            self._journal.record(self._values.clear)
