"""The pieces of a formula, and their Office markup.

Office spaces a formula by itself, and would draw a typed space on top of that. So the author's
spaces are kept as white space between the XML elements, which Office ignores and `get` reads back.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from contextlib import suppress

from officecli.opc.xml import escape

RunFormat = Callable[[str | None, bool, bool], str]
"""From a colour, italic and bold, the host format's run properties."""


_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "BLACK-LETTER"}


def _lettered(char: str, script: str) -> str:
    letter = unicodedata.name(char, "").replace("LATIN ", "").replace("LETTER ", "")
    for family in (f"MATHEMATICAL {script}", _ALPHABETS[script]):
        with suppress(KeyError):
            return unicodedata.lookup(f"{family} {letter}")
    return char


class Atom:
    """Characters in one font, or a structure's finished `markup`."""

    def __init__(self, kind: str, text: str = "", markup: str = "") -> None:
        self.kind = kind
        """`ordinary`, `binary`, `relation`, `open`, `fenced`, `operator` or `function`."""
        self.text, self.markup = text, markup
        self.font = ""
        self.color: str | None = None
        self.below: str | None = None
        self.above: str | None = None
        self.stacked = False
        """Its scripts go under and over it."""
        self.spaced = False


def node(name: str, settings: dict[str, object] | None = None, **arguments: str) -> str:
    """`node("f", num=…, den=…)` is an `m:f`."""
    values = "".join(f'<m:{k} m:val="{escape(str(v))}"/>' for k, v in (settings or {}).items())
    inner = "".join(f"<m:{key}>{markup}</m:{key}>" for key, markup in arguments.items())
    return f"<m:{name}>{f'<m:{name}Pr>{values}</m:{name}Pr>' if values else ''}{inner}</m:{name}>"


def fenced(opening: str, closing: str, *parts: str) -> str:
    ends = f'<m:begChr m:val="{escape(opening)}"/><m:endChr m:val="{escape(closing)}"/>'
    return f"<m:d><m:dPr>{ends}</m:dPr>{''.join(f'<m:e>{part}</m:e>' for part in parts)}</m:d>"


def matrix(rows: list[list[str]], alignment: list[str]) -> str:
    """`alignment` repeats across the columns."""
    width = max(map(len, rows))
    columns = "".join(
        node("mc", {"count": 1, "mcJc": alignment[n % len(alignment)]}) for n in range(width)
    )
    lines = ("".join(f"<m:e>{cell}</m:e>" for cell in (row + [""] * width)[:width]) for row in rows)
    settings = f'<m:mPr><m:plcHide m:val="1"/><m:mcs>{columns}</m:mcs></m:mPr>'
    return f"<m:m>{settings}{''.join(f'<m:mr>{line}</m:mr>' for line in lines)}</m:m>"


class Writer:
    def __init__(self, run_format: RunFormat) -> None:
        self._run_format = run_format

    def run(self, text: str, font: str = "", color: str | None = None) -> str:
        script, _, style = font.partition(":")
        if script in _ALPHABETS:  # the characters themselves, which every program draws
            text, settings = "".join(_lettered(char, script) for char in text), ""
        elif script == "text":
            settings = "<m:nor/>"
        else:
            settings = f'<m:scr m:val="{script}"/>' * bool(script)
            settings += f'<m:sty m:val="{style}"/>' * bool(style)
        own = self._run_format(color, "i" in style or not font, "b" in style)
        kept = ' xml:space="preserve"' * (text != text.strip())
        settings = settings and f"<m:rPr>{settings}</m:rPr>"
        return f"<m:r>{settings}{own}<m:t{kept}>{escape(text)}</m:t></m:r>"

    def markup(self, atoms: list[Atom]) -> str:
        pieces, at = [], 0
        if atoms[1:] and atoms[0].kind == "relation":  # spaced, and parsed, as between two sides
            pieces.append(self.run("\u200b", "text:"))
        while at < len(atoms):
            atom, end = atoms[at], at + 1
            if atom.kind in ("operator", "function"):
                end = _operand_end(atoms, at)
                piece = self._applied(atom, self.markup(atoms[at + 1 : end]))
            elif _is_bare(atom):
                while end < len(atoms) and _continues(atoms[end - 1], atoms[end]):
                    end += 1
                piece = self.run("".join(a.text for a in atoms[at:end]), atom.font, atom.color)
            else:
                piece = self._scripted(atom)
            pieces.append(piece + " " * (atoms[end - 1].spaced and end < len(atoms)))
            at = end
        return "".join(pieces)

    def _scripted(self, atom: Atom) -> str:
        base = atom.markup or self.run(atom.text, atom.font, atom.color)
        below, above = atom.below, atom.above
        if atom.stacked:
            base = base if below is None else node("limLow", e=base, lim=below)
            return base if above is None else node("limUpp", e=base, lim=above)
        if below is not None and above is not None:
            return node("sSubSup", e=base, sub=below, sup=above)
        if below is not None:
            return node("sSub", e=base, sub=below)
        return base if above is None else node("sSup", e=base, sup=above)

    def _applied(self, atom: Atom, operand: str) -> str:
        if atom.kind == "function":
            name = self._scripted(atom)
            return node("func", fName=name, e=operand) if operand else name
        settings: dict[str, object] = {"chr": atom.text}
        settings["limLoc"] = "undOvr" if atom.stacked else "subSup"
        settings |= {"subHide": 1} if atom.below is None else {}
        settings |= {"supHide": 1} if atom.above is None else {}
        operand = operand or self.run("\u200b")  # an empty place is drawn as a dotted box
        return node("nary", settings, sub=atom.below or "", sup=atom.above or "", e=operand)


def _is_bare(atom: Atom) -> bool:
    plain = atom.below is None and atom.above is None and not atom.markup
    return plain and atom.kind not in ("operator", "function")


def _continues(one: Atom, two: Atom) -> bool:
    return _is_bare(two) and not one.spaced and (one.font, one.color) == (two.font, two.color)


def _operand_end(atoms: list[Atom], at: int) -> int:
    """A sum runs to the end of its term; a sine takes its brackets, or the letters after it."""
    is_short = atoms[at].kind == "function" and not atoms[at].stacked
    for end in range(at + 1, len(atoms)):
        atom, first = atoms[end], end == at + 1
        if atom.kind == "relation" or atom.text in (",", ";", "\u2003", "\u2003\u2003"):
            return end
        if not first and (
            atom.text in ("+", "-", "±", "∓") or (is_short and atom.kind != "ordinary")
        ):
            return end
        if is_short and atom.kind == "fenced":
            return end + 1
    return len(atoms)
