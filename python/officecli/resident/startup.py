"""Start the one resident for a socket."""

import _socket
import fcntl
import os
import sys

from officecli.base.program import own_command

_LOCK, _LISTENER = 3, 4
_CALLERS_OWN = ("OFFICECLI_PASSWORD", "TMPDIR", "TEMP", "TMP")


def spawn(address: str) -> None:
    """Unless one lives. The socket listens on return, so the next command need not miss it."""
    handles: list[int] = []
    try:
        handles.append(lock := os.open(address + ".lock", os.O_RDWR | os.O_CREAT, 0o600))
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.lexists(address):
            os.unlink(address)
        listener = _socket.socket(_socket.AF_UNIX)
        listener.bind(address)
        listener.listen(128)
        handles.append(listener.detach())
        # From above the numbers that they are to get, or one could overwrite the other.
        handles += [fcntl.fcntl(handle, fcntl.F_DUPFD_CLOEXEC, 10) for handle in handles]
        process = os.posix_spawn(
            sys.executable,
            [*own_command(), "--resident", address],
            {name: value for name, value in os.environ.items() if name not in _CALLERS_OWN},
            file_actions=[
                *((os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in range(3)),
                (os.POSIX_SPAWN_DUP2, handles[2], _LOCK),
                (os.POSIX_SPAWN_DUP2, handles[3], _LISTENER),
            ],
            setsid=True,
            setsigmask=(),
        )
        os.ftruncate(lock, 0)
        os.write(lock, str(process).encode())
    except (OSError, NotImplementedError):
        pass
    finally:
        for handle in handles:
            os.close(handle)


def take_over() -> int:
    """In the new process: let go of all that is the caller's. Returns the listening handle."""
    try:
        highest = max(map(int, os.listdir("/dev/fd")))
    except OSError:
        highest = 4096
    os.closerange(_LISTENER + 1, highest + 1)
    os.set_inheritable(_LOCK, False)
    os.set_inheritable(_LISTENER, False)
    os.chdir("/")
    return _LISTENER
