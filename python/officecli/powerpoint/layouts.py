"""Choose a layout for a slide, and give the slide that layout's placeholders."""

from __future__ import annotations

from collections import Counter

from officecli.base.errors import not_found
from officecli.core.element import Element
from officecli.opc.part import Part
from officecli.powerpoint import deck
from officecli.powerpoint.inheritance import (
    FOOTERS,
    counterpart,
    family,
    marker_of,
    placeholders_of,
)
from officecli.powerpoint.placeholder import TEXT_TYPES, Placeholder


def choose(main: Part, *content: str) -> Part:
    """The plainest layout with room for a `title` and for `text`, as far as they are given."""
    usual = "obj" if "text" in content else "titleOnly" if content else "blank"
    every = deck.layouts(main)
    if not every:
        raise not_found("The deck has no layout.", "Start from a new deck, or from a template.")

    def misfit(layout: Part) -> tuple[int, bool, int]:
        kinds = [marker.get("type", "obj") for _, marker in placeholders_of(layout)]
        lacks = "title" in content and "title" not in map(family, kinds)
        lacks_text = "text" in content and not set(TEXT_TYPES).intersection(kinds)
        return lacks + lacks_text, "ctrTitle" in kinds, sum(kind not in FOOTERS for kind in kinds)

    typed = (each for each in every if each.xml.get("type") == usual and not misfit(each)[0])
    return next(typed, None) or min(every, key=misfit)


def likeness(layout: Part, other: Part) -> tuple[bool, bool, int]:
    """Higher, the better `other` can stand in for `layout`."""
    own, theirs = (
        Counter(family(marker.get("type", "obj")) for _, marker in placeholders_of(part))
        for part in (layout, other)
    )
    same_type = layout.xml.get("type", "cust") == other.xml.get("type") != "cust"
    misfit = 2 * (own - theirs).total() + (theirs - own).total()
    return deck.name_of(layout).lower() == deck.name_of(other).lower(), same_type, -misfit


def furnish(slide: Element, content: dict[str, str], *, everything: bool) -> None:
    """Footers come only when asked for, as in PowerPoint."""
    layout = slide.part.rels.first("slideLayout")
    for shape, marker in placeholders_of(layout) if layout and everything else ():
        if marker.get("type") not in FOOTERS:
            Placeholder.following(slide, shape)
    for key, text in content.items():
        Placeholder.vacant(slide, "title" if key == "title" else "body").text = text


def change(slide: Element, layout: Part, *, complete: bool = True) -> None:
    """Content moves to the new layout's placeholders; what has none there stays where it is."""
    part, package = slide.part, slide.package
    free = [(s, m) for s, m in placeholders_of(layout) if m.get("type") not in FOOTERS]
    for placeholder in list(Placeholder.under(slide)):
        marker = marker_of(placeholder.xml)
        assert marker is not None
        kind = family(marker.get("type", "obj"))
        fitting = [
            (shape, other)
            for shape, other in (placeholders_of(layout) if kind in FOOTERS else free)
            if family(other.get("type", "obj")) == kind and placeholder.fits(other)
        ]
        fitting.sort(key=lambda pair: pair[0] is not counterpart(marker, layout))
        if fitting:
            free = [pair for pair in free if pair[0] is not fitting[0][0]]
            package.update(
                marker, {k: fitting[0][1].get(k) for k in ("type", "idx", "sz", "orient")}
            )
        elif placeholder.is_empty:
            placeholder.remove({})
        else:
            placeholder.on_xfrm(create=True)
            if kind == "body":
                package.set(marker, "idx", 2**32 - 1)  # PowerPoint's mark for one with no layout
    for link in part.rels.of_type("slideLayout"):
        part.rels.remove(link.id, prune=False)
    part.rels.add("slideLayout", layout)
    for shape, _ in free if complete else ():
        Placeholder.following(slide, shape)
