"""`get`: elements by path, with their properties and children."""

from __future__ import annotations

from officecli.base.errors import not_found
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.core.resolve import resolve, resolve_all
from officecli.generated.models.commands.get import Get


def run(document: Document, command: Get) -> Reply:
    path = command.path or "/"
    if path == "selected":
        from officecli.commands.watching import selected

        found = selected(document)
        if not found and (command.save or command.format not in (None, "json")):
            raise not_found("Nothing is selected.", "Click something in the preview first.")
    else:
        found = resolve_all(document, path)
    if command.format and command.format != "json":
        return document.tabulate(found, command.format)
    depth = 1 if command.depth is None else command.depth
    nodes = [element.node(depth) for element in found]
    if command.save:
        from officecli.commands.outputs import write_output

        payload = (found[0] if path == "selected" else resolve(document, path)).payload()
        saved = write_output(document, command.save, payload)
        nodes[0]["format"] |= {"savedTo": saved, "savedBytes": len(payload)}
    return Reply({"matches": len(nodes), "results": nodes})
