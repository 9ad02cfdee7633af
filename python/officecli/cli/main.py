"""The `officecli` command."""

from __future__ import annotations

import gc
import os
import sys


def main() -> None:
    argv = sys.argv[1:]
    if argv[:1] in (["mcp"], ["mcp-serve"]) and not argv[1:]:
        from officecli.mcp.office_tool import OfficeTool
        from officecli.mcp.stdio import serve

        serve([OfficeTool(None, False)])  # with no options to parse, the server is ready sooner
        return
    if argv[:1] in (["set"], ["add"], ["get"], ["view"], ["query"], ["batch"], ["import"]):
        gc.disable()  # one command frees little, and collecting costs a tenth of a large one
    try:
        code = _run(argv)
    except KeyboardInterrupt:
        code = 130
    os._exit(code)  # freeing large trees node by node would only delay the caller


def _run(argv: list[str]) -> int:
    from officecli.commands.files import Documents
    from officecli.shell.process import process_context
    from officecli.shell.run import run_argv

    documents = Documents()
    outcome = run_argv(argv, process_context(stdin=True), documents)
    for stream, text in ((sys.stdout, outcome.out), (sys.stderr, outcome.err)):
        try:
            if text:
                stream.buffer.write(text.encode(errors="replace") + b"\n")
                stream.buffer.flush()
        except OSError:  # the reader has gone, as `head` does
            pass
    _KEEP.append(documents)
    return outcome.reply.exit_code


_KEEP: list[object] = []
