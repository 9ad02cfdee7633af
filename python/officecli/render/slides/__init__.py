"""A deck, a slide to a page."""

from __future__ import annotations

from officecli.core.document import Document
from officecli.render.slides.deck import DeckLayout


def layout(document: Document, printed: bool = False) -> DeckLayout:
    return DeckLayout(document, printed)
