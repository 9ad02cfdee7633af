"""Tells whether a raw edit adds a schema error, looking only near each change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, takewhile

from officecli.base.errors import OfficeError
from officecli.check.findings import Finding, Report
from officecli.check.markup import MarkupCheck, is_compatibility
from officecli.opc.xml import Xml

_MANY = 1000
"""From so many targets on, checking the whole part twice is cheaper."""
_REACH = 24
"""Siblings looked at on either side. Longer runs are repetition, where no more context matters."""


class Guard:
    """Faults that were there before do not count, even when the edit moves or rewrites them."""

    def __init__(self, part: str, strict: bool) -> None:
        self._part, self._strict = part, strict
        self._before: Counter[str] = Counter()
        self._after: list[Finding] = []

    def refuse_new_faults(self) -> None:
        surplus = Counter(finding.message for finding in self._after) - self._before
        if added := [finding for finding in self._after if finding.message in surplus]:
            first, others = added[0], surplus.total() - 1
            raise OfficeError(
                "invalid_value",
                f"The edit would break the schema at {first.path}: {first.message}"
                + f" There are {others} more such errors." * bool(others),
                f"{first.fix} Pass --force to write it as it is.",
            )

    def replace_root(self, old: Xml, new: Xml) -> None:
        with self._checking(after=True) as check:
            check.part(new)
        if self._after:
            with self._checking(after=False) as check:
                check.part(old)

    def apply(self, targets: list[Xml], action: str, act: Callable[[Xml], list[Xml]]) -> None:
        """Call `act` on each target; it returns the elements that it inserted."""
        if len(targets) < _MANY:
            for target in targets:
                with self._watching(target, action) as inserted:
                    inserted += act(target)
            return
        root = targets[0].getroottree().getroot()
        with self._checking(after=False) as check:
            check.part(root)
        for target in targets:
            act(target)
        with self._checking(after=True) as check:
            check.part(root)

    @contextmanager
    def _watching(self, target: Xml, action: str) -> Iterator[list[Xml]]:
        inserted: list[Xml] = []
        if action == "setattr" and not is_compatibility(target):
            self._attributes(target, after=False)
            yield inserted
            self._attributes(target, after=True)
            return
        parent, pivot = target.getparent(), target if action != "append" else None
        if action in ("append", "prepend"):
            parent, pivot = target, next(target.iterchildren(reversed=action == "append"), None)
        changed = pivot if action in ("replace", "setattr") else None
        while parent is not None and is_compatibility(parent):
            parent, pivot, changed = parent.getparent(), parent, parent
        left, right = (_edge(pivot, preceding) for preceding in (True, False))
        unchanged = set(_between(parent, left, right)) - {changed}
        self._children(parent, (left, right), unchanged, after=False)
        yield inserted
        self._children(parent, (left, right), unchanged, after=True)
        seen = set(_between(parent, left, right))
        for node in inserted:
            if node not in seen and node.getparent() is parent:  # put in its schema position
                self._children(parent, (node.getprevious(), node.getnext()), set(), after=True)

    def _attributes(self, element: Xml, *, after: bool) -> None:
        with self._checking(after=after) as check:
            if kind := check.type_of(element):
                check.attributes(element, kind)

    def _children(
        self, parent: Xml | None, edges: tuple[Xml | None, Xml | None], old: set[Xml], after: bool
    ) -> None:
        with self._checking(after=after) as check:
            if parent is None or not (kind := check.type_of(parent)):
                return
            check.skipped, (left, right), model = old, edges, kind.model
            run = _between(parent, left, right)
            state = model.start
            if left is not None:
                known = (model.after(e.tag) for e in (left, *islice(_behind(left), _REACH)))
                state = next(filter(None, known), state)
            state = check.children(parent, kind, run, state)
            if right is None and not state.complete:
                check.incomplete(parent, kind, state)

    @contextmanager
    def _checking(self, *, after: bool) -> Iterator[MarkupCheck]:
        yield MarkupCheck(report := Report(self._part, complete=True), self._strict)
        if after:
            self._after += report.findings
        else:
            self._before.update(finding.message for finding in report.findings)


def _behind(element: Xml) -> Iterator[Xml]:
    return element.itersiblings(preceding=True)


def _edge(pivot: Xml | None, preceding: bool) -> Xml | None:
    siblings = () if pivot is None else pivot.itersiblings(preceding=preceding)
    return next(islice(siblings, _REACH, None), None)


def _between(parent: Xml | None, left: Xml | None, right: Xml | None) -> list[Xml]:
    if parent is None:
        return []
    run = parent.iterchildren() if left is None else left.itersiblings()
    return list(takewhile(lambda child: child is not right, run))
