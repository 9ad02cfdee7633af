"""Strict namespaces, swapped for Transitional ones on parsing and back on saving.

Values are left as they are spelt: codecs read both dialects and write the package's.
"""

from __future__ import annotations

import re
from functools import cache

from officecli.opc.names import NS

STRICT_ROOT = "http://purl.oclc.org/ooxml/"
_RENAMED = {"extended-properties": "extendedProperties", "custom-properties": "customProperties"}
_PREFIXES = ("a", "ap", "c", "cdr", "dgm", "m", "op", "p", "pic", "r", "vt", "w", "wp", "x", "xdr")
_TRANSITIONAL_ROOT = "http://schemas.openxmlformats.org/"


def strict_uri(uri: str) -> str:
    """The Strict form of a namespace or relationship type."""
    head, _, last = uri.removeprefix(_TRANSITIONAL_ROOT).replace("/2006", "").rpartition("/")
    return f"{STRICT_ROOT}{head}/{_RENAMED.get(last, last)}"


def transitional_relationship(uri: str) -> str:
    if not uri.startswith(STRICT_ROOT):
        return uri
    last = uri.rpartition("/")[2]
    return f"{NS['r']}/{next((old for old, new in _RENAMED.items() if new == last), last)}"


@cache
def _to_strict() -> dict[bytes, bytes]:
    uris = [NS[prefix] for prefix in _PREFIXES]
    uris += [f"{_TRANSITIONAL_ROOT}drawingml/2006/{name}" for name in ("table", "lockedCanvas")]
    uris += [f"{_TRANSITIONAL_ROOT}presentationml/2006/ole"]
    return {uri.encode(): strict_uri(uri).encode() for uri in uris}


def _swap(data: bytes, table: dict[bytes, bytes]) -> bytes:
    # The look-ahead holds only inside a tag, so users' text is left alone.
    declaration = rb"""(\s(?:xmlns(?::[\w.-]+)?|uri)=["'])(http://[^"'<>]+)(?=["'][^<>]*>)"""
    return re.sub(declaration, lambda match: match[1] + table.get(match[2], match[2]), data)


def to_transitional(data: bytes) -> tuple[bytes, frozenset[bytes]]:
    """The swapped XML, and the Transitional namespaces that the part used of its own accord."""
    pairs = _to_strict().items()
    own = frozenset(old for old, new in pairs if old + b'"' in data and new + b'"' not in data)
    return _swap(data, {new: old for old, new in pairs}), own


def to_strict(data: bytes, keep: frozenset[bytes] = frozenset()) -> bytes:
    return _swap(data, {old: new for old, new in _to_strict().items() if old not in keep})
