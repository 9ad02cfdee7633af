"""Create, read and edit Word, Excel and PowerPoint files.

with officecli.open("report.docx") as doc:
    doc.set("/body/p[1]", bold=True)
"""

from __future__ import annotations

__version__ = "0.1.0"
__all__ = ["Document", "OfficeError", "create", "open"]

TYPE_CHECKING = False  # importing `typing` would slow every start of the command
if TYPE_CHECKING:
    from officecli.api.document import Document, create, open
    from officecli.base.errors import OfficeError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'officecli' has no attribute {name!r}")
        from officecli.api import document

        return getattr(document, name)
