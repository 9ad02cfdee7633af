"""A run of text."""

from __future__ import annotations

from officecli.core.element import Element
from officecli.opc.names import qn, qns
from officecli.opc.xml import new


class Run(Element):
    name = "run"
    tags = qns("w:r")

    @property
    def text(self) -> str:
        return "".join(piece.text or "" for piece in self.xml.iterchildren(qn("w:t")))

    @text.setter
    def text(self, text: str) -> None:
        for piece in list(self.xml.iterchildren(qn("w:t"))):
            self.xml.remove(piece)
        self.xml.append(new("w:t", {"xml:space": "preserve"}, text))

    def get_text(self) -> str:
        return self.text
