"""The document's root and its main story."""

from __future__ import annotations

from collections.abc import Iterable

from officecli.core.element import Root
from officecli.opc.names import qns
from officecli.opc.xml import Xml
from officecli.word import parts
from officecli.word.base import WordElement


class DocumentRoot(Root, WordElement):
    name = "document"

    def searched(self) -> Iterable[Xml]:
        """Reviewers' comments are not the document's text, and change only when named."""
        comments = parts.related(self.document, "comments")
        return (part.xml for part in parts.stories(self.document) if part is not comments)


class Body(WordElement):
    name = "body"
    tags = qns("w:body")
    large = True

    def step(self) -> str:
        return "body"
