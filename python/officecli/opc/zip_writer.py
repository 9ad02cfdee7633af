"""Write a ZIP: old entries as they lie, new ones deflated."""

from __future__ import annotations

from collections.abc import Iterable
from struct import pack
from typing import BinaryIO

from officecli.opc.deflate import LEVEL, zlib
from officecli.opc.source import Source
from officecli.opc.zip_reader import (
    CENTRAL,
    DEFLATED,
    END,
    END64,
    LOCAL,
    LOCATOR64,
    OVERFLOW,
    UTF8_NAMES,
    Entry,
)

Chunks = Iterable[bytes | memoryview]
_EPOCH = 0x00210000  # 1980-01-01, as Office stamps its entries; it keeps output repeatable


class ZipWriter:
    def __init__(self, out: BinaryIO, source: Source) -> None:
        self._out, self._source = out, source
        self._entries: list[Entry] = []
        self._offset = 0
        self._copy_from = self._copy_to = 0  # neighbours in the source are copied as one run

    def copy(self, old: Entry, source: Source | None = None) -> Entry:
        if old.offset != self._copy_to or (source and source is not self._source):
            self._flush_copy()
            self._source, self._copy_from = source or self._source, old.offset
        self._copy_to = old.offset + old.extent
        return self._add(old.twin())

    def write(self, name: str, chunks: Chunks) -> Entry:
        self._flush_copy()
        entry = Entry()
        entry.name, entry.raw_name = name, name.encode()
        entry.flags = 0 if name.isascii() else UTF8_NAMES
        entry.made_by, entry.method, entry.stamp, entry.attributes = 20, DEFLATED, _EPOCH, 0
        entry.crc = entry.size = 0
        deflater, packed = zlib.compressobj(LEVEL, DEFLATED, -15), []
        for chunk in chunks:
            entry.crc, entry.size = zlib.crc32(chunk, entry.crc), entry.size + len(chunk)
            packed.append(deflater.compress(chunk))
        packed.append(deflater.flush())
        entry.packed = sum(map(len, packed))
        sizes, extra = _narrow(entry.size, entry.packed)
        fixed = (b"PK\3\4", 45 if extra else 20, entry.flags, DEFLATED, _EPOCH, entry.crc)
        header = LOCAL.pack(*fixed, sizes[1], sizes[0], len(entry.raw_name), len(extra))
        entry.extent = self._out.write(header + entry.raw_name + extra) + entry.packed
        self._out.writelines(packed)
        return self._add(entry)

    def close(self) -> None:
        self._flush_copy()
        start, count = self._offset, len(self._entries)
        size = self._out.write(b"".join(map(_central_record, self._entries)))
        if count >= 0xFFFF or start + size >= OVERFLOW:
            self._out.write(END64.pack(b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, start))
            self._out.write(LOCATOR64.pack(b"PK\6\7", 0, start + size, 1))
        count = min(count, 0xFFFF)
        self._out.write(END.pack(b"PK\5\6", 0, 0, count, count, size, min(start, OVERFLOW), 0))

    def _add(self, entry: Entry) -> Entry:
        entry.offset = self._offset
        self._offset += entry.extent
        self._entries.append(entry)
        return entry

    def _flush_copy(self) -> None:
        self._source.copy(self._copy_from, self._copy_to, self._out)
        self._copy_from = self._copy_to


def _narrow(*values: int) -> tuple[tuple[int, ...], bytes]:
    """The values for 32-bit fields, and the ZIP64 extra field if any does not fit."""
    if max(values) < OVERFLOW:
        return values, b""
    return (OVERFLOW,) * len(values), pack(f"<HH{len(values)}Q", 1, 8 * len(values), *values)


def _central_record(entry: Entry) -> bytes:
    (size, packed, offset), extra = _narrow(entry.size, entry.packed, entry.offset)
    versions = (b"PK\1\2", entry.made_by, 45 if extra else 20)
    data = (entry.flags, entry.method, entry.stamp, entry.crc, packed, size)
    lengths = (len(entry.raw_name), len(extra), 0, 0, 0)
    record = CENTRAL.pack(*versions, *data, *lengths, entry.attributes, offset)
    return record + entry.raw_name + extra
