"""`mcp`: start the server."""

from __future__ import annotations

import os

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.core.reply import Reply
from officecli.generated.models.commands.mcp import Mcp
from officecli.mcp.stdio import Options, serve


def run(context: Context, command: Mcp) -> Reply:
    if command.workspace and not os.path.isdir(os.path.expanduser(command.workspace)):
        raise OfficeError("file_not_found", f"The workspace {command.workspace} is not a folder.")
    serve(Options(command.workspace, bool(command.read_only), command.audit_log))
    return Reply(text="")
