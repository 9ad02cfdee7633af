"""A package as JSON, for what no property says."""

from __future__ import annotations

import binascii
from contextlib import suppress
from typing import Any

from officecli.base.errors import invalid
from officecli.opc import content_types
from officecli.opc.package import Package
from officecli.opc.source import Source
from officecli.opc.xml import parse


def listed(package: Package) -> list[dict[str, str]]:
    found = []
    for part in package:
        if part.name.lower() != content_types.NAME.lower():
            data, media_type = part.data(), part.content_type or "application/octet-stream"
            found.append({"name": part.name, "type": media_type, **_content(data, media_type)})
    return found


def _content(data: bytes, media_type: str) -> dict[str, str]:
    with suppress(UnicodeDecodeError):
        if media_type.endswith(("+xml", "/xml")) and data.lstrip(b"\xef\xbb\xbf")[:1] == b"<":
            return {"xml": data.decode()}
    return {"base64": binascii.b2a_base64(data, newline=False).decode()}


def assembled(parts: list[Any]) -> Source:
    package = Package()
    for part in parts:
        match part:
            case {"name": str(name), "type": str(media_type), "xml": str(xml)}:
                parse(data := xml.encode(), name)
            case {"name": str(name), "type": str(media_type), "base64": str(encoded)}:
                try:
                    data = binascii.a2b_base64(encoded, strict_mode=True)
                except ValueError:
                    raise invalid(f"The content of {name} is not base64.") from None
            case _:
                raise invalid('Each part needs "name", "type", and "xml" or "base64".')
        if not name.startswith("/") or package.get(name):
            raise invalid(f"The part name {name} must start with / and be used once.")
        package.add(name, media_type, data)
    return Source(package.to_bytes())
