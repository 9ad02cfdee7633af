"""The Open XML SDK's description of the standard, as openxml-audit ships it."""

from __future__ import annotations

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def data_folder() -> Path:
    spec = find_spec("openxml_audit")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / "openxml"


@cache
def namespaces() -> dict[str, str]:
    """The SDK's prefixes, and their URIs."""
    listed = json.loads((data_folder() / "namespaces.json").read_text(encoding="utf-8-sig"))
    return {entry["Prefix"]: entry["Uri"] for entry in listed}


@cache
def types() -> list[Json]:
    files = sorted((data_folder() / "schemas").glob("*.json"))
    return [t for f in files for t in json.loads(f.read_bytes()).get("Types", ())]
