"""Run forwarded command lines, one at a time, until idle."""

from __future__ import annotations

import gc
import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from officecli.base.channel import Channel
from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.resident.client import Answer
from officecli.resident.documents import HeldDocuments
from officecli.resident.memory import Memory
from officecli.shell.progress import progress_line

IDLE_SECONDS, IDLE_AFTER_OPEN = 60.0, 720.0
_PATIENCE, _INSISTENCE = 0.25, 5.0  # after that, a caller is better off on a core of its own
Answering = Callable[[list[str], Context, HeldDocuments], Answer]


class Resident:
    def __init__(self, address: str, answer: Answering) -> None:
        self._address, self._answer = address, answer
        self._documents = HeldDocuments(address)
        self._memory = Memory(self._documents)
        self._started = time.time()
        self._idle_seconds = _idle_seconds(dict(os.environ), IDLE_SECONDS)
        self._last_used = self._last_checked = time.monotonic()
        self._turn = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._leaving = False
        gc.freeze()
        gc.set_threshold(100_000)

    def serve(self, handle: int) -> None:
        for how in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(how, lambda *_: setattr(self, "_leaving", True))
        with socket.socket(fileno=handle) as listener:
            try:
                while self._busy() or not self._should_leave():
                    if select.select([listener], [], [], 0.1)[0]:
                        channel = Channel(listener.accept()[0])
                        self._threads.append(threading.Thread(target=self._talk, args=(channel,)))
                        self._threads[-1].start()
                    self._documents.flush_due()
            finally:
                self._documents.flush_all()
                with suppress(OSError):
                    os.unlink(self._address)

    def _busy(self) -> bool:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        return bool(self._threads)

    def _should_leave(self) -> bool:
        idle = time.monotonic() > self._last_used + self._idle_seconds
        return self._leaving or idle or not os.path.lexists(self._address)

    def _is_outdated(self) -> bool:
        """Whether the program was upgraded or edited; looked at once a second at most."""
        if time.monotonic() < self._last_checked + 1 or getattr(sys, "frozen", False):
            return False
        self._last_checked = time.monotonic()
        ours = [m.__file__ for n, m in list(sys.modules.items()) if n.startswith("officecli")]
        try:
            return any(os.stat(file).st_ctime > self._started for file in ours if file)
        except OSError:
            return True

    def _talk(self, channel: Channel) -> None:
        """To close without an answer has the caller do the work itself."""
        try:
            with suppress(OSError):
                channel.send("ready")
                kind, first, *request = channel.receive()
                if kind == "flush":
                    self._documents.flush(first)
                    channel.send()
                elif self._leaving or self._is_outdated():
                    self._leaving = True
                elif self._turn.acquire(timeout=_INSISTENCE if first else _PATIENCE):
                    try:
                        self._run(channel, *request)
                        if not self._memory.fits():
                            self._leaving = True
                    finally:
                        self._turn.release()
        finally:
            channel.link.close()
            self._last_used = time.monotonic()

    def _run(
        self,
        channel: Channel,
        argv: list[str],
        cwd: str,
        raw_environ: dict[bytes, bytes],
        piped: bool,
        given_input: bytes | None,
        terminal: bool,
    ) -> None:
        """A command that lacks its input, or its file on disk, is cancelled and run again."""
        documents, lacks_input = self._documents, False

        def read_input() -> bytes:
            nonlocal lacks_input
            if given_input is None:
                lacks_input = True
                raise OfficeError("cancelled", "The input has not been read yet.")
            return given_input

        def cancelled() -> bool:
            lacking = lacks_input or documents.wanted_on_disk
            return bool(lacking or select.select([channel.link], [], [], 0)[0])

        def announce(path: str) -> None:
            context.check_cancelled()
            channel.send("writing", path)
            channel.receive()

        environ = {os.fsdecode(key): os.fsdecode(value) for key, value in raw_environ.items()}
        context = Context(cwd, environ, stdin=read_input if piped else None, cancelled=cancelled)
        context.before_writing = announce
        with progress_line(lambda data: channel.send("progress", data), terminal) as report:
            context.progress = report
            answer = self._answer(argv, context, documents)
            if documents.flush_wanted() and not lacks_input:
                answer = self._answer(argv, context, documents)
        self._idle_seconds = _idle_seconds(
            environ, IDLE_AFTER_OPEN if documents.opened else IDLE_SECONDS
        )
        channel.send(*(["input"] if lacks_input else ["done", *answer]))


def _idle_seconds(environ: dict[str, str], default: float) -> float:
    with suppress(ValueError):
        return max(0.0, float(environ.get("OFFICECLI_RESIDENT_IDLE_SECONDS", "")))
    return default
