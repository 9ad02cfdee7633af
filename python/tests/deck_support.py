"""Shared by the tests of decks."""

import pptx

from support import add_item


def slide(**props):
    return add_item("/", "slide", props)


def shape(name, x, y, on="/slide[1]", **props):
    box = {"x": f"{x}cm", "y": f"{y}cm", "width": "4cm", "height": "2cm"}
    return add_item(on, "shape", {"name": name} | box | props)


def read_back(cli, name):
    """The deck as python-pptx sees it, once it has passed validation."""
    cli("validate", name)
    return pptx.Presentation(cli.folder / name)


def box(found):
    """In centimetres."""
    return tuple(
        round(emu / 360000, 2) for emu in (found.left, found.top, found.width, found.height)
    )


def shapes_of(cli):
    return list(read_back(cli, "a.pptx").slides[0].shapes)
