"""The work that follows from edits and crosses layers, done once for a command or a batch."""

from __future__ import annotations

from officecli.core.document import Document


def settle(document: Document) -> None:
    document.settle()
