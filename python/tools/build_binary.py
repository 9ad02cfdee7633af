"""Build a one-folder program that needs no Python, and pack it and the Node SDK for npm."""

from __future__ import annotations

import json
import os
import pkgutil
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from generators.output import ROOT
from packaging.requirements import Requirement

import officecli

_PACKAGE = ROOT / "python" / "officecli"
_LICENCE = re.compile(r"(?i)\.dist-info/(licen[cs]e|copying|notice)")
# Optional imports of our libraries, which a development environment happens to satisfy.
_LEFT_OUT = ["distributed", "dask", "numpy", "tkinter", "pandas", "matplotlib", "IPython", "pytest"]
_LEFT_OUT += ["chardet", "yaml", "attr", "attrs", "setuptools", "readline", "PIL._avif"]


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
    fixed += [f"--runtime-hook={Path(__file__).with_name('binary_start.py')}"]
    from PyInstaller.__main__ import run

    run([*fixed, *options, str(_PACKAGE / "__main__.py")])
    program = work / "dist" / "officecli"
    for record in program.glob("*/officecli_py-*.dist-info"):  # it names the checkout
        shutil.rmtree(record)
    copy_licences(program / "licenses")
    return program


def copy_licences(folder: Path) -> None:
    """Those of Python and of every library that the program redistributes."""
    folder.mkdir()
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (own := Path(home, "LICENSE.txt")).exists():
            shutil.copy(own, folder / "python.txt")
    for name, library in _libraries("officecli-py", {}).items():
        files = [file for file in library.files or () if _LICENCE.search(file.as_posix())]
        terms = library.metadata.get_all("License-Expression") or []
        texts = [f"{name} {library.version}: {' '.join(terms)}"]
        texts += [Path(file.locate()).read_text("utf-8", "replace") for file in files]
        if not files:
            texts += library.metadata.get_all("License") or []
        (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")


def _libraries(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    library = distribution(name)
    if library.name not in found:
        found[library.name] = library
        for needed in map(Requirement, library.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                _libraries(needed.name, found)
    return found


def pack(program: Path, work: Path) -> None:
    machine = platform.machine().lower()
    cpu = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(machine, machine)
    shutil.rmtree(folder := work / "npm", ignore_errors=True)
    shutil.copytree(program, folder / "bin")  # npm drops links, so their targets are copied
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
    npm_pack(folder)


def npm_pack(folder: Path) -> None:
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, folder)
    (dist := ROOT / "dist").mkdir(exist_ok=True)
    argv = [shutil.which("npm") or "npm", "pack", "--silent", "--pack-destination", str(dist)]
    subprocess.run(argv, cwd=folder, check=True)


if __name__ == "__main__":
    build = ROOT / "build" / "binary"
    pack(freeze(build), build)
    npm_pack(ROOT / "sdk-node")
