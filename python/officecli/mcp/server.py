"""JSON-RPC over standard input and output, with the one tool `officecli`."""

from __future__ import annotations

import json
import sys
from typing import Any

from officecli import __version__
from officecli.base.errors import OfficeError
from officecli.commands.files import Documents
from officecli.core.normalise import as_text
from officecli.mcp.words import split_command
from officecli.shell.process import process_context
from officecli.shell.run import run_argv

Json = dict[str, Any]
REVISIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
TOOL = {
    "name": "officecli",
    "description": (
        "Create, read and edit Word, Excel and PowerPoint files. Pass a command line, such as "
        "`view report.docx outline`. Run `help` for the verbs and `help docx paragraph` for an "
        "element's properties. Paths count from 1. Use batch for three or more edits."
    ),
    "inputSchema": {
        "type": "object",
        "properties": {
            "command": {
                "type": "string",
                "description": "The command line. An array of its words is accepted too.",
            }
        },
        "required": ["command"],
    },
}


class ProtocolError(Exception):
    """Its arguments are the JSON-RPC code and message."""


def serve_stdio() -> int:
    documents = Documents()
    for line in sys.stdin.buffer:
        if line.strip() and (reply := _answer(line, documents)):
            sys.stdout.buffer.write(json.dumps({"jsonrpc": "2.0", **reply}).encode() + b"\n")
            sys.stdout.buffer.flush()
    return 0


def _answer(line: bytes, documents: Documents) -> Json | None:
    message: Any = {}
    try:
        try:
            parsed = json.loads(line)
        except (ValueError, RecursionError):
            raise ProtocolError(-32700, "The message is not JSON.") from None
        if not isinstance(parsed, dict):
            raise ProtocolError(-32600, "A message must be an object.")
        message = parsed
        if "id" not in message or "method" not in message:
            return None
        params = message.get("params") or {}
        if not isinstance(params, dict):
            raise ProtocolError(-32602, "params must be an object.")
        return {"id": message["id"], "result": _result(message["method"], params, documents)}
    except ProtocolError as error:
        return {"id": message.get("id"), "error": {"code": error.args[0], "message": error.args[1]}}


def _result(method: str, params: Json, documents: Documents) -> Json:
    if method == "initialize":
        asked = params.get("protocolVersion")
        return {
            "protocolVersion": asked if asked in REVISIONS else REVISIONS[-1],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "officecli", "version": __version__},
        }
    if method == "tools/call":
        return _call(params, documents)
    if method in ("ping", "tools/list"):
        return {} if method == "ping" else {"tools": [TOOL]}
    raise ProtocolError(-32601, f"There is no method {method}.")


def _call(params: Json, documents: Documents) -> Json:
    if params.get("name") != TOOL["name"]:
        raise ProtocolError(-32602, f"There is no tool {params.get('name')}.")
    arguments = params.get("arguments")
    command = arguments.get("command") if isinstance(arguments, dict) else None
    if not isinstance(command, str | list):
        raise ProtocolError(-32602, "command must be a string or an array.")
    try:
        argv = split_command(command) if isinstance(command, str) else list(map(as_text, command))
    except OfficeError as error:
        return {"content": [{"type": "text", "text": f"Error: {error}"}], "isError": True}
    outcome = run_argv(argv[argv[:1] == ["officecli"] :], process_context(), documents)
    texts = [text for text in (outcome.out, outcome.err) if text] or ["(no output)"]
    content = [{"type": "text", "text": text} for text in texts]
    return {"content": content, "isError": not outcome.reply.success}
