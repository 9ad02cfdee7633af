"""Create, read and edit Word, Excel and PowerPoint files.

with officecli.open("report.docx") as doc:
    doc.set("/body/p[1]", bold=True)
"""

__version__ = "0.1.0"
__all__ = [
    "Document",
    "Node",
    "OfficeError",
    "OfficeWarning",
    "Picture",
    "create",
    "diff",
    "each",
    "merge",
    "merge_each",
    "open",
    "redo",
    "undo",
]

TYPE_CHECKING = False  # importing `typing` would slow every start of the command
if TYPE_CHECKING:
    from officecli.api.document import Document
    from officecli.api.functions import create, diff, each, merge, merge_each, open, redo, undo
    from officecli.api.results import Node, OfficeWarning, Picture
    from officecli.base.errors import OfficeError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'officecli' has no attribute {name!r}")
        from officecli.api import document, functions

        return getattr(functions, name, None) or getattr(document, name)
