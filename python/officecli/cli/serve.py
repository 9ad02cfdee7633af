"""`serve --stdio`: Commands in and whole Replies out, a JSON line each, for the Node SDK."""

from __future__ import annotations

import os
import threading
from binascii import b2a_base64
from queue import SimpleQueue
from typing import Any, BinaryIO

from officecli.base.context import Context
from officecli.base.decoding import decode_json
from officecli.base.errors import OfficeError
from officecli.commands import files
from officecli.commands.verbs import decode_command
from officecli.core.reply import Reply
from officecli.generated.models.commands.serve import Serve
from officecli.mcp.stdio import take_streams
from officecli.shell.argv import parse_argv
from officecli.shell.output import to_json
from officecli.shell.run import guarded

_Job = tuple[Any, threading.Event]


def run(context: Context, command: Serve) -> Reply:
    incoming, outgoing = take_streams()
    jobs, documents = SimpleQueue[_Job | None](), files.Documents()
    waiting: dict[object, threading.Event] = {}
    threading.Thread(target=_read, args=(incoming, jobs, waiting), daemon=True).start()
    if os.name != "nt":
        threading.Thread(target=_leave_with_parent, args=(os.getppid(),), daemon=True).start()
    while job := jobs.get():
        request, cancelled = job
        own = Context(context.cwd, context.environ, cancelled=cancelled.is_set)
        own.embedded = True
        reply = guarded(own, _answer, request, own, documents)
        key = request.get("id") if isinstance(request, dict) else None
        waiting.pop(str(key), None)
        response = {"id": key, "exitCode": reply.exit_code, "reply": reply.envelope()}
        if reply.images:
            response["images"] = [b2a_base64(png, newline=False).decode() for png in reply.images]
        outgoing.write(to_json(response).encode() + b"\n")
        outgoing.flush()
    return Reply(text="")


def _read(
    incoming: BinaryIO, jobs: SimpleQueue[_Job | None], waiting: dict[object, threading.Event]
) -> None:
    for line in filter(bytes.strip, incoming):
        try:
            request = decode_json(line.decode(errors="replace"), "The request")
        except OfficeError as error:
            request = error
        fields = request if isinstance(request, dict) else {}
        if "cancel" in fields:
            waiting.get(str(fields["cancel"]), threading.Event()).set()
        else:
            cancelled = waiting[str(fields.get("id"))] = threading.Event()
            jobs.put((request, cancelled))
    jobs.put(None)


def _leave_with_parent(parent: int) -> None:
    """Even in the middle of a long command; a save is atomic, so that is safe."""
    pause = threading.Event()
    while os.getppid() == parent:
        pause.wait(0.5)
    os._exit(1)


def _answer(request: Any, context: Context, documents: files.Documents) -> Reply:
    context.check_cancelled()
    match request:
        case OfficeError():
            raise request
        case {"command": dict(fields)}:
            command = decode_command(fields)
        case {"argv": list(words)}:
            command = parse_argv(list(map(str, words)))[0]
        case _:
            raise OfficeError(
                "invalid_json", 'A request needs an object "command" or an array "argv".'
            )
    context.cwd = os.path.join(context.cwd, str(request.get("cwd", "")))
    return files.run(command, context, documents)
