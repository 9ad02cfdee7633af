"""Say what a file really is, when it is no Office Open XML package."""

from __future__ import annotations

from officecli.base.errors import OfficeError
from officecli.opc.source import Source

OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_LEGACY_STREAMS = {
    "WordDocument": ("Word", "doc"),
    "PowerPoint Document": ("PowerPoint", "ppt"),
    "Workbook": ("Excel", "xls"),
    "Book": ("Excel", "xls"),
}
_SIGNATURES = {
    b"%pdf": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\x89png": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"gif8": "a GIF picture",
    b"\x1f\x8b": "a gzip archive",
    b"<!doctype html": "an HTML page",
    b"<html": "an HTML page",
    b"<?xml": "a plain XML file",
    b"mime-version": "a web archive (MHTML)",
}


def require_zip(source: Source) -> None:
    head = source.read(0, 512)
    if head.startswith(b"PK"):
        return
    if not head:
        hint = "Make a blank document with: create FILE --force."
        raise OfficeError("corrupt_file", "The file is empty (0 bytes).", hint)
    if head.startswith(OLE_SIGNATURE):
        raise _describe_compound_file(source.read(0, source.size))
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    what = next((name for sign, name in _SIGNATURES.items() if start.startswith(sign)), None)
    if what is None and (b"\0" not in head or head[:2] in (b"\xff\xfe", b"\xfe\xff")):
        raise OfficeError(
            "corrupt_file",
            "The file is plain text (such as CSV), not an Office document.",
            "To bring CSV into a workbook, use create and then import.",
        )
    raise OfficeError(
        "corrupt_file", f"The file is {what or 'binary data'}, not an Office document."
    )


def _describe_compound_file(data: bytes) -> OfficeError:
    streams = _top_level_streams(data)
    if "EncryptedPackage" in streams:
        return OfficeError(
            "encrypted_file",
            "The file is an Office document encrypted with a password.",
            "Pass --password, or set OFFICECLI_PASSWORD.",
        )
    for stream, (program, extension) in _LEGACY_STREAMS.items():
        if stream in streams:
            return OfficeError(
                "legacy_format",
                f"The file is in the legacy {program} 97-2003 format (.{extension}).",
                f"Save it as .{extension}x in {program} or LibreOffice first.",
            )
    return OfficeError(
        "legacy_format", "The file is a legacy OLE compound file, not an Office Open XML document."
    )


def _top_level_streams(data: bytes) -> list[str]:
    from io import BytesIO

    import olefile

    try:
        with olefile.OleFileIO(BytesIO(data)) as compound:
            return [path[0] for path in compound.listdir() if len(path) == 1]
    except Exception:  # olefile raises many types on damaged input
        return []


def describe_other_zip(names: list[str]) -> OfficeError:
    if "content.xml" in names and "mimetype" in names:
        hint = "Save it as .docx, .xlsx or .pptx first."
        return OfficeError("unsupported_type", "The file is an OpenDocument file.", hint)
    if any(name.startswith("Index/") for name in names):
        hint = "Export it as .docx, .xlsx or .pptx first."
        return OfficeError("unsupported_type", "The file is an Apple iWork document.", hint)
    return OfficeError("corrupt_file", "The file is a ZIP archive with no Office document in it.")
