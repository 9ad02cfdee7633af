"""Where each client keeps its MCP servers."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from glob import escape, glob
from typing import NamedTuple

from officecli.base.context import Context
from officecli.base.errors import OfficeError, nearest
from officecli.base.folders import home


def system() -> str:
    return sys.platform


class Client(NamedTuple):
    name: str
    locate: Callable[[Context], str]
    aliases: tuple[str, ...] = ()
    key: str = "mcpServers"
    names_transport: bool = False

    def is_installed(self, context: Context) -> bool:
        file = self.locate(context)
        folder = file.removesuffix(".json") if self.name == "claude" else os.path.dirname(file)
        return os.path.exists(file) or os.path.isdir(folder)


def _at_home(context: Context, path: str) -> str:
    return os.path.join(home(context), *path.split("/"))


def windows_folder(context: Context, variable: str) -> str:
    default = "AppData/Roaming" if variable == "APPDATA" else "AppData/Local"
    return context.environ.get(variable) or _at_home(context, default)


def _in_app_data(context: Context, path: str) -> str:
    root = {
        "win32": windows_folder(context, "APPDATA"),
        "darwin": _at_home(context, "Library/Application Support"),
    }.get(system(), context.environ.get("XDG_CONFIG_HOME") or _at_home(context, ".config"))
    return os.path.join(root, *path.split("/"))


def _claude_code(context: Context) -> str:
    return os.path.join(context.environ.get("CLAUDE_CONFIG_DIR") or home(context), ".claude.json")


def _claude_desktop(context: Context) -> str:
    folder = _in_app_data(context, "Claude")
    if system() == "win32":  # the Store build has its own view of the profile
        local = escape(windows_folder(context, "LOCALAPPDATA"))
        pattern = os.path.join(local, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude")
        folder = min(glob(pattern), default=folder)
    return os.path.join(folder, "claude_desktop_config.json")


def _lm_studio(context: Context) -> str:
    pointed, old = "", _at_home(context, ".cache/lm-studio")
    with suppress(OSError), open(_at_home(context, ".lmstudio-home-pointer"), "rb") as file:
        pointed = file.read().decode("utf-8-sig", "replace").strip()
    default = old if os.path.isdir(old) else _at_home(context, ".lmstudio")
    return os.path.join(context.environ.get("LMSTUDIO_HOME") or pointed or default, "mcp.json")


def _codex(context: Context) -> str:
    folder = context.environ.get("CODEX_HOME") or _at_home(context, ".codex")
    return os.path.join(folder, "config.toml")


def _windsurf(context: Context) -> str:
    renamed = _at_home(context, ".config/devin")
    folder = renamed if os.path.isdir(renamed) else _at_home(context, ".codeium/windsurf")
    return os.path.join(folder, "mcp_config.json")


CLIENTS = (
    Client("claude", _claude_code, ("claude-code",), names_transport=True),
    Client("claude-desktop", _claude_desktop),
    Client("cursor", lambda context: _at_home(context, ".cursor/mcp.json")),
    Client(
        "vscode", lambda c: _in_app_data(c, "Code/User/mcp.json"), ("copilot",), "servers", True
    ),
    Client("lmstudio", _lm_studio, ("lms", "lm-studio")),
    Client("codex", _codex, key="mcp_servers"),
    Client("gemini", lambda context: _at_home(context, ".gemini/settings.json")),
    Client("windsurf", _windsurf),
)


def client_named(name: str) -> Client:
    for client in CLIENTS:
        if name.lower() in (client.name, *client.aliases):
            return client
    hint = nearest(name, [client.name for client in CLIENTS])
    raise OfficeError("invalid_argument", f"There is no client {name}.", hint)
