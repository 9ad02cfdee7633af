"""As in Word's Find, a straight quote that is looked for also finds the curly ones."""

from __future__ import annotations

import re

from officecli.core.finding import Finder, Match

_CURLY = {"'": "\u2018\u2019", '"': "\u201c\u201d"}


def matches(finder: Finder, text: str) -> list[Match]:
    """Without a word, quotes find only themselves: a script may be turning them into others."""
    wanted = finder.literal or ""
    if not (("'" in wanted or '"' in wanted) and any(map(str.isalnum, wanted))):
        return finder.matches(text)
    pattern = "".join(f"[{c}{_CURLY[c]}]" if c in _CURLY else re.escape(c) for c in wanted)
    return [
        Match(*hit.span(), _curled(finder.replace, hit, wanted))
        for hit in re.finditer(pattern, text)
    ]


def _curled(replacement: str | None, hit: re.Match[str], wanted: str) -> str | None:
    """Where a straight quote found a curly one, those of the replacement are curled too."""
    kinds = {asked for asked, found in zip(wanted, hit[0], strict=True) if asked != found}
    if not (replacement and kinds):
        return replacement
    written = hit.string[hit.start() - 1] if hit.start() else " "
    for letter in replacement:
        opens = written[-1].isspace() or written[-1] in "([{\u2018\u201c\u2014"
        written += _CURLY[letter][not opens] if letter in kinds else letter
    return written[1:]
