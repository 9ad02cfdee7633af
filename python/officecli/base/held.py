"""Marks on files whose edits a resident is holding back, so that no front end misses them."""

from __future__ import annotations

import os
from binascii import crc32
from contextlib import suppress

from officecli.base.channel import Channel, private_folder
from officecli.base.errors import OfficeError

_HELD, _TROUBLE = "held ", "trouble "
own_address: str | None = None
"""Set in a resident, which need not ask itself."""
holding: set[str] = set()
"""The files that this process is holding back."""


def _mark_of(path: str) -> str | None:
    folder, name = private_folder(), os.fsencode(path)
    return folder and os.path.join(folder, f"held-{crc32(name):08x}{crc32(name[::-1]):08x}")


def _write(path: str, text: str) -> None:
    if mark := _mark_of(path):
        with open(mark + ".new", "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
        os.replace(mark + ".new", mark)


def _read(path: str) -> str:
    with suppress(OSError), open(_mark_of(path) or "", encoding="utf-8") as file:
        return file.read()
    return ""


def mark_held(path: str) -> None:
    _write(path, f"{_HELD}{own_address}")


def leave_report(path: str, message: str) -> None:
    """For the next command on the file: nobody is waiting when a timed save fails."""
    _write(path, _TROUBLE + message)


def unmark(path: str) -> None:
    with suppress(OSError):
        os.unlink(_mark_of(path) or "")


def catch_up(path: str) -> None:
    """Have another process's held edits written first; fail, once, if any missed the file."""
    if path in holding or not (mark := _read(path)):
        return
    address = mark.removeprefix(_HELD)
    if mark.startswith(_HELD) and address != own_address and (channel := Channel.connect(address)):
        with suppress(OSError):
            channel.receive()
            channel.send("flush", path)
            channel.receive()
        channel.link.close()
    if mark := _read(path):
        unmark(path)
        lost = (
            f"Edits to {path} were held back (OFFICECLI_RESIDENT_FLUSH) and lost with the resident."
        )
        message = mark.removeprefix(_TROUBLE) if mark.startswith(_TROUBLE) else lost
        code = "file_changed" if mark.startswith(_TROUBLE) else "io_error"
        raise OfficeError(code, message, "This command was not run; it can be run again now.")
