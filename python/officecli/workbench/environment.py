"""Facts about the machine."""

from __future__ import annotations

import os
import platform
import re
import shutil

from officecli import __version__
from officecli.generated.models.tools.get_env import GetEnv
from officecli.generated.models.tools.which import Which
from officecli.mcp.protocol import Call, Json
from officecli.workbench.bench import Bench
from officecli.workbench.processes import is_allowed

_SECRET_NAME = re.compile(
    r"KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH|COOKIE|SESSION|DSN|._PWD|_PAT$", re.I
)
_SECRET_VALUE = re.compile(
    r"://[^/\s]*@|-----BEGIN|(?:password|pwd|token|key|sig)=|\b(?:sk-|gh[pousr]_|xox.-|AKIA|eyJ)"
    r"|^(?=.*\d)[\w+=-]{32,}$",
    re.I,
)


def get_cwd(bench: Bench, given: object, call: Call) -> Json:
    return {"cwd": bench.root}


def system_info(bench: Bench, given: object, call: Call) -> Json:
    return {
        "system": platform.platform(),
        "cpus": os.cpu_count(),
        "free_disk_bytes": shutil.disk_usage(bench.root).free,
        "officecli": __version__,
        "read_only": bench.context.read_only,
        "allowed_commands": bench.allowed,
        "shell_allowed": bench.allows_shell,
    }


def get_env(bench: Bench, given: GetEnv, call: Call) -> Json:
    def shown(name: str, value: str | None) -> str | None:
        return (
            "***" if value and (_SECRET_NAME.search(name) or _SECRET_VALUE.search(value)) else value
        )

    environ = bench.context.environ
    names = [given.name] if given.name else sorted(environ)
    return {"variables": {name: shown(name, environ.get(name)) for name in names}}


def which(bench: Bench, given: Which, call: Call) -> Json:
    path = shutil.which(bench.path(given.name) if os.path.dirname(given.name) else given.name)
    return {"found": bool(path), "path": path, "allowed": is_allowed(bench, given.name)}
