"""The bytes behind a property that takes a source, such as a picture's `src`."""

from __future__ import annotations

import binascii
import os
from typing import NamedTuple

from officecli.base import limits
from officecli.base.context import Context
from officecli.base.errors import invalid


class Fetched(NamedTuple):
    data: bytes
    name: str
    """The file's name without its folder; empty for a data URI."""
    media_type: str = ""
    """What a data URI or a server claims; check the bytes rather than trust it."""


def fetch(context: Context, source: str) -> Fetched:
    if source[:5].lower() == "data:":
        return _from_data_uri(source)
    if source.lower().startswith(("http://", "https://")):
        from officecli.base.download import download

        data, media_type = download(source)
        return Fetched(data, source.partition("?")[0].rpartition("/")[2], media_type)
    return Fetched(context.read_file(source, limits.SOURCE_BYTES), os.path.basename(source))


def _from_data_uri(uri: str) -> Fetched:
    from urllib.parse import unquote_to_bytes

    header, comma, body = uri[5:].partition(",")
    try:
        data = unquote_to_bytes(body)
        if header.lower().endswith(";base64"):
            data = binascii.a2b_base64(b"".join(data.split()), strict_mode=True)
    except ValueError:
        comma = ""
    if not comma:
        raise invalid("The data URI is malformed.", "Write it as data:image/png;base64,….")
    return Fetched(data, "", header.partition(";")[0].lower())
