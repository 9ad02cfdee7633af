"""Become the one resident for a socket, or leave at once."""

from __future__ import annotations

import fcntl
import os
import socket
from contextlib import suppress


def main(address: str) -> None:
    os.closerange(3, 4096)  # handles that the caller passed down
    os.chdir("/")
    lock = os.open(address + ".lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return
    os.ftruncate(lock, 0)
    os.write(lock, str(os.getpid()).encode())
    from officecli.resident.server import Resident

    resident = Resident(address)
    with suppress(FileNotFoundError):
        os.unlink(address)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen(128)
        resident.serve(listener)
    os._exit(0)
