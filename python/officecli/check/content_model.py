"""Which children an element may have, in what order: an automaton built as far as it is used.

A model is a regular expression over element names: `w:pPr? (w:r|w:hyperlink)* a:gs{2,}`. The name
`any` matches every element. Each name in it is a position, and a state is a set of positions.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

ANY = "any"
_TOKEN = re.compile(r"[()|?*+]|\{\d+,\d*\}|[\w:#.-]+")
_MARKS = {"?": (0, 1), "*": (0, 0), "+": (1, 0)}


class _Piece(NamedTuple):
    first: frozenset[int]
    last: frozenset[int]
    optional: bool


_NOTHING = _Piece(frozenset(), frozenset(), True)


class State:
    __slots__ = ("complete", "moves", "positions")

    def __init__(self, positions: frozenset[int], complete: bool) -> None:
        self.positions, self.complete = positions, complete
        self.moves: dict[object, State] = {}
        """The steps that have been taken from here, by tag."""


class ContentModel:
    def __init__(self, text: str, tag_of: Callable[[str], str]) -> None:
        self._tokens, self._at, self._tag_of = [*_TOKEN.findall(text), ")"], 0, tag_of
        self._tags = [""]
        self._follow: list[set[int]] = [set()]
        self.keys: dict[str, str] = {}
        """For each tag that the model names, its key in the grammar."""
        start = _Piece(frozenset([0]), frozenset([0]), False)
        self._ends = self._then(start, self._choice()).last
        self._states: dict[frozenset[int], State] = {}
        self.start = self._state(start.last)

    def step(self, state: State, tag: str) -> State | None:
        following = self._following(state)
        if reached := frozenset(at for at in following if self._tags[at] in (tag, ANY)):
            state.moves[tag] = self._state(reached)
        return state.moves.get(tag)

    def after(self, tag: object) -> State | None:
        """Where a sequence that ends in `tag` may be, whatever came before."""
        reached = frozenset(at for at, own in enumerate(self._tags) if own in (tag, ANY))
        return self._state(reached) if reached else None

    def expected(self, state: State) -> list[str]:
        return list(dict.fromkeys(self._tags[at] for at in sorted(self._following(state))))

    def missing(self, state: State, before: str | None = None) -> list[str] | None:
        """The fewest elements to add so that `before` may follow, or the content is complete."""
        routes: dict[int, list[str]] = {at: [] for at in sorted(state.positions)}
        for at in (queue := list(routes)):
            following = sorted(self._follow[at])
            if before in (self._tags[n] for n in following) if before else at in self._ends:
                return routes[at]
            for onward in following:
                if onward not in routes:
                    routes[onward] = [*routes[at], self._tags[onward]]
                    queue.append(onward)
        return None

    def _following(self, state: State) -> set[int]:
        return set().union(*(self._follow[at] for at in state.positions))

    def _state(self, positions: frozenset[int]) -> State:
        return self._states.setdefault(positions, State(positions, bool(positions & self._ends)))

    def _choice(self) -> _Piece:
        options = [_NOTHING]
        while (token := self._tokens[self._at]) != ")":
            if token == "|":
                self._at += 1
                options.append(_NOTHING)
            else:
                options[-1] = self._then(options[-1], self._repeated())
        self._at += 1
        return _Piece(
            frozenset().union(*(option.first for option in options)),
            frozenset().union(*(option.last for option in options)),
            any(option.optional for option in options),
        )

    def _repeated(self) -> _Piece:
        start, copies = self._at, [self._atom()]
        mark = self._tokens[self._at]
        if mark[0] == "{":
            least, most = (int(bound or 0) for bound in mark[1:-1].split(","))
        elif mark in _MARKS:
            least, most = _MARKS[mark]
        else:
            return copies[0]
        while len(copies) < max(least, most):
            self._at = start
            copies.append(self._atom())
        self._at += 1
        if not most:
            self._then(copies[-1], copies[-1])
        whole = _NOTHING
        for number, copy in reversed(list(enumerate(copies))):
            whole = self._then(copy, whole)
            whole = whole._replace(optional=whole.optional or number >= least)
        return whole

    def _atom(self) -> _Piece:
        token = self._tokens[self._at]
        self._at += 1
        if token == "(":
            return self._choice()
        tag = ANY if token == ANY else self._tag_of(token)
        self.keys[tag] = token
        here = frozenset([len(self._tags)])
        self._tags.append(tag)
        self._follow.append(set())
        return _Piece(here, here, False)

    def _then(self, left: _Piece, right: _Piece) -> _Piece:
        for at in left.last:
            self._follow[at] |= right.first
        return _Piece(
            left.first | right.first if left.optional else left.first,
            left.last | right.last if right.optional else right.last,
            left.optional and right.optional,
        )
