"""What the tools share: the workspace, what may run, and the running processes."""

from __future__ import annotations

import os
import re
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.mcp.protocol import Call, Json

if TYPE_CHECKING:
    from officecli.workbench.process_tree import ProcessTree


class Bench:
    def __init__(self, workspace: str, read_only: bool, allowed: list[str], shell: bool) -> None:
        self.root = os.path.realpath(workspace)
        self.context = Context(self.root, os.environ, workspace=self.root, read_only=read_only)
        self.context.embedded = True
        self.allowed, self.allows_shell = allowed, shell
        self.processes: dict[int, ProcessTree] = {}
        self.tools: dict[str, Callable[[Call], Json]] = {}

    def __enter__(self) -> Self:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        for process in list(self.processes.values()):
            process.end()

    def _on_signal(self, number: int, _frame: object) -> None:
        self.__exit__()
        os._exit(128 + number)

    def path(self, given: str | None, *, write: bool = False, follow: bool = True) -> str:
        """The real path, inside the workspace. Without `follow`, a link stands for itself."""
        given = given or "."
        if re.search(r"[\x00-\x1f]", given) or re.match(r"[A-Za-z]:[^\\/]", given):
            hint = "JSON escapes seem to have eaten its backslashes: use / or double them."
            raise OfficeError("invalid_path", f"{given!r} is not a path.", hint)
        if os.sep == "/" and re.match(r"[A-Za-z]:[\\/]", given):
            raise OfficeError(
                "invalid_path", f"{given} is a Windows path; the workspace is {self.root}."
            )
        resolve = self.context.resolve_output if write else self.context.resolve
        folder, name = os.path.split(given := given.replace("\\", "/").rstrip("/") or "/")
        if follow or name in ("", ".", "..", "~") or self._is_root(given):
            return resolve(given)
        return os.path.join(resolve(folder or "."), name)

    def _is_root(self, given: str) -> bool:
        return os.path.normpath(os.path.join(self.root, given)) == self.root

    def shown(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")
