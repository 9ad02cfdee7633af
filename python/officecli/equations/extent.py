"""Roughly how much room a formula takes, to size a new box around it."""

from __future__ import annotations

from officecli.opc.names import local_name
from officecli.opc.xml import Xml

_SMALL = ("sub", "sup", "lim", "deg")


def extent(xml: Xml) -> tuple[float, float]:
    """Width and height, in ems."""
    name = local_name(xml.tag)
    if name == "t":
        return sum(0.55 if char.isalnum() else 0.9 for char in xml.text or ""), 1.2
    sizes = [extent(each) for each in xml.iterchildren("*") if not str(each.tag).endswith("Pr")]
    widths, heights = zip(*sizes or [(0, 0)], strict=True)
    if name in ("f", "m", "eqArr", "limLow", "limUpp"):
        return max(widths) + 0.2, sum(heights)
    if name in _SMALL:
        return 0.7 * sum(widths), 0.6 * max(heights)
    wider = {"d": 0.8, "rad": 0.8, "nary": 0.6, "mr": 0.6 * len(sizes), "func": 0.2}.get(name, 0)
    taller = {"nary": 1.2, "rad": 0.2, "sSup": 0.1, "sSub": 0.1, "sSubSup": 0.3}.get(name, 0)
    return sum(widths) + wider, max(heights) + taller
