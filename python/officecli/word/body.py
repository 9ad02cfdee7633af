"""The document's root and its main story."""

from __future__ import annotations

from officecli.core.element import Element, Root
from officecli.opc.names import qns


class DocumentRoot(Root):
    name = "document"


class Body(Element):
    name = "body"
    tags = qns("w:body")
    large = True

    def step(self) -> str:
        return "body"
