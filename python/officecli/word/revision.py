"""A tracked change, to be listed, accepted or rejected."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from officecli.core.bindings import Binding, Many
from officecli.core.conditions import narrow
from officecli.core.element import Element
from officecli.core.listing import Listing
from officecli.core.syntax import Step
from officecli.core.units import as_int
from officecli.opc.names import local_name, qn
from officecli.opc.xml import Xml, parent_of
from officecli.word import content, parts, tags
from officecli.word.base import Scattered, scopes
from officecli.word.locating import element_at
from officecli.word.resolving import resolve
from officecli.word.revision_info import described, own_name, type_of

_MOVES = (tags.MOVE_FROM, tags.MOVE_TO)


class Revision(Scattered):
    name = "revision"
    tags = tags.REVISIONS
    collective = True
    large = True

    @classmethod
    def scan(cls, scope: Xml) -> Iterable[Xml]:
        # What a formatting change remembers may hold the old marks again.
        marks = super().scan(scope)
        return (m for m in marks if next(m.iterancestors(*tags.FORMAT_CHANGES), None) is None)

    @classmethod
    def under(cls, parent: Any) -> Sequence[Element]:
        roots = scopes(parent)
        for kind in ("styles", "numbering") if parent.name == "document" else ():
            roots += [part.xml for part in parts.all_related(parent.document, kind)]
        found = [mark for root in roots for mark in cls.scan(root)]
        return Listing(len(found), lambda index: cls(parent, found[index], index + 1))

    @classmethod
    def locate(cls, parent: Any, step: Step) -> Sequence[Element]:
        found, name = cls.under(parent), step.name.lower()
        if name != "revision":
            found = [each for each in found if type_of(each.xml).lower() == name]
        return narrow(found, step.filters)

    @property
    def path(self) -> str:
        key = self.xml.get(tags.ID)
        return f"/revision[@id={key}]" if key else super().path

    def value_of(self, key: str) -> Any:
        return super().value_of(key.lower().removeprefix("revision."))

    @property
    def change_type(self) -> str:
        return type_of(self.xml)

    @property
    def text(self) -> str:
        if self.xml.tag in (*tags.ADDED, *tags.REMOVED) and len(self.xml):
            return "".join(map(content.run_text, content.all_runs(self.xml)))
        owner = content.enclosing(self.xml, tags.R, tags.P, tags.TC, tags.TR, tags.TBL)
        if owner is None or (own_name(self.xml) or "").startswith("paraMark"):
            return "" if owner is None else "¶"
        if owner.tag == tags.R:
            return content.run_text(owner)
        holders = [owner] if owner.tag == tags.P else content.paragraphs(owner)
        return "\t".join("".join(map(content.run_text, content.all_runs(p))) for p in holders)

    def get_text(self) -> str:
        return self.text

    @property
    def native_path(self) -> str:
        run = next(content.all_runs(self.xml), None)
        return element_at(self.document, self.xml if run is None else run).path

    @property
    def action(self) -> None:
        return None

    @action.setter
    def action(self, action: str) -> None:
        def finish(marks: list[Xml]) -> None:
            resolve(self.document, _with_partners(marks), accept=action == "accept")

        self.document.gather(action, finish, self.xml)


def _with_partners(marks: list[Xml]) -> list[Xml]:
    """Both ends of a move are decided together, or its text would be lost or doubled."""
    wanted = dict.fromkeys(marks)
    for root in {mark.getroottree().getroot() for mark in marks if mark.tag in _MOVES}:
        moves: dict[str | None, list[Xml]] = {}
        opened: dict[str | None, str | None] = {}
        waiting: list[Xml] = []
        for node in root.iter(*_MOVES, *tags.MOVE_MARKERS):
            name = local_name(node.tag)
            if name.endswith("Start"):
                opened[node.get(tags.ID)] = node.get(qn("w:name"))
                # A paragraph's mark is stored before the range that it lies in starts.
                own = [m for m in waiting if content.enclosing(m, tags.P) is parent_of(node)]
                moves.setdefault(node.get(qn("w:name")), []).extend(own)
            elif name.endswith("End"):
                opened.pop(node.get(tags.ID), None)
            elif opened:
                moves[list(opened.values())[-1]].append(node)
            else:
                waiting = [node]
        for members in moves.values():
            if any(member in wanted for member in members):
                wanted |= dict.fromkeys(members)
    return list(wanted)


class Details(Binding):
    def read(self, element: Any, xml: Xml) -> Many:
        found = described(xml)
        if xml.tag in tags.FORMAT_CHANGES and not len(xml):
            found["revision.beforeLost"] = True
        return Many({k: as_int(v) if k.endswith(".id") and v else v for k, v in found.items()})
