"""Fonts in a PDF: subsets of installed ones, and built-in ones with a table's widths."""

from __future__ import annotations

import re
import unicodedata
from binascii import crc32

from officecli.render.display import Text
from officecli.render.pdf_file import PdfFile, numbers, utf16
from officecli.text.faces import Face, FileFace, TableFace, table_face
from officecli.text.substitutes import MONO, SANS, SERIF

_BUILT_IN = {
    SANS: ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    SERIF: ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    MONO: ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
}
_LOOKALIKES = dict.fromkeys("●▪■◆❖⬥○□❑◻", "•") | dict.fromkeys("➢►→➔", ">")
_LOOKALIKES |= {"−": "-", "‐": "-", "‑": "-", "ł": "l", "Ł": "L", "đ": "d", "ı": "i", "✓": "v"}


class PdfFont:
    squeeze = 1.0
    """Scales the glyphs across, but not their advances."""

    def __init__(self, face: Face, name: str) -> None:
        self.face, self.name = face, name
        self.missing: set[str] = set()

    def code(self, glyph: int, text: str) -> tuple[str, float]:
        """In hex, and how far it moves the pen."""
        raise NotImplementedError

    def write(self, file: PdfFile) -> str:
        raise NotImplementedError

    def show(self, run: Text) -> str:
        """The operators that draw a run, in a text space of one unit to the em."""
        style, text = run.style, run.text
        glyphs = self.face.shape(text, run.rtl, style.kerning)
        starts = sorted({glyph.cluster for glyph in glyphs})
        ends = dict(zip(starts, [*starts[1:], len(text)], strict=False))
        spacing, widen = style.spacing / style.em, run.widen / style.em
        out, ahead, rise = ["["], 0.0, 0.0
        for glyph, advance, cluster, dx, dy in glyphs:
            shown = text[cluster : ends.pop(cluster, cluster)]
            if not glyph:
                self.missing.update(shown)
            code, moved = self.code(glyph, shown[::-1] if run.rtl else shown)
            if dy != rise:
                out.append(f"]TJ {numbers(rise := dy)} Ts[")
            if abs(ahead + dx) > 0.0005:
                out.append(f"{-1000 * (ahead + dx) / self.squeeze:.1f}")
                ahead = -dx
            out.append(code)
            ahead += advance - moved + spacing * bool(advance) + widen * (shown == " ")
        return "".join(out).replace("><", "") + "]TJ" + " 0 Ts" * bool(rise)


class SubsetFont(PdfFont):
    face: FileFace

    def __init__(self, face: FileFace, name: str) -> None:
        super().__init__(face, name)
        self._used: dict[int, tuple[str, float]] = {}
        self._texts: dict[int, str] = {}

    def code(self, glyph: int, text: str) -> tuple[str, float]:
        if glyph not in self._used:
            self._used[glyph] = f"<{glyph:04x}>", self.face.width_of(glyph)
        if glyph and text and (glyph not in self._texts or text == " "):
            self._texts[glyph] = text
        return self._used[glyph]

    def write(self, file: PdfFile) -> str:
        import uharfbuzz as hb

        face, wanted = self.face, hb.SubsetInput()
        wanted.glyph_set.update(set(self._used))
        flags = hb.SubsetFlags
        wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.NOTDEF_OUTLINE
        wanted.flags |= flags.NO_LAYOUT_CLOSURE | flags.CFF_IDENTITY_CHARSET
        for table in (b"GSUB", b"GPOS", b"GDEF", b"MATH", b"COLR", b"CPAL"):
            wanted.drop_table_tag_set.add(int.from_bytes(table))
        try:
            subset = hb.subset(face.source, wanted)
        except RuntimeError:  # too irregular to cut down
            subset = face.source
        if compact := "CFF " in subset.table_tags:
            stream = file.add("/Subtype/CIDFontType0C", subset.reference_table("CFF ").data)
        else:
            stream = file.add(f"/Length1 {len(subset.blob.data)}", subset.blob.data)
        digest = crc32(repr(sorted(self._used)).encode())
        tag = "".join(chr(65 + digest // 26**n % 26) for n in range(6))
        name = f"/{tag}+" + re.sub("[^A-Za-z0-9-]", "", face.source.get_name(6, "en") or "Font")
        up, down = round(1000 * face.ascent), -round(1000 * face.descent)
        descriptor = file.add(
            f"/Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-1000 {down} 2000 {up}]"
            f"/ItalicAngle 0/Ascent {up}/Descent {down}/CapHeight 700/StemV 80"
            f"/FontFile{3 if compact else 2} {stream}"
        )
        widths = "".join(f"{g}[{numbers(1000 * w)}]" for g, (_, w) in sorted(self._used.items()))
        kind = "CIDFontType0" if compact else "CIDFontType2/CIDToGIDMap/Identity"
        glyphs = file.add(
            f"/Type/Font/Subtype/{kind}/BaseFont{name}/FontDescriptor {descriptor}/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        )
        return file.add(
            f"/Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H"
            f"/DescendantFonts[{glyphs}]/ToUnicode {file.add('', self._to_unicode())}"
        )

    def _to_unicode(self) -> bytes:
        rows = [f"<{glyph:04x}> <{utf16(text[:64])}>" for glyph, text in self._texts.items()]
        blocks = (rows[at : at + 100] for at in range(0, len(rows), 100))
        return (
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
            "1 begincodespacerange <0000> <ffff> endcodespacerange\n"
            + "".join(f"{len(b)} beginbfchar\n{' '.join(b)}\nendbfchar\n" for b in blocks)
            + "endcmap CMapName currentdict /CMap defineresource pop end end"
        ).encode()


class BuiltInFont(PdfFont):
    def __init__(self, face: TableFace, name: str) -> None:
        super().__init__(face, name)
        family = {"Carlito": SANS, "Caladea": SERIF}.get(face.name, face.name)
        self._base = _BUILT_IN[family][face.bold + 2 * face.italic]
        self._drawn = table_face(family, face.bold, face.italic)
        own, drawn = (sum(f.advances[c] for c in "etaoinshrdlu") for f in (face, self._drawn))
        self.squeeze = min(1.0, own / drawn)

    def code(self, glyph: int, text: str) -> tuple[str, float]:
        char = text[:1]
        forms = (char, _LOOKALIKES.get(char, ""), unicodedata.normalize("NFKD", char)[:1])
        if byte := next(filter(None, (form.encode("cp1252", "ignore") for form in forms)), b""):
            self.missing.discard(char)
        else:
            self.missing.add(char)
        byte = byte or b"?"
        return f"<{byte.hex()}>", self._drawn.advances[byte.decode("cp1252")] * self.squeeze

    def write(self, file: PdfFile) -> str:
        characters = bytes(range(32, 256)).decode("cp1252", "replace")
        widths = numbers(*(1000 * self._drawn.advances[char] for char in characters))
        return file.add(
            f"/Type/Font/Subtype/Type1/BaseFont/{self._base}/Encoding/WinAnsiEncoding"
            f"/FirstChar 32/LastChar 255/Widths[{widths}]"
        )


def pdf_font(face: Face, name: str) -> PdfFont:
    if isinstance(face, TableFace):
        return BuiltInFont(face, name)
    assert isinstance(face, FileFace)
    return SubsetFont(face, name)
