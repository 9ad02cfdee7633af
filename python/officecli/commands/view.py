"""`view`: a whole document, in one of several modes."""

from __future__ import annotations

from importlib.util import find_spec

from officecli.base.errors import OfficeError
from officecli.base.lazy import load
from officecli.commands.formats import PACKAGES
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.view import View


def run(document: Document, command: View) -> Reply:
    """A mode is a module with a function `view`: one for all formats, or else the format's own."""
    mode = command.mode or "text"
    for home in ("commands", PACKAGES[document.format]):
        module = f"{home}.views.{mode}"
        if find_spec(f"officecli.{module}"):
            return load(module).view(document, command)  # type: ignore[no-any-return]
    raise OfficeError("unsupported_type", f"A {document.format} file has no {mode} view.")
