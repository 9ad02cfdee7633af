"""Text files in the encodings that people have."""

from __future__ import annotations

import codecs
from contextlib import suppress

from officecli.base.errors import OfficeError, invalid

_MARKS = {
    **{codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF8: "utf-8-sig"},
    **{codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"},
}
_SAMPLE = 1 << 20
_LIKELY = ["gb18030", "cp932", "cp1252", "cp1251", "big5", "cp949", "utf_16_le", "utf_16_be"]


def encoding_of(path: str, override: str | None) -> str:
    if override:
        return checked(override)
    with open(path, "rb") as file:
        sample = file.read(_SAMPLE)
    if marked := next((name for mark, name in _MARKS.items() if sample.startswith(mark)), None):
        return marked
    if b"\0" not in sample:
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf-8")().decode(sample, len(sample) < _SAMPLE)
            return "utf-8"
        if len(sample) == _SAMPLE:  # do not end in the middle of a character
            sample = sample.rpartition(b"\n")[0] or sample
    from charset_normalizer import from_bytes

    if not sample.startswith((b"PK\3\4", b"%PDF")) and (
        best := from_bytes(sample, cp_isolation=_LIKELY).best()
    ):
        return best.encoding
    hint = "For an Office file use convert_file or officecli; else name its encoding."
    raise OfficeError("unsupported_type", f"{path} is not text.", hint)


def checked(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise invalid(
            f"There is no encoding {name}.", "Try utf-8, utf-16, gbk or shift_jis."
        ) from None
    return name


def encode(text: str, name: str) -> bytes:
    try:
        return text.encode(checked(name))
    except UnicodeEncodeError as fault:
        raise invalid(f"{name} cannot hold {text[fault.start]!r}.", "Use utf-8.") from None


def encode_like(text: str, name: str, old: bytes) -> bytes:
    """In the byte order of `old`, where the encoding's name leaves that open."""
    family = codecs.lookup(name).name
    if family in ("utf-16", "utf-32") and old.startswith(mark := "\ufeff".encode(f"{family}-be")):
        return mark + encode(text, f"{family}-be")
    return encode(text, name)


def decode(data: bytes, name: str) -> str:
    """Strictly, since the text is going to be written back."""
    try:
        return data.decode(name)
    except UnicodeDecodeError as fault:
        raise invalid(f"Byte {fault.start} is not {name}.", "Name the file's encoding.") from None
