"""One version of a file as the preview shows it. Only what is in view is laid out."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from officecli.base.lazy import load
from officecli.core.document import Document
from officecli.render.display import Page
from officecli.render.html import section
from officecli.render.layout import layout_of

Json = dict[str, Any]
_VIEWS = {"pptx": "views:Slides", "docx": "pages:Pages", "xlsx": "sheets:Sheets"}


class Window(NamedTuple):
    """The browser's size in pixels, and by how many rows and columns a sheet is scrolled."""

    width: int = 1280
    height: int = 720
    down: int = 0
    across: int = 0


class View:
    pages = 1
    """How many there are, as far as is known."""
    tabs: tuple[str, ...] = ()
    is_settled = True
    """Until it is, pages are drafts."""

    def show(self, number: int, window: Window) -> Json | None:
        page = self.page(number)
        return {"html": section(page, number)} if page else None

    def page(self, number: int) -> Page | None:
        raise NotImplementedError

    def locate(self, path: str) -> Json | None:
        """The `page` that shows an element, and whatever else scrolling to it needs."""
        raise NotImplementedError

    def settle_further(self) -> None:
        """Take one short step towards `is_settled`."""


class Slides(View):
    def __init__(self, document: Document, before: View | None) -> None:
        self._layout = layout_of(document)
        self.pages = self._layout.count()

    def page(self, number: int) -> Page | None:
        return self._layout.page(number)

    def locate(self, path: str) -> Json | None:
        number = re.match(r"/slide\[(\d+)\]", path)
        return {"page": int(number[1])} if number else None


def view_of(document: Document, before: View | None) -> View:
    view: View = load(f"watch.{_VIEWS[document.format]}")(document, before)
    return view
