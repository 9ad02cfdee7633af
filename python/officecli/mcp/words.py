"""Split a command string as a user would expect, with no shell involved."""

from __future__ import annotations

import re

from officecli.base.errors import OfficeError

_PIECE = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"']+)|(\s+)""", re.S)


def split_command(line: str) -> list[str]:
    """Inside double quotes a backslash escapes only `"` and itself; elsewhere it is plain."""
    words: list[str] = []
    at, in_word = 0, False
    while at < len(line):
        if (piece := _PIECE.match(line, at)) is None:
            message = f"The quote at position {at + 1} is never closed."
            raise OfficeError("invalid_argument", message, "Pass command as an array of words.")
        at = piece.end()
        if piece[4] is None:
            text = piece[2] or piece[3] or re.sub(r'\\(["\\])', r"\1", piece[1] or "")
            words.append(words.pop() + text if in_word else text)
        in_word = piece[4] is None
    return words
