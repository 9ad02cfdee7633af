"""The only place where the process's own folder, environment and input become a Context."""

from __future__ import annotations

import os
import sys

from officecli.base.context import Context


def process_context(*, stdin: bool = False) -> Context:
    piped = stdin and sys.stdin is not None and not sys.stdin.isatty()
    watched = stdin and sys.stderr is not None and sys.stderr.isatty()
    try:
        cwd = os.getcwd()
    except OSError:  # deleted; absolute paths still work
        cwd = ""
    return Context(
        cwd,
        os.environ,
        stdin=sys.stdin.buffer.read if piped else None,
        progress=_show_progress if watched else None,
    )


def _show_progress(done: int, total: int | None, doing: str) -> None:
    """For `import`, which reports its end, so that the line can be wiped."""
    if doing == "import" and total:
        line = f"Importing: {100 * done // total}%" if done < total else ""
        sys.stderr.write(f"\r{line:20}\r")
        sys.stderr.flush()
