"""Holds XML to the grammar: content models, attribute types and markup compatibility."""

from __future__ import annotations

from collections.abc import Container, Iterable

from officecli.base.errors import nearest
from officecli.check.content_model import ANY, State
from officecli.check.findings import Report, quoted
from officecli.check.grammar import PREFIXES, ElementType, global_type, name_of, namespace_of
from officecli.opc.names import NS, qn, qns
from officecli.opc.xml import Xml

ALTERNATE, CHOICE, FALLBACK = qns("mc:AlternateContent mc:Choice mc:Fallback")
_IGNORABLE, _PROCESS = qns("mc:Ignorable mc:ProcessContent")
_PREFIX_LISTS = qns("mc:Ignorable mc:MustUnderstand")
_ALWAYS_ALLOWED = (NS["xml"], NS["xsi"], NS["mc"])
_SMART_TAGS = (qn("w:smartTag"), qn("w:smartTagType"))


class MarkupCheck:
    def __init__(self, report: Report, strict: bool) -> None:
        self.report, self.strict = report, strict
        self.skipped: Container[Xml] = ()
        """Children whose place is checked but not their inside."""
        self._outer: list[str] = []
        self._declared: dict[Xml, list[str]] = {}

    def part(self, root: Xml) -> None:
        if kind := global_type(str(root.tag), self.strict):
            self.element(root, kind)
        else:
            self._prefixes(root)

    def apart(self, stand_in: Xml, original: Xml) -> None:
        """Check content that belongs in `original` but was parsed outside its tree."""
        self._outer = self._outer or self._ignorable(original)
        if kind := self.type_of(original):
            self.element(stand_in, kind)

    def type_of(self, element: Xml) -> ElementType | None:
        parent = next((a for a in element.iterancestors() if not is_compatibility(a)), None)
        if parent is None:
            return global_type(str(element.tag), self.strict)
        kind = self.type_of(parent)
        return kind and kind.child(str(element.tag))

    def element(self, element: Xml, kind: ElementType) -> None:
        self.attributes(element, kind)
        if kind.text:
            if not kind.text.accepts(element.text or ""):
                message = f"{_name(element)} cannot hold {quoted(element.text)}."
                self.report.add("schema-value", element, message, f"Use {kind.text.wanted}.")
        elif not kind.holds_text and (text := element.text) and not text.isspace():
            self._stray_text(element, text)
        state = kind.model.start
        if len(element):
            state = self.children(element, kind, element, state)
            if kind.once_each:
                self._repeats(element)
        if not state.complete:
            self.incomplete(element, kind, state)

    def attributes(self, element: Xml, kind: ElementType) -> None:
        declared = kind.attributes
        for name, value in element.items():
            if name not in declared:
                self._undeclared(element, kind, name)
            elif (form := declared[name]) and not form.accepts(value):
                message = f"{name_of(name)} of {_name(element)} cannot be {quoted(value)}."
                self.report.add("schema-value", element, message, f"Use {form.wanted}.")
        for name in kind.required:
            if element.get(name) is None:
                message = f"{_name(element)} lacks the attribute {name_of(name)}."
                self.report.add("schema-missing", element, message, "Add it.")

    def children(self, parent: Xml, kind: ElementType, run: Iterable[Xml], state: State) -> State:
        """Check a run of `parent`'s children from `state`, and return the state after it."""
        types = kind.children
        for child in run:
            tag = child.tag
            if (tail := child.tail) and not kind.holds_text and not tail.isspace():
                self._stray_text(parent, tail)
            if not (onward := state.moves.get(tag)) or tag not in types:
                if not isinstance(tag, str):
                    continue
                if tag == ALTERNATE:
                    state = self._alternate(parent, kind, child, state)
                    continue
                if tag not in kind.model.keys and self._is_foreign(child, kind):
                    if _listed(child, _PROCESS):
                        state = self.children(parent, kind, child, state)
                    continue
                onward = kind.model.step(state, tag) or self._misplaced(parent, kind, child, state)
                kind.child(tag)
            state = onward
            if (inner := types[tag]) and child not in self.skipped:
                self.element(child, inner)
        return state

    def incomplete(self, element: Xml, kind: ElementType, state: State) -> None:
        missing = _names(kind.model.missing(state) or [])
        expected = kind.model.expected(state)
        fix = f"Add it, or another of {_names(expected)}." if len(expected) > 1 else "Add it."
        self.report.add("schema-missing", element, f"{_name(element)} lacks {missing}.", fix)

    def _misplaced(self, parent: Xml, kind: ElementType, child: Xml, state: State) -> State:
        model, tag, name = kind.model, str(child.tag), _name(child)
        if tag not in model.keys:
            hint = nearest(name, map(name_of, model.keys), 12) or ""
            if tag in _SMART_TAGS:
                hint = "Word has dropped smart tags since 2010; keep the runs that one holds."
            message = f"{name} is not allowed in {_name(parent)}."
            self.report.add("schema-element", child, message, f"Remove it. {hint}".strip())
            return state
        if missing := model.missing(state, tag):
            message = f"{_name(parent)} lacks {_names(missing)} before {name}."
            self.report.add("schema-missing", child, message, "Add it, or move it there.")
        else:
            message = f"{name} is out of order, or one too many, in {_name(parent)}."
            self.report.add("schema-order", child, message, _order_hint(list(model.keys), child))
        return model.after(tag) or state

    def _alternate(self, parent: Xml, kind: ElementType, block: Xml, state: State) -> State:
        """Each branch must fit here. What follows goes on from the one that Office takes."""
        branches = list(block.iterchildren("*"))
        tags = [branch.tag for branch in branches]
        if set(tags[:-1] if tags[1:] and tags[-1] == FALLBACK else tags) != {CHOICE}:
            message = "mc:AlternateContent must hold mc:Choice elements, then at most one fallback."
            self.report.add("compatibility", block, message, "Put its content in such branches.")
        self._prefixes(block)
        taken = None
        for branch in filter(is_compatibility, branches):
            self._prefixes(branch)
            needs = [branch.nsmap.get(prefix) for prefix in branch.get("Requires", "").split()]
            if branch.tag == CHOICE and (not needs or None in needs):
                message = f"Requires={quoted(branch.get('Requires'))} names no declared prefix."
                self.report.add("compatibility", branch, message, "Declare it with xmlns.")
            if all(uri in PREFIXES for uri in needs):
                after = self.children(parent, kind, branch, state)
                taken = taken or after
        return taken or state

    def _is_foreign(self, child: Xml, kind: ElementType) -> bool:
        """Whether the file allows a reader to pass over this element."""
        return ANY not in kind.model.keys and namespace_of(str(child.tag)) in self._ignorable(child)

    def _ignorable(self, element: Xml) -> list[str]:
        uris = list(self._outer)
        for holder in (element, *element.iterancestors()):
            if prefixes := holder.get(_IGNORABLE):
                if holder not in self._declared:
                    self._declared[holder] = [holder.nsmap.get(p, "?") for p in prefixes.split()]
                uris += self._declared[holder]
        return uris

    def _undeclared(self, element: Xml, kind: ElementType, name: str) -> None:
        uri = namespace_of(name)
        if name in _PREFIX_LISTS:
            self._prefixes(element, (name,))
        elif uri not in _ALWAYS_ALLOWED and uri not in self._ignorable(element):
            hint = nearest(name_of(name), map(name_of, kind.attributes), 12) or ""
            if uri and uri != namespace_of(str(element.tag)):
                hint = "Or list its prefix in mc:Ignorable on the root."
            message = f"{_name(element)} has no attribute {name_of(name)}."
            self.report.add("schema-attribute", element, message, f"Remove it. {hint}".strip())

    def _prefixes(self, element: Xml, lists: Iterable[str] = _PREFIX_LISTS) -> None:
        for name in lists:
            for prefix in element.get(name, "").split():
                if prefix not in element.nsmap:
                    message = f"{name_of(name)} names the prefix {prefix}, which is not declared."
                    fix = f"Declare xmlns:{prefix} here, or take it off the list."
                    self.report.add("ignorable-prefix", element, message, fix)

    def _repeats(self, element: Xml) -> None:
        firsts: dict[object, Xml] = {}
        for child in element.iterchildren("*"):
            if firsts.setdefault(child.tag, child) is not child:
                message = f"{_name(child)} is one too many in {_name(element)}."
                self.report.add("schema-order", child, message, "Remove it.")

    def _stray_text(self, element: Xml, text: str) -> None:
        message = f"{_name(element)} cannot hold the text {quoted(text.strip())}."
        self.report.add("schema-value", element, message, "Move it into a text element.")


def is_compatibility(element: Xml) -> bool:
    return element.tag in (ALTERNATE, CHOICE, FALLBACK)


def _listed(element: Xml, attribute: str) -> bool:
    names = (f"{element.prefix}:*", f"{element.prefix}:{str(element.tag).rpartition('}')[2]}")
    return any(n in a.get(attribute, "").split() for a in element.iterancestors() for n in names)


def _order_hint(order: list[str], child: Xml) -> str:
    later = order[order.index(str(child.tag)) + 1 :]
    earlier = list(child.itersiblings(*later, preceding=True)) if later else []
    return f"Move it before {_name(earlier[-1])}." if earlier else "Remove it, or its rival."


def _name(element: Xml) -> str:
    return name_of(str(element.tag))


def _names(tags: list[str]) -> str:
    return ", ".join(map(name_of, tags[:8])) + " and others" * (len(tags) > 8)
