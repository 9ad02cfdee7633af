"""Children by position and by id, kept current so that N edits do not cost N squared."""

from __future__ import annotations

from collections.abc import Iterator

from officecli.opc.xml import Xml

Tags = tuple[str, ...]
_WORTH_KEEPING = 32


def iter_members(container: Xml, tags: Tags, through: Tags) -> Iterator[Xml]:
    """Children with one of `tags`, looking inside the wrappers named by `through`."""
    for child in container:  # lxml takes longer to prepare a filter than to visit a few children
        if (tag := child.tag) in tags:
            yield child
        elif tag in through:
            yield from iter_members(child, tags, through)


class Members:
    def __init__(self, container: Xml, tags: Tags, through: Tags) -> None:
        self.tags, self.through = tags, through
        self.items = list(iter_members(container, tags, through))
        self._ids: dict[str, dict[str, Xml]] = {}
        self._near = 0

    def position(self, member: Xml) -> int:
        """Counted from 0. Edits come in order, so the search spreads from the last one found."""
        items, reach = self.items, 8
        if items and items[-1] is member:
            return len(items) - 1
        while True:
            try:
                self._near = items.index(member, max(0, self._near - reach), self._near + reach)
                return self._near
            except ValueError:
                if reach > max(len(items), self._near):
                    raise
                reach *= 8

    def with_id(self, name: str, value: str) -> Xml | None:
        """The first member whose attribute `name` is `value`, in any letter case."""
        value = value.lower()
        found = self._ids.get(name, {}).get(value)
        if found is None or found.get(name, "").lower() != value:
            self._ids[name] = {item.get(name, "").lower(): item for item in reversed(self.items)}
            found = self._ids[name].get(value)
        return found

    def added(self, child: Xml) -> bool:
        """Take in a new direct child; False if the list must be built again."""
        previous = next(child.itersiblings(*self.tags, *self.through, preceding=True), None)
        if previous is not None and previous.tag not in self.tags:
            return False
        self.items.insert(0 if previous is None else self.position(previous) + 1, child)
        for name, ids in self._ids.items():
            ids.setdefault(child.get(name, "").lower(), child)
        return True

    def removed(self, child: Xml) -> bool:
        del self.items[self.position(child)]
        for name, ids in self._ids.items():
            ids.pop(child.get(name, "").lower(), None)
        return True


class MemberIndex:
    """The kept lists of one package."""

    def __init__(self) -> None:
        self._kept: dict[Xml, dict[tuple[Tags, Tags], Members]] = {}

    def get(self, container: Xml, tags: Tags, through: Tags, open_blocks: set[object]) -> Members:
        if (kept := self._kept.get(container)) and (members := kept.get((tags, through))):
            return members
        members = Members(container, tags, through)
        # Inside a block that is being edited freely, a kept list could go stale unnoticed.
        if len(members.items) >= _WORTH_KEEPING and open_blocks.isdisjoint(
            (container, *container.iterancestors(), *_wrappers(container, through))
        ):
            self._kept.setdefault(container, {})[tags, through] = members
        return members

    def changed(self, parent: Xml, child: Xml, added: bool) -> None:
        for container in (parent, *parent.iterancestors()) if self._kept else ():
            for key, members in list(self._kept.get(container, {}).items()):
                if container is not parent:
                    current = parent.tag not in members.through
                elif child.tag in members.tags:
                    current = members.added(child) if added else members.removed(child)
                else:
                    current = child.tag not in members.through
                if not current:
                    del self._kept[container][key]

    def forget(self, block: Xml, elements: list[Xml]) -> None:
        """Drop the lists that a free edit of `block`, which holds `elements`, may outdate."""
        if self._kept:
            for element in elements:
                self._kept.pop(element, None)
            for container in block.iterancestors():
                for key in list(self._kept.get(container, ())):
                    if block.tag in key[1]:
                        del self._kept[container][key]


def _wrappers(container: Xml, through: Tags) -> Iterator[Xml]:
    for child in container.iterchildren(*through) if through else ():
        yield child
        yield from _wrappers(child, through)
