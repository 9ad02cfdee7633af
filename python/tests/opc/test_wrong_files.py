"""A file that is not a sound package is named for what it is."""

import struct

import pytest

from support import BODY, edit_part


def compound_file(stream):
    """The smallest OLE file with one empty stream."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE

    def entry(name, kind, child):
        encoded = (name + "\0").encode("utf-16-le")
        fields = struct.pack("<64sHBBIII", encoded, len(encoded), kind, 1, free, free, child)
        return fields + bytes(36) + struct.pack("<IQ", end, 0)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0)
    table = struct.pack("<II", 0xFFFFFFFD, end)
    directory = entry("Root Entry", 5, 1) + entry(stream, 2, free)
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "corrupt_file", "empty"),
        (b"a,b\n1,2\n", "corrupt_file", "plain text"),
        (b"%PDF-1.7", "corrupt_file", "PDF"),
        (b"{\\rtf1 hello}", "corrupt_file", "RTF"),
        (compound_file("WordDocument"), "legacy_format", "Word 97-2003"),
        (compound_file("Workbook"), "legacy_format", "Excel 97-2003"),
        (compound_file("PowerPoint Document"), "legacy_format", "PowerPoint 97-2003"),
        (compound_file("EncryptedPackage"), "encrypted_file", "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_for_what_it_is(cli, data, code, words):
    (cli.folder / "a.docx").write_bytes(data)
    error = cli.refuses("set", "a.docx", "/body/p[1]", text="x")
    assert error["code"] == code and words in error["error"]


def test_truncated_damaged_misnamed_and_binary_packages(cli, letter):
    whole = letter.read_bytes()
    (cli.folder / "cut.docx").write_bytes(whole[:900])
    assert "truncated" in cli.refuses("get", "cut.docx")["error"]
    at = whole.index(BODY.encode()) + 200
    (cli.folder / "hurt.docx").write_bytes(whole[:at] + bytes(20) + whole[at + 20 :])
    assert "damaged" in cli.refuses("get", "hurt.docx")["error"]
    (cli.folder / "letter.xlsx").write_bytes(whole)
    assert "really a Word document" in cli.refuses("get", "letter.xlsx")["error"]
    book = cli.create("book.xlsx")
    old = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    binary = b"application/vnd.ms-excel.sheet.binary.macroEnabled.main"
    edit_part(book, "[Content_Types].xml", old, binary)
    assert ".xlsb" in cli.refuses("get", book)["error"]
