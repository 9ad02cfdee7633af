"""Windows metafiles (WMF and EMF): clip art, pasted tables, the previews of embedded objects."""

from __future__ import annotations

import struct
import zlib

from officecli.render.display import Group
from officecli.render.geometry import Rect
from officecli.text.fonts import Fonts


def draw_metafile(data: bytes, rect: Rect, fonts: Fonts) -> Group | None:
    """None if the bytes are no metafile, or one with nothing that we can draw."""
    from officecli.render.metafiles import emf, wmf

    try:
        if data[:2] == b"\x1f\x8b":  # .emz and .wmz
            data = zlib.decompressobj(31).decompress(data, 1 << 27)
        if data[40:44] == b" EMF":
            items = emf.play(data, rect, fonts)
        else:
            items = wmf.play(data, rect, fonts) if data[:4] in wmf.STARTS else []
    except (struct.error, zlib.error, ValueError, IndexError, ZeroDivisionError):
        return None
    return Group(items, clip=rect.outline()) if items else None
