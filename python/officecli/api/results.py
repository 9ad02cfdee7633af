"""What the Python API hands back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any


class OfficeWarning(UserWarning):
    """A command succeeded, but there is something to know. `code` is as in the envelope."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Picture(bytes):
    """A PNG, which a notebook shows."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<Picture: {len(self)} bytes of PNG>"


class Node(dict[str, Any]):
    """An element as it was when read: the reply's JSON, with its members as attributes too."""

    def __init__(self, data: Mapping[str, Any], draw: Callable[[str], Picture]) -> None:
        super().__init__(data, children=[Node(child, draw) for child in data["children"]])
        self._draw = draw

    @property
    def path(self) -> str:
        return str(self["path"])

    @property
    def type(self) -> str:
        return str(self["type"])

    @property
    def text(self) -> str:
        return str(self.get("text", ""))

    @property
    def format(self) -> dict[str, Any]:
        found: dict[str, Any] = self["format"]
        return found

    @property
    def children(self) -> list[Node]:
        found: list[Node] = self["children"]
        return found

    def _repr_png_(self) -> bytes | None:
        return bytes(self._draw(self.path)) if self.type == "slide" else None
