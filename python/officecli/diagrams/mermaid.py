"""Mermaid source as statements that know where they stand."""

from __future__ import annotations

import html
import re
from typing import NamedTuple

from officecli.base.errors import OfficeError, invalid

MOST_STATEMENTS = 2000
_UNREAD = re.compile(r"%%\{.*?\}%%|^[ \t]*%%[^\n]*|^[ \t]*```[^\n]*", re.S | re.M)
_FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)\n\s*---[ \t]*$", re.S | re.M)
_STATEMENT = re.compile(
    r'(?:"[^"]*"|\[[^\]\n]*\]|\|[^|\n]*\||[#&]\w+;(?<![0-9a-fA-F]{3};)|[^;\n])+'
)


class Statement(NamedTuple):
    text: str
    line: int
    column: int

    def fault(self, message: str, at: int = 0, hint: str | None = None) -> OfficeError:
        excerpt = f"{self.text[max(0, at - 30) : at]}▶{self.text[at : at + 30]}"
        return invalid(f"Line {self.line}, column {self.column + at}: {message}: {excerpt}", hint)


def statements(source: str) -> tuple[str, list[Statement]]:
    """The title in its front matter, if any, and what follows."""

    def blanked(match: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " ", match[0])

    source = _UNREAD.sub(blanked, source.lstrip("\ufeff").replace("\r\n", "\n"))
    front = _FRONT_MATTER.match(source)
    title = re.search(r"^title:(.*)", front[1], re.M) if front else None
    source, found = _FRONT_MATTER.sub(blanked, source), []
    for match in _STATEMENT.finditer(source):
        if text := match[0].strip():
            start = match.start() + match[0].index(text)
            line, column = source.count("\n", 0, start) + 1, start - source.rfind("\n", 0, start)
            found.append(Statement(text, line, column))
        if len(found) > MOST_STATEMENTS:
            message = f"The diagram has more than {MOST_STATEMENTS:,} statements."
            raise OfficeError("limit_exceeded", message, "Split it into several.")
    return label(title[1]) if title else "", found


def label(text: str) -> str:
    """Without quotes and markup, and with its line breaks and entities resolved."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] == "`":
        text = re.sub(r"\*{1,2}(.+?)\*{1,2}", r"\1", text[1:-1])
    text = re.sub(r"\s*(?:<br\s*/?>|\\n|\n)\s*", "\n", text, flags=re.I)
    text = re.sub(r"</?(?:b|i|u|em|strong|small)>|fa[bsr]?:fa-[\w-]+\s*", "", text)
    text = re.sub(r"(?<!&)#(\d+|[a-z]+);", lambda m: f"&{'#' * m[1].isdecimal()}{m[1]};", text)
    return html.unescape(text)
