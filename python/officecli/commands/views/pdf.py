"""`view pdf`: every page, or the chosen ones."""

from __future__ import annotations

import os

from officecli.commands.views import picturing
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.view import View


def view(document: Document, command: View) -> Reply:
    """Without `-o`, the PDF goes beside the document."""
    numbers, pdf = picturing.chosen_pdf(document, command, printed=True)
    out = command.out or f"{os.path.splitext(document.path or 'document')[0]}.pdf"
    path = picturing.write(document, out, pdf, "pdf")
    return picturing.written(document, command, path, pages=numbers)
