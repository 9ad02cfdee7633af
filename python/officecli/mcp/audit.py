"""`--audit-log`: a JSON line for each tool call."""

from __future__ import annotations

import json
import os
import re
import time
from typing import Any

from officecli.base.errors import from_os_error
from officecli.mcp.protocol import Json

_SECRET = re.compile(
    r"""(--password[= ]\s*|password=|password\\?"\s*:\s*)("(?:[^"\\]|\\.)*"|'[^']*'|\S+)""", re.I
)
_LONGEST_VALUE = 4000


class AuditLog:
    def __init__(self, path: str) -> None:
        try:
            self._handle = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        except OSError as fault:
            raise from_os_error(fault, "write", path) from None

    def record(self, entry: Json) -> None:
        stamped = {"time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), **_masked(entry)}
        try:
            os.write(self._handle, json.dumps(stamped).encode() + b"\n")
        except OSError as fault:
            os.write(2, f"officecli: cannot write the audit log: {fault}\n".encode())


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: "***" if key == "password" else _masked(item) for key, item in value.items()}
    if isinstance(value, list):
        pairs = zip([None, *value], value, strict=False)
        return ["***" if earlier == "--password" else _masked(item) for earlier, item in pairs]
    return _SECRET.sub(r"\1***", value)[:_LONGEST_VALUE] if isinstance(value, str) else value
