"""Run the server on standard input and output."""

from __future__ import annotations

import json
import os
import threading
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from officecli.mcp.office_tool import OfficeTool
from officecli.mcp.server import Server


class Options(NamedTuple):
    workspace: str | None = None
    read_only: bool = False
    audit_log: str | None = None


def serve(options: Options) -> None:
    audit = None
    if options.audit_log:
        from officecli.mcp.audit import AuditLog

        audit = AuditLog(options.audit_log).record
    incoming, outgoing = _take_streams()
    lock = threading.Lock()

    def send(message: Any) -> None:
        with lock, suppress(OSError):  # the client has gone, and the input will end
            outgoing.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            outgoing.flush()

    server = Server([OfficeTool(options.workspace, options.read_only)], send, audit)
    for line in incoming:
        if line.strip():
            server.receive(line)
    server.finish()


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol to private handles, where no library or child process can reach it."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing
