"""Between a group's own coordinates and those of the slide."""

from __future__ import annotations

from officecli.drawing.transform import Box, read_box
from officecli.opc.names import qn
from officecli.opc.xml import Xml
from officecli.powerpoint.inheritance import own_xfrm

GROUP = qn("p:grpSp")


def mapped(box: Box, source: Box, target: Box) -> Box:
    """Where a box lands when `source` is stretched onto `target`."""
    across = target.width / source.width if source.width else 1
    down = target.height / source.height if source.height else 1
    x, y = target.x + (box.x - source.x) * across, target.y + (box.y - source.y) * down
    return Box(round(x), round(y), round(box.width * across), round(box.height * down))


def spaces_of(group: Xml) -> tuple[Box, Box]:
    """A group's box as its members see it, and as its parent does."""
    xfrm = own_xfrm(group)
    return read_box(xfrm, "chOff", "chExt"), read_box(xfrm)


def to_slide(shape: Xml, box: Box) -> Box:
    """From the space that `shape` is placed in."""
    for group in shape.iterancestors(GROUP):
        box = mapped(box, *spaces_of(group))
    return box


def from_slide(shape: Xml, box: Box) -> Box:
    for group in reversed(list(shape.iterancestors(GROUP))):
        box = mapped(box, *spaces_of(group)[::-1])
    return box
