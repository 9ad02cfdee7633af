"""Add our entry to a client's config, or take it out."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from officecli.base.atomic import replacing
from officecli.base.context import Context
from officecli.base.errors import OfficeError, from_os_error
from officecli.base.folders import home
from officecli.base.program import own_command
from officecli.clients import commented_json, table
from officecli.clients.table import Client

NAME = "officecli"
Entry = dict[str, Any]


def launcher(context: Context) -> list[str]:
    """How to start us, by a path that outlives upgrades: symlinks are left unresolved."""
    if table.system() == "win32":
        own = os.path.join(
            table.windows_folder(context, "LOCALAPPDATA"), "OfficeCli", f"{NAME}.exe"
        )
    else:
        own = os.path.join(home(context), ".local", "bin", NAME)
    on_path = shutil.which(NAME, path=context.environ.get("PATH", ""))
    beside = shutil.which(NAME, path=os.path.dirname(sys.executable))
    for candidate in filter(None, (own, on_path, beside)):
        if _is_ours(candidate):
            return [os.path.normpath(os.path.join(context.cwd, candidate))]
    return own_command()


def _is_ours(path: str) -> bool:
    """The reference's binary has the same name."""
    with suppress(OSError), open(path, "rb") as file:
        return os.path.samefile(path, sys.executable) or b"officecli.cli.main" in file.read(1 << 20)
    return False


class Config:
    """A client's config file. One that cannot be parsed is refused, never overwritten."""

    def __init__(self, context: Context, client: Client) -> None:
        self._context, self._client = context, client
        self.path = client.locate(context)
        self._is_toml = self.path.endswith(".toml")
        try:
            with open(self.path, "rb") as file:
                self._data = file.read()
        except FileNotFoundError:
            self._data = b""
        except OSError as fault:
            raise from_os_error(fault, "read", self.path) from None
        try:
            self._text = self._data.decode("utf-8-sig")
            self._content = self._parse(self._text)
            if not isinstance(self._content, dict) or not isinstance(self._servers, dict):
                raise ValueError(f"it is not an object with an object {client.key}")
        except (ValueError, RecursionError) as fault:
            message = f"{self.path} cannot be parsed, and was left alone: {fault}."
            raise OfficeError("invalid_json", message, "Repair it, then try again.") from None

    def _parse(self, text: str) -> Any:
        import tomllib

        return tomllib.loads(text) if self._is_toml else commented_json.load(text)

    @property
    def _servers(self) -> Any:
        return self._content.get(self._client.key, {})

    @property
    def entry(self) -> Entry | None:
        found = self._servers.get(NAME)
        return found if isinstance(found, dict) else None

    def register(self, argv: list[str]) -> bool:
        """False if it was so already. What the user added to the entry, such as `env`, is kept."""
        transport = {"type": "stdio"} if self._client.names_transport else {}
        return self._store((self.entry or {}) | transport | {"command": argv[0], "args": argv[1:]})

    def unregister(self) -> bool:
        return self._store(None)

    def _store(self, entry: Entry | None) -> bool:
        if entry == self.entry:
            return False
        key, others = self._client.key, {k: v for k, v in self._servers.items() if k != NAME}
        servers = others | ({NAME: entry} if entry else {})
        wanted = {k: v for k, v in self._content.items() if k != key} | (
            {key: servers} if servers else {}
        )
        text = self._toml(entry) if self._is_toml else self._json(entry, bool(others))
        if self._parse(text) != wanted:
            raise OfficeError(
                "io_error", f"{self.path} could not be edited safely; it was left alone."
            )
        path = os.path.realpath(self.path)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            if self._data:
                shutil.copy2(path, f"{self.path}.officecli-backup")
        except OSError as fault:
            raise from_os_error(fault, "write", self.path) from None
        if not (self._client.name == "claude" and self._ask_claude(entry)):
            with replacing(path) as file:
                file.write(text.encode("utf-8-sig" if self._data[:1] == b"\xef" else "utf-8"))
        return True

    def _json(self, entry: Entry | None, has_others: bool) -> str:
        key = self._client.key
        if key not in self._content or not (entry or has_others):
            return commented_json.change(self._text, [key], entry and {NAME: entry})
        return commented_json.change(self._text, [key, NAME], entry)

    def _toml(self, entry: Mapping[str, Any] | None) -> str:
        import tomlkit

        document: Any = tomlkit.parse(self._text)
        servers = document.setdefault(self._client.key, tomlkit.table(is_super_table=True))
        if entry is None:
            del servers[NAME]
        elif self.entry:
            servers[NAME].update({key: entry[key] for key in ("command", "args")})
        else:
            servers[NAME] = dict(entry)
        if not servers:
            del document[self._client.key]
        return tomlkit.dumps(document)

    def _ask_claude(self, entry: Entry | None) -> bool:
        """Claude Code rewrites its config as it runs, so its own command is the safer way in."""
        program = shutil.which("claude", path=self._context.environ.get("PATH", ""))
        if not program or not entry or entry.get("env"):
            return False
        add = ["add", "-s", "user", NAME, "--", entry["command"], *entry["args"]]
        with suppress(OSError, subprocess.TimeoutExpired):
            for words in (["remove", "-s", "user", NAME], add):
                done = subprocess.run(
                    [program, "mcp", *words],
                    env=self._context.environ,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=15,
                )
            return done.returncode == 0
        return False


def status(context: Context, client: Client) -> dict[str, Any]:
    found: dict[str, Any] = {"client": client.name, "config": client.locate(context)}
    try:
        entry = Config(context, client).entry
    except OfficeError:
        return found | {"status": "unreadable"}
    if entry is None:
        return found | {"status": "not registered"}
    command = str(entry.get("command"))
    alive = shutil.which(command, path=context.environ.get("PATH", ""))
    return found | {"status": "registered" if alive else "dead path", "command": command}


def status_line(found: Mapping[str, Any]) -> str:
    hint = (
        f" ({found['command']} is gone: run mcp {found['client']})"
        if found["status"] == "dead path"
        else ""
    )
    return f"{found['client']:15} {found['status']:15} {found['config']}{hint}"
