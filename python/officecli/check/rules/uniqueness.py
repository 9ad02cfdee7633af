"""Attribute values that Office wants unique within a part."""

from __future__ import annotations

from functools import cache

from officecli.check.findings import Report, quoted
from officecli.check.grammar import name_of, namespace_of, tag_of
from officecli.check.inspection import repeats
from officecli.check.markup import CHOICE, FALLBACK
from officecli.generated.grammar import UNIQUE
from officecli.opc.xml import Xml

# These have rules of their own, which also look across parts and kinds.
_ELSEWHERE = (
    "w:bookmark",
    "w:ins",
    "w:del",
    "w:move",
    "wp:docPr",
    "p:sldLayoutId",
    "p:sldMasterId",
)


@cache
def _attributes() -> dict[object, list[str]]:
    kept = (name for name in UNIQUE if not name.startswith(_ELSEWHERE))
    return {tag_of(name): UNIQUE[name].split() for name in kept}


def check(root: Xml, report: Report) -> None:
    elements = list(root.iter(*map(str, _attributes())))
    # A choice and its fallback are twins, and a reader sees only one of them.
    for unseen in (FALLBACK, CHOICE):
        keyed = (
            ((str(element.tag), name, value), element)
            for element in elements
            if next(element.iterancestors(unseen), None) is None
            for name in _attributes()[element.tag]
            if (value := _value(element, name))
        )
        for (tag, name, value), element in repeats(keyed):
            message = f"Another {name_of(tag)} has the {name} {quoted(value)}."
            report.add("schema-unique", element, message, f"Give each its own {name}.")


def _value(element: Xml, name: str) -> str | None:
    return element.get(name) or element.get(f"{{{namespace_of(str(element.tag))}}}{name}")
