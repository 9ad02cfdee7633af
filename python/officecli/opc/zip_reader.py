"""Read a ZIP directory, and inflate one entry at a time."""

from __future__ import annotations

from collections.abc import Iterator
from struct import Struct, unpack_from
from struct import error as StructError

from officecli.base import limits
from officecli.base.errors import OfficeError, corrupt
from officecli.opc.deflate import zlib
from officecli.opc.source import Source

CENTRAL = Struct("<4sHHHHIIIIHHHHHII")
LOCAL = Struct("<4sHHHIIIIHH")
END = Struct("<4sHHHHIIH")
END64 = Struct("<4sQHHIIQQQQ")
LOCATOR64 = Struct("<4sIQI")
OVERFLOW = 0xFFFFFFFF
STORED, DEFLATED = 0, 8
UTF8_NAMES = 0x800
_PIECE = 1 << 20


class Entry:
    """A directory record. `extent` spans its local header, data and data descriptor."""

    __slots__ = (
        *("attributes", "crc", "extent", "flags", "made_by", "method", "name", "offset"),
        *("packed", "raw_name", "size", "stamp"),
    )
    name: str
    raw_name: bytes
    made_by: int
    flags: int
    method: int
    stamp: int
    crc: int
    packed: int
    size: int
    attributes: int
    offset: int
    extent: int

    def twin(self) -> Entry:
        """A copy, to be given another offset."""
        new = Entry()
        new.name, new.raw_name, new.made_by = self.name, self.raw_name, self.made_by
        new.flags, new.method, new.stamp = self.flags, self.method, self.stamp
        new.crc, new.packed, new.size = self.crc, self.packed, self.size
        new.attributes, new.extent = self.attributes, self.extent
        return new


def read_directory(source: Source) -> list[Entry]:
    try:
        start, size, shift = _locate_directory(source)
        entries = _parse_records(source.read(start, size), shift)
    except (StructError, ValueError, OverflowError):
        raise corrupt("The ZIP directory is damaged.") from None
    end = start
    for entry in sorted(entries, key=lambda entry: -entry.offset):
        entry.extent, end = end - entry.offset, entry.offset
        if entry.offset < 0 or entry.extent < entry.packed + LOCAL.size:
            raise corrupt(f"The ZIP entry {entry.name} overlaps another or is cut short.")
    if sum(entry.size for entry in entries) > limits.INFLATED_BYTES:
        raise limits.exceeded("The unpacked size of the file", "2 GB")
    return entries


def _locate_directory(source: Source) -> tuple[int, int, int]:
    """Its start and size, and how far data put before the archive has shifted all offsets."""
    base = max(0, source.size - 0x10000 - END.size - LOCATOR64.size - END64.size)
    tail = source.read(base, source.size - base)
    at = tail.rfind(b"PK\5\6")
    if at < 0:
        raise corrupt("The file is truncated: it starts as a ZIP but has no directory.")
    count, size, offset = END.unpack_from(tail, at)[4:7]
    if at >= LOCATOR64.size and tail.startswith(b"PK\6\7", at - LOCATOR64.size):
        at = tail.rindex(b"PK\6\6", 0, at)
        count, size, offset = END64.unpack_from(tail, at)[7:]
    if count > limits.ZIP_ENTRIES:
        raise limits.exceeded(f"The number of ZIP entries ({count})", limits.ZIP_ENTRIES)
    if (start := base + at - size) < 0:
        raise ValueError
    return start, size, start - offset


def _parse_records(data: bytes, shift: int) -> list[Entry]:
    entries: list[Entry] = []
    at = 0
    while at < len(data):
        entry = Entry()
        record = CENTRAL.unpack_from(data, at)
        signature, entry.made_by, _, entry.flags, entry.method, entry.stamp = record[:6]
        entry.crc, entry.packed, entry.size, name_size, extra_size, comment_size = record[6:12]
        entry.attributes, entry.offset = record[14:]
        if signature != b"PK\1\2":
            raise ValueError
        at += CENTRAL.size + name_size
        entry.raw_name = data[at - name_size : at]
        entry.name = _decode_name(entry.raw_name)
        if OVERFLOW in (entry.size, entry.packed, entry.offset):
            _widen(entry, data[at : at + extra_size])
        entry.offset += shift
        at += extra_size + comment_size
        entries.append(entry)
        if len(entries) > limits.ZIP_ENTRIES:
            raise limits.exceeded("The number of ZIP entries", limits.ZIP_ENTRIES)
    return entries


def _decode_name(raw: bytes) -> str:
    try:
        name = raw.decode()
    except UnicodeDecodeError:
        name = raw.decode("cp437")
    name = name.replace("\\", "/")
    if ".." in name and ".." in name.split("/"):
        raise corrupt(f"The ZIP entry {name} points outside the package.")
    return name


def _widen(entry: Entry, extra: bytes) -> None:
    at = 0
    while (header := unpack_from("<HH", extra, at))[0] != 1:
        at += 4 + header[1]
    at += 4
    for field in ("size", "packed", "offset"):
        if getattr(entry, field) == OVERFLOW:
            setattr(entry, field, unpack_from("<Q", extra, at)[0])
            at += 8


def _packed_data(source: Source, entry: Entry) -> bytes:
    if entry.flags & 1:
        raise OfficeError("encrypted_file", "The file is a ZIP archive with a password.")
    if entry.method not in (STORED, DEFLATED):
        raise corrupt(f"{entry.name} uses compression method {entry.method}, which Office lacks.")
    header = LOCAL.unpack(source.read(entry.offset, LOCAL.size))
    if header[0] != b"PK\3\4":
        raise corrupt(f"The ZIP entry {entry.name} is damaged.")
    return source.read(entry.offset + LOCAL.size + header[-2] + header[-1], entry.packed)


def inflate_pieces(source: Source, entry: Entry, piece_size: int = _PIECE) -> Iterator[bytes]:
    """The entry's bytes, never more than its record declares, checked at the end."""
    packed, size, crc = _packed_data(source, entry), 0, 0
    inflater = zlib.decompressobj(-15)
    try:
        while size <= entry.size:
            if entry.method == STORED:
                piece, packed = packed, b""
            else:
                piece = inflater.decompress(packed, min(piece_size, entry.size + 1 - size))
                packed = inflater.unconsumed_tail
            if not piece:
                break
            size, crc = size + len(piece), zlib.crc32(piece, crc)
            yield piece
    except zlib.error:
        size = -1
    if size != entry.size or crc != entry.crc:
        raise corrupt(f"The ZIP entry {entry.name} is damaged: its size or checksum is wrong.")


def inflate(source: Source, entry: Entry) -> bytes:
    return b"".join(inflate_pieces(source, entry, entry.size + 1))
