"""A Word document as pages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.render.pages.pagination import PageLayout

if TYPE_CHECKING:
    from officecli.word.document import WordDocument


def layout(document: WordDocument, printed: bool = False) -> PageLayout:
    return PageLayout(document, printed)
