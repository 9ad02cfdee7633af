"""PDF's syntax: numbered objects, streams and strings."""

from __future__ import annotations

from math import isfinite

from officecli.opc.deflate import LEVEL, zlib


def numbers(*values: float) -> str:
    return " ".join([f"{v:.4f}".rstrip("0").rstrip(".") if isfinite(v) else "0" for v in values])


def utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def string(text: str) -> str:
    return f"<feff{utf16(text)}>"


class PdfFile:
    def __init__(self) -> None:
        self._objects: list[bytes] = []

    def reserve(self) -> str:
        """A reference to an object that `add` will be given later."""
        self._objects.append(b"null")
        return f"{len(self._objects)} 0 R"

    def add(self, entries: str, data: bytes | None = None, at: str | None = None) -> str:
        """A dictionary or, with data, a stream, which is deflated unless it names a filter."""
        at = at or self.reserve()
        if data is None:
            body = f"<<{entries}>>".encode()
        else:
            if "/Filter" not in entries:
                entries, data = f"{entries}/Filter/FlateDecode", zlib.compress(data, LEVEL)
            body = b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries.encode(), len(data), data)
        self._objects[int(at.split()[0]) - 1] = body
        return at

    def finish(self, root: str, info: str) -> bytes:
        pieces = [b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"]
        offset, size = len(pieces[0]), len(self._objects) + 1
        table = [f"xref\n0 {size}\n0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            table.append(f"{offset:010} 00000 n \n")
            pieces.append(b"%d 0 obj\n%b\nendobj\n" % (number, body))
            offset += len(pieces[-1])
        table.append(f"trailer\n<</Size {size}/Root {root}/Info {info}>>\nstartxref\n{offset}\n")
        return b"".join(pieces) + "".join(table).encode() + b"%%EOF\n"
