"""The records of an EMF file. EMF+ is skipped: Office's files repeat its content in these."""

from __future__ import annotations

from struct import unpack_from

from officecli.drawing.palette import Rgba
from officecli.render.display import Item
from officecli.render.geometry import IDENTITY, Matrix, Rect, Segment, ellipse, extent, polyline
from officecli.render.metafiles.device import (
    BLACK_CLEAR,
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
from officecli.text.fonts import Fonts

_STOCK: dict[int, object] = {n: Brush(Rgba(v, v, v)) for n, v in enumerate((1, 0.75, 0.5, 0.25, 0))}
_STOCK |= {5: Brush(None), 6: Pen(color=Rgba(1, 1, 1)), 7: Pen(), 8: Pen(5), 13: Typeface()}
_POLYGONS = ("bezier", "polygon", "line", "bezier to", "line to", "lines", "polygons")
_ARCS = {45: "arc", 46: "chord", 47: "pie"}


def play(data: bytes, rect: Rect, fonts: Fonts) -> list[Item]:
    left, top, right, bottom = unpack_from("<4i", data, 24)  # in hundredths of a millimetre
    dots_across, dots_down, across, down = unpack_from("<4i", data, 72)
    sx, sy = dots_across / across / 100, dots_down / down / 100
    device = Device(fonts, fitted(between(left * sx, top * sy, right * sx, bottom * sy), rect))
    device.state.scaled = False
    player, at = _Player(device), 0
    while at + 8 <= len(data):
        kind, size = unpack_from("<2I", data, at)
        if size < 8:
            break
        player.record(kind, data[at : (at := at + size)])
    return device.items


class _Player:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.path: list[Segment] = []
        self.recording = False

    def record(self, kind: int, data: bytes) -> None:
        if 2 <= kind <= 8 or 85 <= kind <= 91:
            self._polygon(_POLYGONS[(kind - 2) % 83], "h" if kind > 8 else "i", data)
        elif kind in (76, 77, 81, 114):
            self._blit(kind, data)
        elif kind == 84:
            self._write(data)
        else:
            v = unpack_from(f"<{min(12, len(data) // 4 - 2)}i", data, 8)
            self._settle(kind, v, data)
            self._create(kind, v, data)
            self._trace(kind, v)

    def _settle(self, kind: int, v: tuple[int, ...], data: bytes) -> None:
        device, state = self.device, self.device.state
        match kind:
            case 9 | 10 | 11 | 12:
                start = 2 * (kind % 2)
                (state.window if kind < 11 else state.viewport)[start : start + 2] = v[:2]
            case 17:
                state.scaled = v[0] in (7, 8)
            case 20:
                state.draws = v[0] not in (7, 11)
            case 22:
                state.text_align = v[0]
            case 24 | 25:
                setattr(state, "text_color" if kind == 24 else "back_color", _color(v[0]))
            case 30:
                device.narrow(between(*v[:4]))
            case 75 if v[1] == 5:
                state.clip = device.to_page.rect(between(*v[6:10])) if v[0] else None
            case 33:
                device.save()
            case 34:
                device.restore(v[0])
            case 35 | 36:
                new, old = Matrix(*unpack_from("<6f", data, 8)), state.world
                modes = {1: IDENTITY, 2: new.then(old), 3: old.then(new)}
                state.world = modes.get(v[6], new) if kind == 36 else new

    def _create(self, kind: int, v: tuple[int, ...], data: bytes) -> None:
        objects = self.device.objects
        match kind:
            case 37:
                self.device.select(_STOCK.get(v[0] & 255) if v[0] < 0 else objects.get(v[0]))
            case 38:
                objects[v[0]] = Pen(v[1], v[2], _color(v[4]))
            case 95:
                objects[v[0]] = Pen(5 if v[7] == 1 else v[5], v[6], _color(v[8]))
            case 39:
                objects[v[0]] = brush_of(v[1], v[2] & 0xFFFFFF, v[3])
            case 93 | 94:
                objects[v[0]] = Brush(Rgba(0.5, 0.5, 0.5, 0.5))
            case 82:
                name = data[40:104].decode("utf-16-le", "replace").split("\0")[0]
                objects[v[0]] = Typeface(v[1], v[3], v[5], bool(data[32]), name)

    def _trace(self, kind: int, v: tuple[int, ...]) -> None:
        device = self.device
        match kind:
            case 27:
                device.state.position = v[0], v[1]
                self.path += [("M", v[0], v[1])] * self.recording
            case 54:
                self._go_on([("L", v[0], v[1])])
            case 42 | 43 | 44:
                box = between(*v[:4])
                self._draw(ellipse(box) if kind == 42 else box.outline(), True)
            case 45 | 46 | 47:
                device.arc(between(*v[:4]), (v[4], v[5]), (v[6], v[7]), _ARCS[kind])
            case 59:
                self.path, self.recording = [], True
            case 60:
                self.recording = False
            case 61 if self.path:
                self.path.append(("Z",))
            case 62 | 63 | 64:
                device.shape(self.path, kind != 64, kind != 62)
            case 67 if self.path:
                device.state.clip = None if v[0] == 5 else device.state.clip
                device.narrow(extent(self.path))

    def _draw(self, outline: list[Segment], closed: bool) -> None:
        if self.recording:
            self.path += outline
        else:
            self.device.shape(outline, closed)

    def _go_on(self, segments: list[Segment]) -> None:
        state = self.device.state
        started = self.recording and self.path
        self._draw(segments if started else [("M", *state.position), *segments], False)
        state.position = segments[-1][-2:] if segments else state.position

    def _polygon(self, name: str, code: str, data: bytes) -> None:
        (count,), start = unpack_from("<I", data, 24), 28
        sizes: tuple[int, ...] = (count,)
        if name.endswith("s"):
            sizes, start = unpack_from(f"<{count}I", data, 32), 32 + 4 * count
        v = unpack_from(f"<{2 * sum(sizes)}{code}", data, start)
        if name == "line to":
            self._go_on([("L", *point) for point in pairs(v)])
        elif name == "bezier to":
            self._go_on([("C", *v[n : n + 6]) for n in range(0, len(v) - 5, 6)])
        elif name == "bezier":
            curves: list[Segment] = [("C", *v[n : n + 6]) for n in range(2, len(v) - 5, 6)]
            self._draw([("M", v[0], v[1]), *curves], False)
        else:
            outline, at, closed = [], 0, name.startswith("polygon")
            for size in sizes:
                outline += polyline(pairs(v[at : (at := at + 2 * size)]), closed)
            self._draw(outline, closed)

    def _write(self, data: bytes) -> None:
        x, y, length, start, options, *box, widths = unpack_from("<2i3I4iI", data, 36)
        if options & 2:
            self.device.flood(between(*box), self.device.state.back_color)
        if not options & 0x10:  # glyph numbers mean nothing without the same font
            stride = 2 if options & 0x2000 else 1
            steps = unpack_from(f"<{length * stride}i", data, widths)[::stride] if widths else ()
            text = data[start : start + 2 * length].decode("utf-16-le", "replace")
            self.device.text((x, y), text, steps)

    def _blit(self, kind: int, data: bytes) -> None:
        if kind == 81:
            x, y, sx, sy, sw, sh, *spans, _, operation, w, h = unpack_from("<6i6I2i", data, 24)
        else:
            x, y, w, h, operation, sx, sy = unpack_from("<4iI2i", data, 24)
            spans = list(unpack_from("<4I", data, 84))
            sw, sh = (w, h) if kind == 76 else unpack_from("<2i", data, 100)
        header, header_size, bits, bits_size = spans
        if not bits_size:
            if operation == PATTERN_COPY:
                self.device.flood(Rect(x, y, w, h), self.device.state.brush.paint)
            return
        dib = data[header : header + header_size] + data[bits : bits + bits_size]
        if kind == 81:  # which counts rows from the bottom
            sy = max(0, unpack_from("<i", dib, 8)[0] - sy - sh)
        operation = BLACK_CLEAR if kind == 114 else operation
        self.device.bitmap(dib, Rect(x, y, w, h), Rect(sx, sy, sw, sh), operation)


def _color(packed: int) -> Rgba:
    return color_of(packed & 0xFFFFFF)
