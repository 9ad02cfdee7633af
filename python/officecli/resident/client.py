"""Hand a command line to the resident. Like `base.channel`, this imports only built-in modules."""

import os
import sys

from officecli.base.channel import Channel, private_folder

FORWARDED = {
    *("add", "add-part", "batch", "close", "create", "get", "help", "history", "import", "move"),
    *("open", "query", "raw", "raw-set", "redo", "refresh", "remove", "save", "set", "swap"),
    *("undo", "validate", "view", "dump", "diff"),
}


def address(argv: list[str]) -> str | None:
    """The socket of the resident that would act just as this process does, if one may be used."""
    verb = next((word for word in argv if word != "--json"), "")
    if sys.platform == "win32" or verb not in FORWARDED:
        return None
    if os.environ.get("OFFICECLI_NO_AUTO_RESIDENT", "") not in ("", "0", "false"):
        return None
    if any("/dev/" in word or "/proc/" in word for word in argv):  # they name our own handles
        return None
    import resource

    limits = (resource.RLIMIT_FSIZE, resource.RLIMIT_AS, resource.RLIMIT_CPU)
    if any(resource.getrlimit(limit)[0] != resource.RLIM_INFINITY for limit in limits):
        return None
    os.umask(umask := os.umask(0o077))
    mounts = os.readlink("/proc/self/ns/mnt") if os.path.islink("/proc/self/ns/mnt") else ""
    traits = (__file__, sys.executable, umask, os.getegid(), os.getgroups(), mounts)
    number = int.from_bytes(ascii(traits).encode(), "big") % (2**61 - 1)
    folder = private_folder(create=True)
    return folder and f"{folder}/{number:x}.socket"


class Forwarding:
    """One attempt. If it gives no answer, the caller does the work, with the input read so far."""

    def __init__(self) -> None:
        self._input: bytes | None = None

    def read_input(self) -> bytes:
        if self._input is None:
            self._input = sys.stdin.buffer.read()
        return self._input

    def run(self, socket_path: str, argv: list[str]) -> tuple[int, bytes, bytes] | None:
        if (channel := Channel.connect(socket_path)) is None:
            return None
        writing = None
        try:
            piped = sys.stdin is not None and not os.isatty(0)
            channel.link.settimeout(3)  # a resident that is stopped must not hold us up
            channel.receive()
            channel.link.settimeout(None)
            channel.send("run", argv, os.getcwd(), dict(os.environb), piped, os.isatty(2))
            while True:
                kind, *content = channel.receive()
                if kind == "done":
                    return content[0], content[1], content[2]
                if kind == "input":
                    channel.send(self.read_input())
                elif kind == "progress":
                    os.write(2, content[0])
                elif kind == "writing":
                    writing = content[0], _stamp(content[0])
                    channel.send()
        except OSError:
            if writing is None or _stamp(writing[0]) == writing[1]:
                return None
            return _interrupted(writing[0], "--json" in argv)
        finally:
            channel.link.close()


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _interrupted(path: str, as_json: bool) -> tuple[int, bytes, bytes]:
    """The file changed but no answer came: running the edit again could apply it twice."""
    from officecli.base.errors import OfficeError
    from officecli.core.reply import Reply
    from officecli.shell.output import encoded, render

    message = f"The resident stopped while it saved {path}; the edit has most likely landed."
    error = OfficeError("io_error", message, "Read the file before you repeat the edit.")
    out, err = render(Reply.failed(error), as_json)
    return 1, encoded(out), encoded(err)


def start(socket_path: str) -> None:
    """Start a resident in a session of its own, with none of the caller's pipes."""
    if sys.platform == "win32":
        return
    from officecli.base.program import own_command

    streams = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in range(3)]
    argv = [*own_command(), "--resident", socket_path]
    try:  # noqa: SIM105
        os.posix_spawn(sys.executable, argv, os.environ, file_actions=streams, setsid=True)
    except (OSError, NotImplementedError):
        pass
