"""A paragraph."""

from __future__ import annotations

from officecli.core.element import Element
from officecli.opc.names import qns
from officecli.opc.xml import Xml
from officecli.word.run import Run


class Paragraph(Element):
    name = "paragraph"
    tags = qns("w:p")
    peers = qns("w:p w:tbl")
    through = qns("w:sdt w:sdtContent w:customXml")
    stable_id = ("paraId", "w14:paraId")

    @property
    def text(self) -> str:
        return "".join(run.get_text() or "" for run in Run.under(self))

    @text.setter
    def text(self, text: str) -> None:
        for run in self.on_runs(create=False):
            self.xml.remove(run)
        Run.add(self, {"text": text})

    def get_text(self) -> str:
        return self.text

    def on_runs(self, create: bool) -> list[Xml]:
        return [run.xml for run in Run.under(self)]
