"""Take out of a body or a slide the blocks that props can put back."""

from __future__ import annotations

from officecli.core.element import Element
from officecli.dumping.trial import Item, Run, Trial
from officecli.opc.xml import Xml


def hollow(holder: Element, path: str, run: Run) -> list[Item]:
    """Works from the end, so that each trial sees just what will be there when it is replayed."""
    document, container = holder.document, holder.container
    package, trial = document.package, Trial(document, run)
    blocks, counts = list[tuple[Element, str]](), dict[str, int]()
    for block in holder.children():
        counts[block.name] = counts.get(block.name, 0) + 1
        blocks.append((block, f"{path}/{block.kind.segment}[{counts[block.name]}]"))
    found: list[list[Item]] = []
    for done, (block, block_path) in enumerate(reversed(blocks)):
        if done % 100 == 0:
            document.context.checkpoint(done, len(blocks), f"dump {path}")
        peers = block.members(holder, block.peers)
        if block.xml.getparent() is not container or not peers or block.xml.tag not in peers.tags:
            continue
        index, following = peers.position(block.xml), block.xml.getnext()
        is_last, others = index == len(peers.items) - 1, _versions(holder)

        def fits(made: Xml, following: Xml | None = following, others: int = others) -> bool:
            return (
                made.getparent() is container
                and made.getnext() is following
                and _versions(holder) == others
            )

        with package.journal.savepoint() as journal:
            package.remove(block.xml)
            if items := trial.items_for(block, path, block_path, None if is_last else index, fits):
                found.append(items)
            else:
                journal.roll_back()
    return [item for items in reversed(found) for item in items]


def _versions(holder: Element) -> int:
    """Changes when an edit reaches any other part, as by defining a style."""
    own = holder.part
    return sum(part.version + 1 for part in holder.package if part is not own)
