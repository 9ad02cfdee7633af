"""The user's own folders, from the caller's environment.

platformdirs reads this process's environment, which in a server is not the caller's.
"""

from __future__ import annotations

import os
import sys

from officecli.base.context import Context


def home(context: Context) -> str:
    if sys.platform == "win32":
        return context.environ.get("USERPROFILE") or os.path.expanduser("~")  # noqa: TID251
    else:
        import pwd

        if named := context.environ.get("HOME"):
            return named
        try:
            return pwd.getpwuid(os.getuid()).pw_dir
        except KeyError:  # a container's user with no account
            return os.devnull


def cache_folder(context: Context) -> str:
    return _folder(
        context, ("LOCALAPPDATA", "AppData/Local"), "Caches", ("XDG_CACHE_HOME", ".cache")
    )


def config_folder(context: Context) -> str:
    linux = ("XDG_CONFIG_HOME", ".config")
    return _folder(context, ("APPDATA", "AppData/Roaming"), "Application Support", linux)


def _folder(context: Context, windows: tuple[str, str], mac: str, linux: tuple[str, str]) -> str:
    variable, default = {"win32": windows, "darwin": ("", f"Library/{mac}")}.get(
        sys.platform, linux
    )
    named = context.environ.get(variable, "")
    root = named if os.path.isabs(named) else os.path.join(home(context), *default.split("/"))
    return os.path.join(root, "officecli")
