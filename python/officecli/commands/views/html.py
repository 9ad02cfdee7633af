"""`view html`: every page, or the chosen ones, in one file."""

from __future__ import annotations

from officecli.commands.views import picturing
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.view import View
from officecli.render.html import to_html


def view(document: Document, command: View) -> Reply:
    pages = picturing.chosen_pages(document, command)
    markup = to_html(pages.items(), picturing.title_of(document))
    return picturing.markup_reply(document, command, markup, "html")
