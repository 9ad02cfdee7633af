"""Workbooks: a page for each visible sheet as it is on screen, or the pages that it prints on."""

from __future__ import annotations

from officecli.core.document import Document
from officecli.render.layout import Layout
from officecli.render.sheets.printing import Printout
from officecli.render.sheets.screen import Screen


def layout(document: Document, printed: bool = False) -> Layout:
    return (Printout if printed else Screen)(document, printed)
