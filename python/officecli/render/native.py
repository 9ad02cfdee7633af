"""A PDF made by LibreOffice, for `--render native`."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from officecli.base.context import Context
from officecli.base.errors import OfficeError

_SECONDS = 180
_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_SETTINGS = (
    '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Office.Common/Security/Scripting">'
    '<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>'
    '<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>'
    '<item oor:path="/org.openoffice.Office.Common/Cache/Writer">'
    '<prop oor:name="OLE_Objects"><value>1000</value></prop></item>'
    '<item oor:path="/org.openoffice.Office.Common/Filter/PDF/Export">'
    '<prop oor:name="ExportHiddenSlides"><value>{hidden}</value></prop></item></oor:items>'
)
"""It must neither fetch what a document links to nor run its macros, and must keep every chart
loaded: one that it unloads comes back stretched."""


def native_pdf(data: bytes, extension: str, context: Context, hidden_slides: bool = False) -> bytes:
    search = context.environ.get("PATH", os.defpath)
    found = (shutil.which(name, path=search) for name in ("soffice", "libreoffice", *_USUAL_PLACES))
    if (program := next(filter(None, found), None)) is None:
        hint = "Install it, or leave out --render to use the built-in engine."
        raise OfficeError("unsupported_type", "--render native needs LibreOffice.", hint)
    with tempfile.TemporaryDirectory(prefix="officecli-", ignore_cleanup_errors=True) as scratch:
        source, profile = Path(scratch, f"document.{extension}"), Path(scratch, "profile")
        source.write_bytes(data)
        settings = _SETTINGS.format(hidden=str(hidden_slides).lower())
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(settings)
        argv = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        _run([*argv, "--convert-to", "pdf", "--outdir", scratch, str(source)], context)
        if not (result := source.with_suffix(".pdf")).exists():
            hint = "Leave out --render to use the built-in engine."
            raise OfficeError("io_error", "LibreOffice could not convert the file.", hint)
        return result.read_bytes()


def _run(argv: list[str], context: Context) -> None:
    quiet, environ = subprocess.DEVNULL, {"PATH": os.defpath, **context.environ}
    process = subprocess.Popen(
        argv, stdin=quiet, stdout=quiet, stderr=quiet, env=environ, start_new_session=True
    )
    try:
        for _ in range(_SECONDS * 4):
            context.check_cancelled()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
                return
    finally:
        if process.poll() is None:
            if hasattr(os, "killpg"):  # the launcher has a child
                os.killpg(process.pid, 9)
            process.kill()
            process.wait()
