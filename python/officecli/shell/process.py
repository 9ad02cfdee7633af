"""The only place where the process's own folder, environment and input become a Context."""

from __future__ import annotations

import os
import sys

from officecli.base.context import Context


def process_context(*, stdin: bool = False) -> Context:
    piped = stdin and sys.stdin is not None and not sys.stdin.isatty()
    try:
        cwd = os.getcwd()
    except OSError:  # deleted; absolute paths still work
        cwd = ""
    return Context(cwd, os.environ, stdin=sys.stdin.buffer.read if piped else None)
