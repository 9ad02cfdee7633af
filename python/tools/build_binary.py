"""Build a one-folder program that needs no Python, and the npm platform package around it."""

from __future__ import annotations

import json
import os
import pkgutil
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from generators.output import ROOT

import officecli

_PACKAGE = ROOT / "python" / "officecli"
_LEFT_OUT = ("distributed", "dask", "numpy", "tkinter", "pandas", "matplotlib", "IPython", "pytest")


def freeze(work: Path) -> Path:
    # Schemas name modules as text, so no analysis of imports would find them.
    modules = [found.name for found in pkgutil.walk_packages([str(_PACKAGE)], "officecli.")]
    data = [(str(ROOT / "skills"), "officecli/skills")]
    for file in _PACKAGE.rglob("*"):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            data.append((str(file), str(file.parent.relative_to(_PACKAGE.parent))))
    options = [f"--hidden-import={name}" for name in modules]
    options += [f"--add-data={source}{os.pathsep}{target}" for source, target in data]
    options += [f"--collect-data={name}" for name in ("docx", "pptx", "latex2mathml")]
    options += [f"--exclude-module={name}" for name in _LEFT_OUT]
    options += [f"--{name}path={work / name}" for name in ("dist", "work", "spec")]
    fixed = ["--name=officecli", "--noconfirm", "--log-level=ERROR", f"--paths={_PACKAGE.parent}"]
    from PyInstaller.__main__ import run

    run([*fixed, *options, str(_PACKAGE / "__main__.py")])
    return work / "dist" / "officecli"


def pack(program: Path, work: Path) -> None:
    machine = platform.machine().lower()
    cpu = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(machine, machine)
    shutil.rmtree(folder := work / "npm", ignore_errors=True)
    shutil.copytree(program, folder / "bin")  # npm drops links, so their targets are copied
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, folder)
    manifest = {
        "name": f"@officecli-py/{sys.platform}-{cpu}",
        "version": officecli.__version__,
        "description": "The officecli program, for @officecli-py/sdk.",
        "license": "Apache-2.0",
        "os": [sys.platform],
        "cpu": [cpu],
        "bin": {"officecli": "bin/officecli" + ".exe" * (sys.platform == "win32")},
    }
    (folder / "package.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    (ROOT / "dist").mkdir(exist_ok=True)
    argv = [
        shutil.which("npm") or "npm",
        "pack",
        "--silent",
        "--pack-destination",
        str(ROOT / "dist"),
    ]
    subprocess.run(argv, cwd=folder, check=True)


if __name__ == "__main__":
    build = ROOT / "build" / "binary"
    pack(freeze(build), build)
