"""Run forwarded command lines, each in a thread, until idle."""

from __future__ import annotations

import gc
import os
import resource
import select
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from officecli.base import held
from officecli.base.channel import Channel
from officecli.base.context import Context
from officecli.resident.documents import HeldDocuments
from officecli.shell.output import encoded
from officecli.shell.progress import progress_line
from officecli.shell.run import run_argv

IDLE_SECONDS, IDLE_AFTER_OPEN, MOST_MEMORY = 60.0, 720.0, 1500 << 20


class Resident:
    def __init__(self, address: str) -> None:
        held.own_address = self._address = address
        self._documents = HeldDocuments()
        self._started = time.time()
        self._idle_seconds = _idle_seconds(dict(os.environ), IDLE_SECONDS)
        self._last_used = self._last_checked = time.monotonic()
        self._opened: set[str] = set()
        self._threads: list[threading.Thread] = []
        self._leaving = False
        gc.freeze()
        gc.set_threshold(100_000)

    def serve(self, listener: socket.socket) -> None:
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "_leaving", True))
        while self._busy() or not self._should_leave():
            if select.select([listener], [], [], 0.1)[0]:
                channel = Channel(listener.accept()[0])
                self._threads.append(threading.Thread(target=self._talk, args=(channel,)))
                self._threads[-1].start()
            self._documents.flush_due()
        self._documents.flush_all()
        with suppress(OSError):
            os.unlink(self._address)

    def _busy(self) -> bool:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        return bool(self._threads)

    def _should_leave(self) -> bool:
        """Memory is bounded by leaving: the next command starts a fresh resident."""
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        too_large = peak * (1 if sys.platform == "darwin" else 1024) > MOST_MEMORY
        return self._leaving or too_large or time.monotonic() > self._last_used + self._idle_seconds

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
        try:
            with suppress(OSError):
                channel.send("ready")
                kind, *content = channel.receive()
                if kind == "flush":
                    self._documents.flush(content[0])
                    channel.send()
                elif self._leaving or self._is_outdated():
                    self._leaving = True
                else:
                    self._run(channel, *content)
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
        terminal: bool,
    ) -> None:
        def read_input() -> bytes:
            channel.send("input")
            return bytes(channel.receive()[0])

        def announce(path: str) -> None:
            channel.send("writing", path)
            channel.receive()

        environ = {os.fsdecode(key): os.fsdecode(value) for key, value in raw_environ.items()}
        context = Context(cwd, environ, stdin=read_input if piped else None)
        context.cancelled = lambda: bool(select.select([channel.link], [], [], 0)[0])
        context.before_writing = announce
        with progress_line(lambda data: channel.send("progress", data), terminal) as report:
            context.progress = report
            outcome = run_argv(argv, context, self._documents)
        if argv[0] in ("open", "close") and argv[1:] and outcome.reply.success:
            (self._opened.add if argv[0] == "open" else self._opened.discard)(
                context.resolve(argv[1])
            )
        self._idle_seconds = _idle_seconds(
            environ, IDLE_AFTER_OPEN if self._opened else IDLE_SECONDS
        )
        channel.send("done", outcome.reply.exit_code, encoded(outcome.out), encoded(outcome.err))


def _idle_seconds(environ: dict[str, str], default: float) -> float:
    with suppress(ValueError):
        return max(0.0, float(environ.get("OFFICECLI_RESIDENT_IDLE_SECONDS", "")))
    return default
