"""Where a new child belongs, by the standard's content models."""

from __future__ import annotations

from functools import cache

from officecli.base.lazy import load
from officecli.opc.names import PREFIXES, qn
from officecli.opc.xml import Xml

_ALTERNATE = qn("mc:AlternateContent")


@cache
def _ranks(tag: str) -> dict[str, int]:
    uri, _, name = tag[1:].partition("}")
    try:
        order: str = load(f"generated.order.{PREFIXES[uri]}:ORDER")[name]
    except (KeyError, ModuleNotFoundError):
        return {}
    groups = enumerate(order.split())
    return {qn(child): rank for rank, group in groups for child in group.split("|")}


def _rank(ranks: dict[str, int], element: Xml) -> int | None:
    if element.tag == _ALTERNATE:
        return next((_rank(ranks, inner) for choice in element for inner in choice), None)
    return ranks.get(element.tag)  # type: ignore[arg-type]


def successor(parent: Xml, child: Xml) -> Xml | None:
    """The sibling that `child` must come before, after any of its own rank; None for the end."""
    ranks = _ranks(str(parent.tag))
    own, found = _rank(ranks, child), None
    if own is not None:
        for sibling in reversed(parent):
            if (rank := _rank(ranks, sibling)) is not None:
                if rank <= own:
                    break
                found = sibling
    return found


def place(parent: Xml, child: Xml) -> Xml:
    """Add a child to a detached element, or inside a block already passed to `Package.edit`."""
    before = successor(parent, child)
    if before is None:
        parent.append(child)
    else:
        before.addprevious(child)
    return child
