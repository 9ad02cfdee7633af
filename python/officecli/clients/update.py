"""`update`: upgrade from where this copy came from. A name on an index could be a stranger's."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from importlib import metadata, util
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from officecli import __version__
from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.base.folders import cache_folder
from officecli.core.reply import Reply
from officecli.generated.models.commands.update import Update

_DAY = 24 * 3600


class Origin(NamedTuple):
    requirement: str
    installed: str
    latest: str | None
    """None where only installing can tell."""


def recorded_origin() -> dict[str, Any]:
    """What the installer noted of the source, as PEP 610 lays down."""
    with suppress(metadata.PackageNotFoundError, ValueError):
        return dict(
            json.loads(metadata.distribution("officecli-py").read_text("direct_url.json") or "")
        )
    return {}


def _origin(context: Context, seconds: float) -> Origin:
    record = recorded_origin()
    if not record or record.get("dir_info", {}).get("editable"):
        how = "runs from a source checkout" if record else "has no record of where it came from"
        raise OfficeError(
            "unsupported_type", f"This copy {how}.", "Upgrade it as you installed it."
        )
    url = record["url"]
    if record.get("vcs_info", {}).get("vcs") == "git":
        asked, installed = (
            record["vcs_info"].get("requested_revision"),
            record["vcs_info"]["commit_id"],
        )
        name = asked or "HEAD"
        listed = _run(
            context, ["git", "ls-remote", "--", url, name, f"{name}^{{}}"], seconds
        ).split()
        return Origin(
            f"git+{url}" + (f"@{asked}" if asked else ""),
            installed,
            listed[-2] if listed else installed,
        )
    if not url.startswith("file:"):
        return Origin(url, __version__, None)
    path = url2pathname(urlsplit(url).path)
    try:
        if "dir_info" in record:
            with open(
                os.path.join(path, "python", "officecli", "__init__.py"), encoding="utf-8"
            ) as file:
                return Origin(url, __version__, re.findall(r'__version__ = "(.*)"', file.read())[0])
        with open(path, "rb") as archive:
            installed = record["archive_info"].get("hashes", {}).get("sha256", "")
            return Origin(url, installed, hashlib.file_digest(archive, "sha256").hexdigest())
    except (OSError, IndexError):
        raise OfficeError("file_not_found", f"This copy came from {path}, which is gone.") from None


def _run(context: Context, argv: list[str], seconds: float) -> str:
    environ = {**context.environ, "GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(
            argv,
            env=environ,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=seconds,
        )
    except (OSError, subprocess.TimeoutExpired) as fault:
        raise OfficeError("io_error", f"Cannot run {argv[0]}: {fault}.") from None
    if done.returncode:
        raise OfficeError("io_error", f"{' '.join(argv[:4])} failed: {done.stderr.strip()[-500:]}")
    return done.stdout


def run(context: Context, command: Update) -> Reply:
    origin = _origin(context, 60)
    available = None if origin.latest is None else origin.latest != origin.installed
    facts = {"source": origin.requirement, "updateAvailable": available}
    if available is False:
        return Reply(facts, text=f"officecli {__version__} is up to date with {origin.requirement}")
    if command.check:
        certainty = "is" if available else "may be"
        return Reply(facts, text=f"An update {certainty} available from {origin.requirement}")
    installer = [sys.executable, "-m", "pip", "install", "--quiet"]
    if not util.find_spec("pip") and (uv := shutil.which("uv")):
        installer = [uv, "pip", "install", "--quiet", "--python", sys.executable]
    # The first pass brings new dependencies; the second replaces a copy with the same version.
    for options in ([], ["--force-reinstall", "--no-deps"]):
        _run(context, [*installer, *options, origin.requirement], 900)
    return Reply(facts, text=f"Updated from {origin.requirement}")


def daily_notice(context: Context) -> str:
    """With `config autoUpdate true`: look once a day, and only say what was found."""
    stamp = os.path.join(cache_folder(context), "update-checked")
    with suppress(OSError, OfficeError):
        if os.path.exists(stamp) and os.stat(stamp).st_mtime > time.time() - _DAY:
            return ""
        os.makedirs(os.path.dirname(stamp), exist_ok=True)
        open(stamp, "w").close()
        if (origin := _origin(context, 5)).latest not in (None, origin.installed):
            return "A newer officecli is available. To install it, run: officecli update"
    return ""
