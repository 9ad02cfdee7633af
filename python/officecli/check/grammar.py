"""The element types of the standard, from `generated.grammar`, loaded as they are met.

A row is keyed `w:p`, or `w:rPr#2` where a name has several types. It holds the key of an equal row,
or the attributes' value types (`!` marks a required one) and the content: a content model, after
`&` if no child may repeat, or `=` and the value type of the text.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module

from officecli.check.content_model import ContentModel
from officecli.check.values import value_type
from officecli.generated.grammar import MODULES, NAMESPACES
from officecli.opc.names import NS

PREFIXES = {uri: prefix for prefix, uri in NAMESPACES.items()}
"""Every namespace that Office understands."""

# What ISO 29500 has and the tables, which describe Office's Transitional files, lack.
_STRICT_ATTRIBUTES = {
    "w:document": {"w:conformance": "one strict transitional"},
    "w:lvlJc": {"w:val": "!enum w:ST_Jc"},
    "w:charset": {"w:characterSet": "text"},
}


def tag_of(key: str) -> str:
    prefix, colon, local = key.partition("#")[0].partition(":")
    return f"{{{NAMESPACES.get(prefix) or NS[prefix]}}}{local}" if colon else prefix


def namespace_of(tag: str) -> str:
    return tag[1:].partition("}")[0] if tag[0] == "{" else ""


def name_of(tag: str) -> str:
    """The tag with its usual prefix; bare where the namespace is an unknown one."""
    prefix, local = PREFIXES.get(namespace_of(tag)), tag.rpartition("}")[2]
    return f"{prefix}:{local}" if prefix else local


class ElementType:
    def __init__(self, key: str, attributes: dict[str, str], content: str, strict: bool) -> None:
        self.strict = strict
        measures = strict and not key.startswith("x:")
        self.attributes = {
            tag_of(name): value_type(spec.lstrip("!"), measures)
            for name, spec in attributes.items()
        }
        self.required = [tag_of(name) for name, spec in attributes.items() if spec[0] == "!"]
        self.holds_text, self.once_each = content[:1] == "=", content[:1] == "&"
        self.text = value_type(content[1:], measures) if self.holds_text else None
        self.model = _model("" if self.holds_text else content)
        self.children: dict[object, ElementType | None] = {}
        """What `child` has answered."""

    def child(self, tag: str) -> ElementType | None:
        """The type of a child; for one that the model does not name, its global type if any."""
        if tag not in self.children:
            key = self.model.keys.get(tag)
            self.children[tag] = _type(key, self.strict) if key else global_type(tag, self.strict)
        return self.children[tag]


def global_type(tag: str, strict: bool) -> ElementType | None:
    return _type(name_of(tag), strict)


@cache
def _model(text: str) -> ContentModel:
    return ContentModel(text, tag_of)


@cache
def _type(key: str, strict: bool) -> ElementType | None:
    prefix, colon, _ = key.partition(":")
    if not colon or prefix not in MODULES:
        return None
    rows = import_module(f"officecli.generated.grammar.{MODULES[prefix]}").ELEMENTS
    if (row := rows.get(key)) is None:
        return None
    attributes, content = rows[row] if isinstance(row, str) else row
    if strict:
        attributes = attributes | _STRICT_ATTRIBUTES.get(key, {})
    return ElementType(key, attributes, content, strict)
