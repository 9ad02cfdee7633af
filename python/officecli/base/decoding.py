"""Turn the bytes and JSON that users hand in into text and values."""

from __future__ import annotations

import codecs
from typing import Any

from officecli.base.errors import OfficeError


def decode_text(data: bytes) -> str:
    """UTF-8, or UTF-16 with its mark (as PowerShell saves); else the likeliest code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        if (best := from_bytes(data).best()) is None:
            raise OfficeError("invalid_value", "The input is not text.") from None
        return str(best)


def decode_json(text: str, what: str) -> Any:
    import msgspec

    try:
        return msgspec.json.decode(text.lstrip("\ufeff"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise OfficeError("invalid_json", f"{what} is not valid JSON: {fault}.") from None
