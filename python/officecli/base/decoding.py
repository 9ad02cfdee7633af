"""Turn the bytes and JSON that users hand in into text and values."""

from __future__ import annotations

import codecs
from contextlib import suppress
from typing import Any

from officecli.base.errors import OfficeError


def decode_text(data: bytes) -> str:
    return detect_text(data)[0]


def detect_text(data: bytes) -> tuple[str, str]:
    """The text and its encoding: UTF-8, or UTF-16 as PowerShell saves it; else the likeliest."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and data[2:4] != b"\0\0":
        return data.decode("utf-16", "replace"), "utf-16"
    with suppress(UnicodeDecodeError):
        if b"\0" not in data[:64]:
            return data.decode("utf-8-sig"), "utf-8"
    from charset_normalizer import from_bytes

    if (best := from_bytes(data).best()) is None:
        raise OfficeError("invalid_value", "The input is not text.")
    return str(best), best.encoding.replace("_", "-")


def decode_json(text: str, what: str) -> Any:
    import msgspec

    try:
        return msgspec.json.decode(text.lstrip("\ufeff"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise OfficeError("invalid_json", f"{what} is not valid JSON: {fault}.") from None
