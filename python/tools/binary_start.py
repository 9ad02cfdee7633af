"""Runs first in the self-contained program, so that what it starts finds the system's libraries.

PyInstaller points the library path at its own folder, which LibreOffice, a browser or a user's
shell command would inherit. The loader has read it by now, and a child of ours sets it again.
"""

import os

if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
else:
    os.environ.pop("LD_LIBRARY_PATH", None)
for name in [name for name in os.environ if name.startswith("_PYI_")]:
    del os.environ[name]
