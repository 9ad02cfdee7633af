"""Keep masters and layouts in proportion when the size of the slides changes."""

from __future__ import annotations

from officecli.drawing.transform import Box, read_box, write_box
from officecli.drawing.values import read_emu
from officecli.opc.names import qn
from officecli.opc.part import Part
from officecli.opc.xml import find
from officecli.powerpoint import deck
from officecli.powerpoint.drawable import SHAPE_TAGS
from officecli.powerpoint.inheritance import own_xfrm


def scale_designs(main: Part, across: float, down: float) -> None:
    for part in [*deck.masters(main), *deck.layouts(main)]:
        scale_shapes(part, across, down)


def scale_shapes(part: Part, across: float, down: float) -> None:
    """Pictures keep their proportions, unless they were as wide or as high as the slide."""
    tree = find(part.xml, "p:cSld/p:spTree")
    for shape in tree.iter(*SHAPE_TAGS) if tree is not None and (across, down) != (1, 1) else ():
        xfrm = own_xfrm(shape)
        if xfrm is None or next(shape.iterancestors(qn("p:grpSp")), None) is not None:
            continue
        old = read_box(xfrm)
        keeps_shape = shape.tag == qn("p:pic") and old.x > 0 and old.y > 0
        wide, high = (min(across, down),) * 2 if keeps_shape else (across, down)
        width, height = round(old.width * wide), round(old.height * high)
        x = round((old.x + old.width / 2) * across - width / 2)
        y = round((old.y + old.height / 2) * down - height / 2)
        write_box(part.package, xfrm, Box(x, y, width, height))
        for tag, name, factor in (("a:gridCol", "w", wide), ("a:tr", "h", high)):
            for line in shape.iter(qn(tag)):
                part.package.set(line, name, round(read_emu(line.get(name)) * factor))
