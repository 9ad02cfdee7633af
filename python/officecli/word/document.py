"""A Word package."""

from __future__ import annotations

from officecli.base.context import Context
from officecli.core.document import Document
from officecli.drawing.default_theme import add_theme
from officecli.opc.names import NS
from officecli.opc.package import Package
from officecli.opc.part import Part
from officecli.opc.xml import DECLARATION


class WordDocument(Document):
    format = "docx"
    root_kind = "document"

    @classmethod
    def blank(cls, context: Context, *, locale: str | None, minimal: bool) -> Package:
        package = Package()
        xml = f'<w:document xmlns:w="{NS["w"]}"><w:body><w:sectPr/></w:body></w:document>'
        main = package.add(
            "/word/document.xml", "wordprocessingml.document.main", DECLARATION + xml.encode()
        )
        package.rels.add("officeDocument", main)
        if not minimal:
            add_theme(main, "/word/theme/theme1.xml", locale)
        return package

    def named_parts(self) -> dict[str, Part]:
        parts = {"/document": self.main}
        for name in ("styles", "settings", "numbering", "comments", "theme"):
            if part := self.main.rels.first(name):
                parts[f"/{name}"] = part
        return parts
