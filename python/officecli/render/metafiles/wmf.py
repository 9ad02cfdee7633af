"""The records of a WMF file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from struct import unpack_from

from officecli.drawing.palette import Rgba
from officecli.render.display import Item
from officecli.render.geometry import Rect, Segment, ellipse, polyline
from officecli.render.metafiles.device import (
    PATTERN_COPY,
    Brush,
    Device,
    Pen,
    Typeface,
    between,
    brush_of,
    color_of,
    fitted,
    pairs,
)
from officecli.render.pictures import Picture
from officecli.text.fonts import Fonts

STARTS = (b"\xd7\xcd\xc6\x9a", b"\1\0\x09\0", b"\2\0\x09\0")
_ENCODINGS = {128: "cp932", 129: "cp949", 134: "gbk", 136: "big5", 161: "cp1253", 162: "cp1254"}
_ENCODINGS |= {177: "cp1255", 178: "cp1256", 204: "cp1251", 238: "cp1250", 2: "latin-1"}
_ARCS = {0x817: "arc", 0x81A: "pie", 0x830: "chord"}


def _records(data: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 6 <= len(data):
        words, kind = unpack_from("<IH", data, at)
        if not kind or words < 3:
            return
        yield kind, data[at + 6 : at + 2 * words]
        at += 2 * words


def play(data: bytes, rect: Rect, fonts: Fonts) -> list[Item]:
    placeable = data[:4] == STARTS[0]
    device = Device(fonts, fitted(Rect(0, 0, 1, 1), rect))
    device.state.window = list(
        between(*unpack_from("<4h", data, 6)) if placeable else (0, 0, *rect[2:])
    )
    for kind, body in _records(data, 40 if placeable else 18):
        if (made := _create(kind, body)) is not None:
            device.objects[next(n for n in count() if n not in device.objects)] = made
        elif kind in (0x521, 0xA32):
            _write(device, kind, body)
        elif kind in (0x61D, 0x940, 0xB41, 0xF43):
            _blit(device, kind, body)
        else:
            _act(device, kind, body)
    return device.items


def _create(kind: int, body: bytes) -> object:
    match kind:
        case 0x2FA:
            style, width, _, color = unpack_from("<HhhI", body)
            return Pen(style, width, color_of(color))
        case 0x2FC:
            return brush_of(*unpack_from("<HIH", body))
        case 0x2FB:
            height, _, escapement, _, weight, italic, charset = unpack_from("<5h?xxB", body)
            name = body[18:50].split(b"\0")[0].decode(_ENCODINGS.get(charset, "cp1252"), "replace")
            return Typeface(height, escapement, weight, italic, name, charset)
        case 0x142:
            picture = Picture.open(body[4:])
            return Brush(Rgba(*picture.average()) if picture else None)
        case 0xF7 | 0x1F9 | 0x6FF:  # palettes, patterns and regions take a slot too
            return ()
    return None


def _act(device: Device, kind: int, body: bytes) -> None:
    state, v = device.state, unpack_from(f"<{len(body) // 2}h", body)
    match kind:
        case 0x20B:
            state.window[:2] = v[1], v[0]
        case 0x20C:
            state.window[2:] = v[1], v[0]
        case 0x1E:
            device.save()
        case 0x127:
            device.restore(v[0] if v else -1)
        case 0x12D:
            device.select(device.objects.get(v[0]))
        case 0x1F0:
            device.objects.pop(v[0], None)
        case 0x209 | 0x201:
            name = "text_color" if kind == 0x209 else "back_color"
            setattr(state, name, color_of(*unpack_from("<I", body)))
        case 0x12E:
            state.text_align = v[0]
        case 0x104:
            state.draws = v[0] not in (7, 11)  # neither exclusive-or nor no operation
        case 0x416:
            device.narrow(between(*v[3::-1]))
        case 0x12C:
            state.clip = None
        case 0x214 | 0x213:
            if kind == 0x213:
                device.shape(polyline((state.position, (v[1], v[0]))), fill=False)
            state.position = v[1], v[0]
        case 0x324 | 0x325:
            device.shape(polyline(pairs(v[1 : 1 + 2 * v[0]]), kind == 0x324), kind == 0x324)
        case 0x538:
            outline: list[Segment] = []
            at = 1 + v[0]
            for size in v[1:at]:
                outline += polyline(pairs(v[at : (at := at + 2 * size)]), True)
            device.shape(outline)
        case 0x41B | 0x61C | 0x418:
            box = between(*v[::-1][:4])
            device.shape(ellipse(box) if kind == 0x418 else box.outline())
        case 0x817 | 0x81A | 0x830:
            device.arc(between(*v[7:3:-1]), (v[3], v[2]), (v[1], v[0]), _ARCS[kind])


def _write(device: Device, kind: int, body: bytes) -> None:
    encoding, steps = _ENCODINGS.get(device.state.font.charset, "cp1252"), ()
    if kind == 0x521:
        start, (length,) = 2, unpack_from("<H", body)
        y, x = unpack_from("<2h", body, 2 + length + length % 2)
    else:
        y, x, length, options = unpack_from("<2h2H", body)
        start = 16 if options & 6 else 8
        if options & 2:
            device.flood(between(*unpack_from("<4h", body, 8)), device.state.back_color)
        if len(body) >= (after := start + length + length % 2) + 2 * length:
            steps = unpack_from(f"<{length}h", body, after)
    device.text((x, y), body[start : start + length].decode(encoding, "replace"), steps)


def _blit(device: Device, kind: int, body: bytes) -> None:
    (operation,) = unpack_from("<I", body)
    if len(body) <= 22:
        height, width, y, x = unpack_from("<4h", body, len(body) - 8)
        if operation == PATTERN_COPY:
            device.flood(Rect(x, y, width, height), device.state.brush.paint)
        return
    start = {0x940: 16, 0xB41: 20, 0xF43: 22}[kind] if kind != 0x61D else 12
    height, width, y, x = unpack_from("<4h", body, start - 8)
    device.bitmap(body[start:], Rect(x, y, width, height), None, operation)
