"""The socket to a resident. Every command start runs this, so it imports only built-in modules."""

import _socket
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def private_folder(create: bool = False) -> str | None:
    """This user's folder for sockets. It ignores TMPDIR, so that every front end agrees on it."""
    if sys.platform == "win32":
        return None
    folder = f"/tmp/officecli-{os.geteuid()}"
    try:
        if create and not os.path.lexists(folder):
            os.mkdir(folder, 0o700)
        status = os.lstat(folder)
    except OSError:
        return None
    return (
        folder if status.st_uid == os.geteuid() and status.st_mode & 0o170077 == 0o40000 else None
    )


class Channel:
    """Whole messages, each a tuple of plain values."""

    def __init__(self, link: "_socket.socket") -> None:
        self.link = link

    @classmethod
    def connect(cls, address: str, seconds: float) -> "Channel":
        """The time limit stays on the link until the caller lifts it."""
        link = _socket.socket(_socket.AF_UNIX)
        try:
            link.settimeout(seconds)
            link.connect(address)
        except OSError:
            link.close()
            raise
        return cls(link)

    def send(self, *message: "Any") -> None:
        data = marshal.dumps(message, 4)
        self.link.sendall(len(data).to_bytes(8, "big") + data)

    def receive(self) -> "tuple[Any, ...]":
        message: tuple[Any, ...] = marshal.loads(self._read(int.from_bytes(self._read(8), "big")))
        return message

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            if not (count := self.link.recv_into(rest)):
                raise ConnectionError("the other side has gone")
            rest = rest[count:]
        return data
