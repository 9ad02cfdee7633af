"""Take out of a body or a slide the blocks that props can put back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from officecli.core.element import Element
from officecli.dumping.recipes import Item
from officecli.dumping.trial import Spot, Trial, is_worth_trying
from officecli.opc.xml import Xml


def hollow(holder: Element, untouched: Element, path: str, trial: Trial) -> list[Item]:
    """Works from the end, so that each trial sees just what will be there when it is replayed.

    `untouched` is the same holder in another copy of the document, to read props from.
    """
    document, container = holder.document, holder.container
    package, layout = document.package, holder.part.rels.first("slideLayout")
    blocks, counts = list[tuple[Element, Element, str]](), dict[str, int]()
    for block, model in zip(holder.children(), untouched.children(), strict=True):
        counts[block.name] = counts.get(block.name, 0) + 1
        blocks.append((block, model, f"{path}/{block.kind.segment}[{counts[block.name]}]"))
    found: list[list[Item]] = []
    for done, (block, model, block_path) in enumerate(reversed(blocks)):
        if done % 100 == 0:
            document.context.checkpoint(done, len(blocks), f"dump {path}")
        peers = block.members(holder, block.peers)
        if block.xml.getparent() is not container or not peers or block.xml.tag not in peers.tags:
            continue
        if not is_worth_trying(block.xml):
            continue
        index = None if peers.items[-1] is block.xml else peers.position(block.xml)
        before, after = block.xml.getprevious(), block.xml.getnext()
        setting = layout, *(None if xml is None else str(xml.tag) for xml in (before, after))
        spot = Spot(path, block_path, index, setting, partial(_watch, holder, after))
        with package.journal.savepoint() as journal:
            package.remove(block.xml)
            if holder.name == "slide":
                holder.part.forget()  # so that the shape's id is free again
            if items := trial.items_for(_most_telling(model), spot):
                found.append(items)
            else:
                journal.roll_back()
    return [item for items in reversed(found) for item in items]


def _most_telling(model: Element) -> Element:
    """A shape that is a placeholder is added as one."""
    if model.name != "shape" or model.parent.name != "slide":
        return model
    placeholders = model.document.kinds["placeholder"].cls.under(model.parent)
    return next((found for found in placeholders if found.xml is model.xml), model)


def _watch(holder: Element, following: Xml | None) -> Callable[[Xml], bool]:
    other_parts = _other_parts(holder)

    def fits(made: Xml) -> bool:
        in_place = made.getparent() is holder.container and made.getnext() is following
        return in_place and _other_parts(holder) == other_parts

    return fits


def _other_parts(holder: Element) -> int:
    """Changes when an edit reaches any other part, as by defining a style."""
    own = holder.part
    return sum(part.version + 1 for part in holder.package if part is not own)
