"""Copy slides and shapes, within a deck or from another."""

from __future__ import annotations

from officecli.base.errors import invalid
from officecli.opc.copying import Copier
from officecli.opc.part import Part
from officecli.opc.xml import Xml, clone
from officecli.powerpoint.ids import shape_ids


def copy_shape(source: Part, outer: Xml, target: Part) -> Xml:
    """A detached copy, ready to go into `target`."""
    copy = clone(outer)
    Copier(target.package).relink(copy, source, target)
    shape_ids(target).renumber(copy)
    return copy


def copy_slide(slide: Part, main: Part) -> Part:
    if slide.package is not main.package:
        raise invalid("A slide cannot be copied from another deck.")
    return Copier(main.package).part(slide)
