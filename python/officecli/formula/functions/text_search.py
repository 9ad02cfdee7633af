"""Text cut at delimiters, and regular expressions."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from officecli.base.limits import REGEX_SECONDS
from officecli.formula.coercion import to_text
from officecli.formula.functions.registry import Forced, function
from officecli.formula.values import (
    CALC,
    NA,
    VALUE,
    Array,
    Fault,
    Scalar,
    Unknown,
    Value,
    as_array,
    require,
)


def _delimiters(given: Value, any_case: bool) -> re.Pattern[str]:
    texts = [re.escape(to_text(item)) for item in as_array(given).items]
    return re.compile("|".join(texts), re.IGNORECASE if any_case else 0)


def _delimiter_at(
    text: str, given: Value, number: float | None, any_case: bool, to_end: int
) -> tuple[int, int] | None:
    instance = 1 if number is None else math.floor(number)
    shortest = min(len(to_text(item)) for item in as_array(given).items)
    require(instance != 0 and to_end in (0, 1), VALUE)
    require(number is None or not text or max(abs(instance), shortest) <= len(text), VALUE)
    pattern = _delimiters(given, any_case)
    end = (len(text), len(text))
    if not pattern.pattern:
        return (0, 0) if instance > 0 else end
    spans = [found.span() for found in pattern.finditer(text)][:: 1 if instance > 0 else -1]
    spans += [end if instance > 0 else (0, 0)] * to_end
    return spans[abs(instance) - 1] if abs(instance) <= len(spans) else None


def _side_of_delimiter(before: bool) -> Callable[..., Scalar]:
    def side(
        text: str,
        delimiter: Forced,
        instance: float | None = None,
        any_case: bool = False,
        to_end: int = 0,
        otherwise: Scalar = NA,
    ) -> Scalar:
        if (span := _delimiter_at(text, delimiter, instance, any_case, to_end)) is None:
            return otherwise
        return text[: span[0]] if before else text[span[1] :]

    return side


function("TEXTBEFORE", modern=True)(_side_of_delimiter(before=True))
function("TEXTAFTER", modern=True)(_side_of_delimiter(before=False))


@function("TEXTSPLIT", modern=True, gives="array")
def text_split(
    text: str,
    across: Forced | None,
    down: Forced | None = None,
    skip_empty: bool = False,
    any_case: bool = False,
    padding: Scalar = NA,
) -> Array:
    require(text and (across is not None or down is not None), VALUE)

    def split(whole: str, given: Value) -> list[str]:
        if given is None:
            return [whole]
        require(all(map(to_text, as_array(given).items)), VALUE)
        pieces = _delimiters(given, any_case).split(whole)
        return [piece for piece in pieces if piece or not skip_empty]

    rows = [row for line in split(text, down) if (row := split(line, across))]
    require(rows, CALC)
    return Array.of_rows(rows, padding)


@contextmanager
def _compiled(pattern: str, any_case: int) -> Iterator[Any]:
    import regex

    require(any_case in (0, 1), VALUE)
    try:
        yield regex.compile(pattern, regex.IGNORECASE if any_case else 0)
    except (regex.error, IndexError):
        raise Fault(VALUE) from None
    except TimeoutError:
        raise Unknown(f"its pattern takes more than {REGEX_SECONDS:g} s") from None


@function("REGEXTEST")
def regex_test(text: str, pattern: str, any_case: int = 0) -> bool:
    with _compiled(pattern, any_case) as compiled:
        return compiled.search(text, timeout=REGEX_SECONDS) is not None


@function("REGEXEXTRACT", gives="array")
def regex_extract(text: str, pattern: str, mode: int = 0, any_case: int = 0) -> Value:
    require(0 <= mode <= 2, VALUE)
    with _compiled(pattern, any_case) as compiled:
        matches = list(compiled.finditer(text, timeout=REGEX_SECONDS))
    require(matches, NA)
    if mode == 0:
        return str(matches[0][0])
    texts = (
        [found[0] for found in matches] if mode == 1 else matches[0].groups("") or [matches[0][0]]
    )
    return Array(texts, len(texts))


@function("REGEXREPLACE")
def regex_replace(text: str, pattern: str, new: str, occurrence: int = 0, any_case: int = 0) -> str:
    def group(found: Any, mark: re.Match[str]) -> str:
        name = mark[1] or mark[2]
        return "$" if name == "$" else found[int(name) if name.isdigit() else name] or ""

    with _compiled(pattern, any_case) as compiled:
        matches = list(compiled.finditer(text, timeout=REGEX_SECONDS))
        if occurrence:
            place = occurrence - (occurrence > 0)
            matches = [matches[place]] if abs(occurrence) <= len(matches) else []
        pieces: list[str] = []
        at = 0
        for found in matches:
            replaced = re.sub(r"\$(\d+|\$)|\$\{(\w+)\}", lambda m, f=found: group(f, m), new)  # type: ignore[misc]
            pieces += (text[at : found.start()], replaced)
            at = found.end()
    return "".join(pieces) + text[at:]
