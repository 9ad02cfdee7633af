"""A command line in, what to print and the exit code out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.commands import files
from officecli.core.reply import Reply
from officecli.shell.argv import parse_argv
from officecli.shell.output import render


class Outcome(NamedTuple):
    out: str
    err: str
    reply: Reply
    as_json: bool


def run_argv(argv: Sequence[str], context: Context, documents: files.Documents) -> Outcome:
    as_json = "--json" in argv
    try:
        command, as_json = parse_argv(argv)
        context.structured = as_json
        reply = files.run(command, context, documents)
    except OfficeError as error:
        reply = Reply.failed(error)
    except MemoryError:
        reply = Reply.failed(OfficeError("limit_exceeded", "The command ran out of memory."))
    except Exception as fault:
        if context.environ.get("OFFICECLI_DEBUG"):
            raise
        hint = "This is a bug; the file was not changed. OFFICECLI_DEBUG=1 shows where it arose."
        reply = Reply.failed(OfficeError("internal_error", f"{fault!r}.", hint))
    return Outcome(*render(reply, as_json), reply, as_json)
