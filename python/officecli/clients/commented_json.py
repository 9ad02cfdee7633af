"""Change one member of a JSON file that may hold comments, and leave every other byte alone.

Libraries that keep comments print the whole file again, and are slow on a config of megabytes.
"""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/|[{}\[\]:,]|[^\s{}\[\]:,"/]+|\S', re.S)


class _Member(NamedTuple):
    name: str
    start: int
    value: int
    end: int
    """Token numbers: of its name, of its value's first, and past its value's last."""


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text) if token[0][:2] not in ("//", "/*")]


def load(text: str) -> Any:
    """Raises ValueError. Comments and trailing commas are allowed."""
    words = [token[0] for token in _tokens(text)]
    pairs = zip(words, [*words[1:], ""], strict=False)
    return json.loads(" ".join(a for a, b in pairs if not (a == "," and b in ("}", "]"))) or "{}")


def _members(tokens: list[re.Match[str]], opening: int) -> tuple[list[_Member], int]:
    """An object's members, and the number of its closing brace."""
    members, at = [], opening + 1
    while tokens[at][0] != "}":
        end, depth = at + 2, 0
        while depth := depth + (tokens[end][0] in "{[") - (tokens[end][0] in "}]"):
            end += 1
        members.append(_Member(json.loads(tokens[at][0]), at, at + 2, end + 1))
        at = end + 1 + (tokens[end + 1][0] == ",")
    return members, at


def change(text: str, path: list[str], value: object) -> str:
    """Set the member at `path`, whose parents exist; None removes it."""
    text = text if _tokens(text) else text + "\n" * bool(text) + "{}\n"
    tokens, opening = _tokens(text), 0
    for name in path[:-1]:
        opening = next(m.value for m in _members(tokens, opening)[0][::-1] if m.name == name)
    members, closing = _members(tokens, opening)
    found = next((member for member in reversed(members) if member.name == path[-1]), None)
    newline = "\r\n" if "\r\n" in text else "\n"
    unit = indented[1] if (indented := re.search(r'\n([ \t]+)"', text)) else "  "
    margin = newline + unit * len(path)
    spelt = json.dumps(value, indent=unit, ensure_ascii=False).replace("\n", margin)
    if found and value is not None:
        return text[: tokens[found.value].start()] + spelt + text[tokens[found.end - 1].end() :]
    if found:
        return _without(text, tokens, found)
    # It goes first, so that a comment after the last member stays beside that member.
    at = tokens[opening].end()
    on_one_line = "\n" not in text[at : tokens[closing].start()]
    tail = "," if members else margin[: -len(unit)] * on_one_line
    return f"{text[:at]}{margin}{json.dumps(path[-1])}: {spelt}{tail}{text[at:]}"


def _without(text: str, tokens: list[re.Match[str]], member: _Member) -> str:
    start, end = tokens[member.start].start(), tokens[member.end - 1].end()
    before, after = tokens[member.start - 1], tokens[member.end]
    if not text[before.end() : start].strip():
        start = before.end()
    if after[0] == ",":
        return text[:start] + text[end : after.start()] + text[after.end() :]
    if before[0] == ",":
        return text[: before.start()] + text[before.end() : start] + text[end:]
    return text[:start] + (
        text[end:] if text[end : after.start()].strip() else text[after.start() :]
    )
