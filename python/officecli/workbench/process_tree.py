"""A child process with all its descendants, and its output kept within bounds."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any

KEPT_BYTES = 8000
"""Of each end of each stream."""


class Capture:
    """The start and the end of what a stream has said since it was last asked."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        assert stream
        self._head, self._tail, self._dropped = b"", b"", 0
        self._lock = threading.Lock()
        self.reader = threading.Thread(target=self._drain, args=(stream,), daemon=True)
        self.reader.start()

    def _drain(self, stream: IO[bytes]) -> None:
        with stream:
            while piece := stream.read(1 << 16):
                with self._lock:
                    room = KEPT_BYTES - len(self._head)
                    self._head += piece[:room]
                    tail = self._tail + piece[room:]
                    self._tail = tail[-KEPT_BYTES:]
                    self._dropped += len(tail) - len(self._tail)

    def take(self) -> tuple[str, bool]:
        with self._lock:
            head, tail, dropped = self._head, self._tail, self._dropped
            self._head, self._tail, self._dropped = b"", b"", 0
        cut = f"\n[{dropped:,} bytes cut here]\n".encode() if dropped else b""
        return (head + cut + tail).decode(errors="replace"), bool(dropped)


class ProcessTree:
    def __init__(self, argv: list[str] | str, cwd: str) -> None:
        self.process = subprocess.Popen(
            argv,
            shell=isinstance(argv, str),
            cwd=cwd,
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._job = _windows_job(self.process)
        self._ended = False
        self._streams = Capture(self.process.stdout), Capture(self.process.stderr)

    def wait(self, seconds: float) -> bool:
        """True once the process has exited; what it left running is then ended too."""
        try:
            self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        self.end()
        return True

    def end(self) -> None:
        if self._ended:
            return
        self._ended = True
        if sys.platform == "win32":
            self._job()
        else:
            import psutil

            strays = []  # those that left the process group
            with suppress(psutil.Error):
                if self.process.returncode is None:
                    strays = psutil.Process(self.process.pid).children(recursive=True)
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            for stray in strays:
                with suppress(psutil.Error):
                    stray.kill()
        self.process.wait()
        for stream in self._streams:
            stream.reader.join(1)

    def report(self) -> dict[str, Any]:
        (out, out_cut), (err, err_cut) = (stream.take() for stream in self._streams)
        code = self.process.returncode
        return {"exit_code": code, "stdout": out, "stderr": err, "truncated": out_cut or err_cut}


def _windows_job(process: subprocess.Popen[bytes]) -> Any:
    """Put the process in a Job Object that dies with us; returns the function that ends it."""
    if sys.platform != "win32":
        return None
    import ctypes

    kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    kernel.CreateJobObjectW.restype = handle
    job = handle(kernel.CreateJobObjectW(None, None))
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose LimitFlags get KILL_ON_JOB_CLOSE.
    limits = (ctypes.c_uint32 * (36 if ctypes.sizeof(handle) == 8 else 28))(0, 0, 0, 0, 0x2000)
    kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, handle(int(process._handle)))
    return lambda: (kernel.CloseHandle(job), process.kill())
