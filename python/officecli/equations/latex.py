"""LaTeX to Office maths. A mistake is reported with its position."""

from __future__ import annotations

import re
import unicodedata

from officecli.base.errors import OfficeError, invalid, nearest
from officecli.core.colors import parse_color
from officecli.equations import symbols as names
from officecli.equations.atoms import Atom, RunFormat, Writer, fenced, matrix, node
from officecli.opc.xml import Xml, build

_TOKEN = re.compile(r"\\(?:[A-Za-z]+|.)|\d+(?:\.\d+)?|\s+|.", re.S)
_WRAPPED = re.compile(r"\s*(?:\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\))\s*", re.S)
_ENDS = ("", "}", "&", "\\\\", "\\end", "\\right", "\\middle")
_DEEPEST = 40
_CHARACTERS = names.ORDINARY | names.FENCES | names.ASCII | names.ESCAPED | names.SPACES
_CHARACTERS |= names.BINARY | names.RELATIONS
_RELATIONS, _BINARY = {*names.RELATIONS.values(), *"=<>"}, {*names.BINARY.values(), *"+-*/"}
_CLOSES = {")": "([", "]": "([", "}": "{", "⟩": "⟨", "⌋": "⌊", "⌉": "⌈", "|": "|", "‖": "‖"}
_IGNORED = re.compile(
    r"(display|text|script|scriptscript)style|[bB]igg?[lrm]?|nonumber|notag|hline"
)
_SWITCHES = {"rm": "mathrm", "bf": "mathbf", "it": "mathit", "cal": "mathcal"}
_WRAPPERS: dict[str, tuple[str, dict[str, object]]] = {
    **{name: ("acc", {"chr": char}) for name, char in names.ACCENTS.items()},
    "overline": ("bar", {"pos": "top"}),
    "underline": ("bar", {"pos": "bot"}),
    "overbrace": ("groupChr", {"chr": "⏞", "pos": "top", "vertJc": "bot"}),
    "underbrace": ("groupChr", {"chr": "⏟", "pos": "bot", "vertJc": "top"}),
    "boxed": ("borderBox", {}),
    "phantom": ("phant", {"show": 0}),
    "cancel": (
        "borderBox",
        dict.fromkeys(("hideTop", "hideBot", "hideLeft", "hideRight", "strikeBLTR"), 1),
    ),
}
_ALIGNED = ("aligned", "align", "split", "alignat", "alignedat", "eqnarray")
_STACKED = ("gathered", "gather", "equation", "multline")
_ENVIRONMENTS = (*names.MATRICES, "matrix", "smallmatrix", "dcases", "array", *_ALIGNED, *_STACKED)
_COMMANDS = "frac sqrt binom left right begin overset underset operatorname textcolor substack"


def to_math(formula: str, run_format: RunFormat) -> Xml:
    """An `m:oMath`."""
    wrapped = _WRAPPED.fullmatch(formula)
    start, end = wrapped.span(wrapped.lastindex or 0) if wrapped else (0, len(formula))
    if not formula[start:end].strip():
        raise invalid("The formula is empty.", r"Write LaTeX, such as \frac{a}{b}.")
    return build(f"<m:oMath>{_Parser(formula[:end], start, run_format).whole()}</m:oMath>")


class _Parser:
    def __init__(self, text: str, start: int, run_format: RunFormat) -> None:
        self._text, self._at, self._writer = text, start, Writer(run_format)
        self._font, self._depth = "", 0
        self._color: str | None = None

    # Tokens

    def _peek(self) -> str:
        match = _TOKEN.match(self._text, self._at)
        return match[0] if match else ""

    def _skip_space(self) -> bool:
        if found := self._peek().isspace():
            self._at += len(self._peek())
        return found

    def _take(self) -> str:
        self._skip_space()
        token = self._peek()
        self._at += len(token)
        return token

    def _accept(self, token: str) -> bool:
        before = self._at
        if self._take() != token:
            self._at = before
        return self._at != before

    def _fault(self, message: str, at: int, hint: str | None = None) -> OfficeError:
        excerpt = f"{self._text[max(0, at - 20) : at]}▶{self._text[at : at + 20]}"
        return invalid(f"{message} at character {at + 1}: {excerpt}", hint)

    def _close(self, token: str, opened: int, what: str) -> None:
        if not self._accept(token):
            raise self._fault(f"No {token} closes the {what}", opened)

    def _raw(self) -> str:
        """An argument that is no maths: a name, or text."""
        self._skip_space()
        start, depth = self._at, 1
        if (token := self._take()) != "{":
            if token in _ENDS:
                raise self._fault("An argument is missing", start)
            return token
        while depth:
            if not (token := self._take()):
                raise self._fault("No } closes the {", start)
            depth += (token == "{") - (token == "}")
        return self._text[start + 1 : self._at - 1]

    # Structure

    def whole(self) -> str:
        rows = self._rows()
        if token := self._peek():
            raise self._fault(f"Nothing opens the {token}", self._at)
        return self._lines(rows)

    def _lines(self, rows: list[list[str]]) -> str:
        if any(row[1:] for row in rows):
            return matrix(rows, ["right", "left"])
        lines = "".join(f"<m:e>{row[0]}</m:e>" for row in rows)
        return f"<m:eqArr>{lines}</m:eqArr>" if rows[1:] else rows[0][0]

    def _rows(self) -> list[list[str]]:
        rows = [[self._sequence()]]
        while self._peek() in ("&", "\\\\"):
            if self._take() != "&":
                rows.append([])
                gap = re.match(r"\[-?[\d.]+[a-z]{2}\]", self._text[self._at : self._at + 20])
                self._at += len(gap[0]) if gap else 0
            rows[-1].append(self._sequence())
        return rows[:-1] if rows[1:] and rows[-1] == [""] else rows

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self._fault(f"The formula nests more than {_DEEPEST} deep", self._at)

    def _sequence(self, until: str = "") -> str:
        self._descend()
        atoms: list[Atom] = []
        state = self._font, self._color
        while True:
            if self._skip_space() and atoms:
                atoms[-1].spaced = True
            if (token := self._peek()) in (*_ENDS, until):
                break
            if token in ("\\over", "\\choose"):
                self._take()
                top, bottom = self._writer.markup(atoms), self._sequence(until)
                atoms = [_built(_fraction(top, bottom, token == "\\choose"))]
            elif token in ("^", "_", "'", "\\limits", "\\nolimits"):
                atoms = atoms or [Atom("ordinary", "\u200b")]
                self._script(atoms[-1])
            elif atom := self._atom():
                self._push(atoms, atom)
        self._font, self._color = state
        self._depth -= 1
        return self._writer.markup(atoms)

    def _push(self, atoms: list[Atom], atom: Atom) -> None:
        """A closing bracket gathers all since its opening one, so that scripts go on the whole."""
        openings = _CLOSES.get(atom.text, "") if not atom.font.startswith("text") else ""
        for at in reversed(range(len(atoms))) if openings else ():
            if atoms[at].kind == "open" and atoms[at].text in openings:
                inner = self._writer.markup(atoms[at + 1 :])
                atoms[at:] = [Atom("fenced", markup=fenced(atoms[at].text, atom.text, inner))]
                return
        atoms.append(atom)

    def _script(self, base: Atom) -> None:
        start, token, base.spaced = self._at, self._take(), False
        if token.startswith("\\"):
            base.stacked = token == "\\limits"
        elif token == "'":
            base.above = (base.above or "") + self._writer.run("′")
        elif token == "_" and base.below is None:
            base.below = self._argument()
        elif token == "^" and (base.above is None or self._text[start - 1] == "'"):
            base.above = (base.above or "") + self._argument()
        else:
            raise self._fault(f"A second {token} needs braces", start)

    def _argument(self) -> str:
        self._skip_space()
        if (token := self._peek()) in (*_ENDS, "^", "_"):
            raise self._fault("An argument is missing", self._at)
        if token[0].isdigit():  # \frac12 and x^23 take one digit
            self._at += 1
            return self._writer.run(token[0], self._font, self._color)
        self._descend()
        atom = self._atom()
        self._depth -= 1
        return self._writer.markup([atom]) if atom else self._argument()

    def _styled(self, font: str | None = None, color: str | None = None) -> Atom:
        state = self._font, self._color
        self._font, self._color = font or self._font, color or self._color
        atom = _built(self._argument())
        self._font, self._color = state
        return atom

    def _characters(self, text: str, font: str = "", kind: str = "ordinary") -> Atom:
        if kind == "ordinary" and not font.startswith("text"):
            kinds = (("relation", _RELATIONS), ("binary", _BINARY), ("open", set("([{⟨⌊⌈|‖")))
            kind = next((name for name, members in kinds if text in members), kind)
        atom = Atom(kind, text)
        atom.font, atom.color = font or self._font, self._color
        return atom

    def _atom(self) -> Atom | None:
        start, token = self._at, self._take()
        if token == "{":
            inner = self._sequence()
            self._close("}", start, "{")
            return _built(inner) if inner else Atom("ordinary", "\u200b")
        if token in names.BIG_OPERATORS.values():
            return self._operator(token)
        if token[0] != "\\":
            return self._characters("\u00a0" if token == "~" else token)
        name = token[1:]
        if name in _CHARACTERS:
            if name.isalpha():  # the space only ends the name
                self._skip_space()
            upright = name in names.GREEK_CAPITALS and not self._font
            return self._characters(_CHARACTERS[name], ":p" * upright)
        return self._command(name, start)

    def _operator(self, char: str) -> Atom:
        atom = Atom("operator", char)
        atom.stacked = char not in names.INTEGRALS.values()
        return atom

    def _command(self, name: str, start: int) -> Atom | None:
        if name in names.BIG_OPERATORS:
            return self._operator(names.BIG_OPERATORS[name])
        if name in names.FUNCTIONS or name in ("operatorname", "mathop"):
            stacked = name in names.LIMITS or (name == "operatorname" and self._accept("*"))
            text = name if name in names.FUNCTIONS else re.sub(r"\\\w+|\\.|[{}]", "", self._raw())
            atom = self._characters(text, ":p", "function")
            atom.stacked = stacked
            return atom
        if name in _WRAPPERS:
            atom = _built(node(*_WRAPPERS[name], e=self._argument()))
            atom.stacked = name.endswith("brace")
            return atom
        if name in names.FONTS:
            return self._styled(names.FONTS[name])
        if name in names.TEXT_FONTS:
            text = re.sub(r"\\([%$&#_{} ])", r"\1", self._raw())
            return self._characters(text, names.TEXT_FONTS[name])
        if name in _SWITCHES:
            self._font = names.FONTS[_SWITCHES[name]]
        elif name == "label":
            self._raw()
        elif not _IGNORED.fullmatch(name):
            return self._structure(name, start)
        return None

    def _structure(self, name: str, start: int) -> Atom | None:
        run = self._writer.run
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom" | "tbinom":
                return _built(_fraction(self._argument(), self._argument(), "binom" in name))
            case "sqrt":
                degree = ""
                if self._accept("["):
                    degree = self._sequence("]")
                    self._close("]", start, "root's [")
                hidden: dict[str, object] = {} if degree else {"degHide": 1}
                return _built(node("rad", hidden, deg=degree, e=self._argument()))
            case "overset" | "stackrel" | "underset":
                limit, kind = self._argument(), "limLow" if name == "underset" else "limUpp"
                return _built(node(kind, e=self._argument(), lim=limit))
            case "xrightarrow" | "xleftarrow":
                arrow = run(names.RELATIONS[name[1:]])
                return Atom("relation", markup=node("limUpp", e=arrow, lim=self._argument()))
            case "left":
                opening, parts = self._fence(), [self._sequence()]
                while self._accept("\\middle") and self._fence():
                    parts.append(self._sequence())
                self._close("\\right", start, "\\left")
                return Atom("fenced", markup=fenced(opening, self._fence(), *parts))
            case "begin":
                return _built(self._environment(start))
            case "substack":
                self._close("{", start, "\\substack")
                rows = self._rows()
                self._close("}", start, "\\substack")
                return _built(self._lines(rows))
            case "color" | "textcolor":
                color = parse_color(self._raw()).rgb
                if name == "textcolor" or self._peek() == "{":
                    return self._styled(color=color)
                self._color = color
                return None
            case "not":
                self._skip_space()
                if not (atom := self._atom() if self._peek() else None) or not atom.text:
                    raise self._fault("\\not needs a symbol after it", start)
                atom.text = unicodedata.normalize("NFC", f"{atom.text}\u0338")
                return atom
            case "mod" | "bmod":
                return self._characters(" mod ", "text:", "binary")
            case "pmod":
                return _built(
                    run("\u2003") + fenced("(", ")", run("mod ", "text:") + self._argument())
                )
            case "tag":
                return self._characters(f"\u2003\u2003({self._raw()})", "text:", "relation")
            case "hspace":
                return self._characters(names.SPACES["quad"] * bool(self._raw()))
        known = [*_CHARACTERS, *names.BIG_OPERATORS, *names.FUNCTIONS, *_WRAPPERS, *names.FONTS]
        hint = nearest(f"\\{name}", [f"\\{each}" for each in known + _COMMANDS.split()], 0)
        raise self._fault(f"The command \\{name} is not known", start, hint)

    def _fence(self) -> str:
        start, token = self._at, self._take()
        char = _CHARACTERS.get(token[1:], "?") if token.startswith("\\") else token
        if not char or char not in ".()[]{}|‖⟨⟩⌊⌋⌈⌉<>/\\↑↓":
            raise self._fault("A bracket, or a full stop for none, is missing", start)
        return {".": "", "<": "⟨", ">": "⟩"}.get(char, char)

    def _environment(self, start: int) -> str:
        whole = self._raw()
        if (name := whole.removesuffix("*")) not in _ENVIRONMENTS:
            hint = nearest(name, _ENVIRONMENTS)
            raise self._fault(f"The environment {whole} is not known", start, hint)
        columns = self._raw() if name in ("array", "alignat", "alignedat") else ""
        rows = self._rows()
        if not self._accept("\\end") or self._raw() != whole:
            raise self._fault(f"No \\end{{{whole}}} closes the \\begin", start)
        if name in (*_ALIGNED, *_STACKED):
            return self._lines(rows)
        sides = {"l": "left", "c": "center", "r": "right"}
        alignment = [sides[c] for c in columns if c in sides]
        grid = matrix(rows, alignment or ["left" if "cases" in name else "center"])
        fences = names.MATRICES.get(name.replace("dcases", "cases"))
        return fenced(*fences, grid) if fences else grid


def _built(markup: str) -> Atom:
    return Atom("ordinary", markup=markup)


def _fraction(top: str, bottom: str, binomial: bool) -> str:
    stack = node("f", {"type": "noBar"} if binomial else None, num=top, den=bottom)
    return fenced("(", ")", stack) if binomial else stack
