"""A line on the terminal that shows how far a long command has got."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from officecli.base.context import Progress

_QUIET_SECONDS, _REDRAW_SECONDS, _WIDTH = 0.5, 0.1, 24


@contextmanager
def progress_line(write: Callable[[bytes], object], terminal: bool) -> Iterator[Progress | None]:
    due, shown = time.monotonic() + _QUIET_SECONDS, 0

    def report(done: int, total: int | None, doing: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            bar = f"[{'#' * (_WIDTH * min(done, total) // total):{_WIDTH}}] " if total else ""
            line = f"{doing} {bar}{done:,}" + (f" of {total:,}" if total else "")
            write(f"\r{line:{shown}}".encode(errors="replace"))
            due, shown = time.monotonic() + _REDRAW_SECONDS, len(line)

    try:
        yield report if terminal else None
    finally:
        if shown:
            write(b"\r" + b" " * shown + b"\r")
