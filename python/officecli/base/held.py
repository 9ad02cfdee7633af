"""Marks on files whose edits a resident is holding back, so that no front end misses them."""

from __future__ import annotations

import os
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress

from officecli.base import limits
from officecli.base.channel import Channel, private_folder
from officecli.base.errors import OfficeError

_HELD, _TROUBLE = "held ", "trouble "
holding: dict[str, Callable[[str], None]] = {}
"""The files that this process is holding back, each with the call that writes it."""


def _mark_of(key: str) -> str:
    folder, name = private_folder(), os.fsencode(key)
    return f"{folder}/held-{crc32(name):08x}{crc32(name[::-1]):08x}" if folder else ""


def _write(key: str, text: str) -> None:
    if not (mark := _mark_of(key)):
        raise FileNotFoundError("the folder for sockets is gone")
    with open(mark + ".new", "w", encoding="utf-8", errors="surrogateescape") as file:
        file.write(text)
    os.replace(mark + ".new", mark)


def _read(key: str) -> str:
    with suppress(OSError), open(_mark_of(key), encoding="utf-8", errors="surrogateescape") as file:
        return file.read()
    return ""


def _content_key(path: str) -> str:
    """The same after a rename."""
    with suppress(OSError):
        status = os.stat(path)
        return f"{status.st_dev} {status.st_ino} {status.st_size} {status.st_mtime_ns}"
    return ""


def mark_held(path: str, address: str) -> str:
    """Returns the key of a second mark, which follows the file if it is renamed."""
    _write(key := _content_key(path), path)
    _write(path, f"{_HELD}{os.urandom(8).hex()} {address}")
    return key


def leave_report(path: str, message: str) -> None:
    """For the next command on the file: nobody is waiting when a timed save fails."""
    with suppress(OSError):  # then the mark that is there reports a loss
        _write(path, _TROUBLE + message)


def unmark(*keys: str) -> None:
    for key in keys:
        with suppress(OSError):
            os.unlink(_mark_of(key))


def is_elsewhere(path: str) -> bool:
    """Whether another process holds edits to the file, or has left a report on them."""
    return path not in holding and bool(_read(path))


def have_written(path: str) -> OfficeError | None:
    """Have held edits written. Returns what went wrong with them, now or earlier."""
    if not (mark := _read(path)):
        return None
    if write := holding.get(path):
        write(path)
    elif mark.startswith(_HELD):
        _ask(mark.split(" ", 2)[-1], path)
    left, hint = _read(path), "This command was not run; it can be run again now."
    if left.startswith(_TROUBLE):
        return OfficeError("file_changed", left.removeprefix(_TROUBLE), hint)
    if left == mark:  # any other is of edits made since
        lost = "were held back (OFFICECLI_RESIDENT_FLUSH) and lost with the resident."
        return OfficeError("io_error", f"Edits to {path} {lost}", hint)
    return None


def _ask(address: str, path: str) -> None:
    try:
        channel = Channel.connect(address, limits.LOCK_SECONDS)
        try:
            channel.receive()
            channel.link.settimeout(None)
            channel.send("flush", path)
            channel.receive()
        finally:
            channel.link.close()
    except (TimeoutError, BlockingIOError):
        message = f"A resident is holding edits to {path} back, and does not answer."
        raise OfficeError("file_locked", message, f"Its process id is in {address}.lock.") from None
    except OSError:
        pass  # it has left; the mark tells whether it wrote them first


def catch_up(path: str, keep_own: bool = False) -> None:
    """Have held edits written first; fail, once, if any missed the file."""
    if (keep_own and path in holding) or not private_folder():
        return
    former = _read(key := _content_key(path))
    for name in (path, former) if former not in ("", path) else (path,):
        if trouble := have_written(name):
            unmark(name, key)
            raise trouble
