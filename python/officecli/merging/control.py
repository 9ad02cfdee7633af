"""Loops and conditions over any units: runs, paragraphs, rows or slides."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from officecli.base import limits
from officecli.base.context import Context
from officecli.base.errors import invalid
from officecli.merging.expressions import MISSING, Expression, Scope
from officecli.merging.values import shown

TAG = re.compile(r"(\{\{(?!\{).+?\}\}|\{%.+?%\})", re.S)
MOST_REPEATS = 1_000_000
_CONTROL = re.compile(
    r"\{%-?(?:(p|tr|r|slide)\s)?\s*(for|if|elif|else|endfor|endif)\b(.*?)-?%\}", re.S
)


class Tag:
    """`{% for x in xs %}` and its kin. `level` is the `p`, `tr` or `slide` after `{%`, if any."""

    def __init__(self, text: str) -> None:
        if not (match := _CONTROL.fullmatch(text)):
            raise invalid(
                f"The tag {text} is not known.", "Use for, if, elif, else, endfor, endif."
            )
        self.text, (self.level, self.word, rest) = text, match.groups()
        self.opens, self.closes = self.word in ("for", "if"), self.word.startswith("end")
        self.names: list[str] = []
        self.filter: Expression | None = None
        if self.word == "for":
            if not (loop := re.fullmatch(r"\s*(\w+(?:\s*,\s*\w+)*)\s+in\s(.+)", rest, re.S)):
                raise invalid(f"The tag {text} is not valid.", "Write {% for item in items %}.")
            self.names, rest = re.findall(r"\w+", loop[1]), loop[2]
            if kept := re.fullmatch(r"(.+?)\sif\s((?:(?!\selse\s).)+)", rest, re.S):
                rest, self.filter = kept[1], Expression(kept[2])
        self.expression = Expression(rest)


class Block(NamedTuple):
    """Each branch is its tag, then the units and blocks that follow it."""

    branches: list[tuple[Tag, list[Any]]]
    end: Tag


def parse(tokens: Iterable[Any]) -> list[Any]:
    """Nest a flat run of tags and units into blocks."""
    top: list[Any] = []
    stack: list[list[tuple[Tag, list[Any]]]] = []
    for token in tokens:
        if isinstance(token, Tag) and token.opens:
            stack.append([(token, [])])
            continue
        if isinstance(token, Tag):
            allowed = {"for": ("else", "endfor"), "if": ("elif", "else", "endif")}
            if not stack or token.word not in allowed[stack[-1][0][0].word]:
                raise invalid(f"The tag {token.text} has no opening tag to go with.")
            if not token.closes:
                stack[-1].append((token, []))
                continue
            token = Block(stack.pop(), token)
        (stack[-1][-1][1] if stack else top).append(token)
    if stack:
        raise invalid(f"The tag {stack[-1][0][0].text} is never closed.")
    return top


def groups(tags: list[Tag]) -> tuple[list[list[Tag]], list[Tag]]:
    """The tags that belong together, innermost first; and those whose partners are elsewhere."""
    whole, stack, loose = [], list[list[Tag]](), []
    for tag in tags:
        if tag.opens:
            stack.append([tag])
        elif not stack:
            loose.append(tag)
        else:
            stack[-1].append(tag)
            whole += [stack.pop()] if tag.closes else []
    return whole, loose + [tag for group in stack for tag in group]


def _holds(condition: Expression, scope: Scope) -> bool:
    return (found := condition.value(scope)) is not MISSING and bool(found)


class Filling:
    """One merge of one record: what it replaced, and what the data lacked."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.used: dict[str, None] = {}
        self.missing: dict[str, None] = {}
        self._repeats = 0

    def value(self, expression: Expression, scope: Scope) -> Any:
        found = expression.value(scope)
        (self.missing if found is MISSING else self.used)[expression.source] = None
        return found

    def rounds(self, block: Block, scope: Scope) -> tuple[int, list[Scope]]:
        """Which branch runs, and the scope of each time that it does."""
        first, last = block.branches[0][0], len(block.branches) - 1
        if first.word == "for" and (scopes := self._loop(first, scope)):
            return 0, scopes
        for number, (tag, _) in enumerate(block.branches):
            if tag.word == "else":
                return number, [scope]
            if tag.word != "for" and _holds(tag.expression, scope):
                return number, [scope]
        return last, []

    def _loop(self, tag: Tag, scope: Scope) -> list[Scope]:
        found = self.value(tag.expression, scope)
        if found is MISSING or found is None:
            return []
        if isinstance(found, str) or not isinstance(found, Iterable):
            raise invalid(f"{tag.expression.source} is not a list, so {tag.text} cannot repeat.")
        items, scopes = list(found), list[dict[str, Any]]()
        self._repeats += len(items)
        if self._repeats > MOST_REPEATS:
            raise limits.exceeded("The number of repeats in the template", MOST_REPEATS)
        self.context.check_cancelled()
        for item in items:
            values = [item] if len(tag.names) == 1 else item
            if not isinstance(values, list | tuple) or len(values) != len(tag.names):
                raise invalid(f"An item does not have the {len(tag.names)} parts of {tag.text}.")
            inner = {**scope, **dict(zip(tag.names, values, strict=True))}
            if tag.filter is None or _holds(tag.filter, inner):
                scopes.append(inner)
        for at, inner in enumerate(scopes):
            loop = {"index": at + 1, "index0": at, "length": len(scopes), "first": at == 0}
            inner["loop"] = loop | {"last": at == len(scopes) - 1}
        return list(scopes)

    def units(self, nodes: list[Any], scope: Scope) -> Iterator[tuple[Any, Scope]]:
        """Each unit that the data calls for, as often as it does."""
        for node in nodes:
            if isinstance(node, Block):
                branch, scopes = self.rounds(node, scope)
                for inner in scopes:
                    yield from self.units(node.branches[branch][1], inner)
            else:
                yield node, scope

    def pieces(self, text: Text, scope: Scope) -> list[Any]:
        """The literal text and the values, in order. A missing key's tag stays as it is."""
        found = []
        for unit, inner in self.units(text.nodes, scope):
            value = unit if isinstance(unit, str) else self.value(unit[0], inner)
            found.append(unit[1] if value is MISSING else value)
        return found

    def text(self, text: Text, scope: Scope, escape: Callable[[str], str]) -> str:
        """The whole string, with `escape` applied to what came from the data."""
        pieces = self.pieces(text, scope)
        return "".join(x if isinstance(x, _Literal) else escape(shown(x)) for x in pieces)


class _Literal(str):
    """The template's own text."""


class Text:
    """A string with tags in it."""

    def __init__(self, tokens: Iterable[Any]) -> None:
        self.nodes = parse(tokens)


def tokens_of(text: str) -> list[Any]:
    """Literal strings, Tags, and an (Expression, its spelling) for each `{{…}}`."""
    return [
        _token(piece) if n % 2 else _Literal(piece)
        for n, piece in enumerate(TAG.split(text))
        if piece
    ]


def _token(tag: str) -> Any:
    if tag[1] == "%":
        return Tag(tag)
    return Expression(re.sub(r"^-\s|\s-$", "", tag[2:-2])), _Literal(tag)
