"""Run the server on standard input and output."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from officecli.mcp.protocol import Json, Tool
from officecli.mcp.server import Server


def serve(
    tools: Sequence[Tool], audit_log: str | None = None, capabilities: Json | None = None
) -> None:
    audit = None
    if audit_log:
        from officecli.mcp.audit import AuditLog

        audit = AuditLog(audit_log).record
    incoming, outgoing = take_streams()
    lock = threading.Lock()

    def send(message: Any) -> None:
        with lock, suppress(OSError):  # the client has gone, and the input will end
            outgoing.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            outgoing.flush()

    server = Server(tools, send, audit)
    server.capabilities |= capabilities or {}
    for line in incoming:
        if line.strip():
            server.receive(line)
    server.finish()


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol to private handles, where no library or child process can reach it."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing
