"""Cross-references: what a REF field shows, and whether a table of contents is current."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from officecli.opc.names import qn, qns
from officecli.opc.xml import Xml
from officecli.word import bookmark, content, contents, stylesheet, tags
from officecli.word.cascade import cascade
from officecli.word.field_codes import FieldCode, fields_in
from officecli.word.field_values import set_result
from officecli.word.instructions import first_argument, switch, words
from officecli.word.labels import Label, labels

if TYPE_CHECKING:
    from officecli.word.document import WordDocument

DIRTY = qn("w:dirty")
_NOT_TEXT = qns("w:drawing w:pict w:object w:footnoteReference w:endnoteReference")
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "caps": lambda text: re.sub(r"\w[\w'’]*", lambda word: word[0].capitalize(), text),
    "firstcap": lambda text: text[:1].upper() + text[1:],
}


def target_of(document: WordDocument, field: FieldCode) -> Xml | None:
    """The start of the bookmark that a field names."""
    name = first_argument(field.instruction)
    if (start := bookmark.bookmark_named(document, name)) is None:
        message = f"No bookmark is named {name}, so a field that refers to it keeps its old text."
        document.warn("broken_reference", message)
    return start


def update_texts(document: WordDocument, fields: list[FieldCode]) -> None:
    """Of REF fields. One that plain text cannot stand for is left as it is."""
    numbers = labels(document, document.main.xml) if fields else {}
    for field in fields:
        code, start = field.instruction, target_of(document, field)
        if start is None or not _is_plain(field.result):
            continue
        if any(switch(code, name) is not None for name in "ptdf#@"):
            continue
        if any(switch(code, name) is not None for name in "nrw"):
            text = _number(content.enclosing(start, tags.P), field, numbers)
        else:
            text = bookmark.marked_text(start) if _is_plain(bookmark.marked_runs(start)) else ""
        for word in words(code)[2:]:
            text = _CASES.get(word.lower(), str)(text)
        if text:
            set_result(document, field, text)


def _is_plain(runs: list[Xml]) -> bool:
    is_text = all(next(run.iter(*_NOT_TEXT), None) is None for run in runs)
    return is_text and len({content.enclosing(run, tags.P) for run in runs}) <= 1


def _number(paragraph: Xml | None, field: FieldCode, numbers: dict[Xml, Label]) -> str:
    """`\\n` is a paragraph's own number; `\\w` adds those above, and `\\r` the unshared ones."""
    if paragraph is None or paragraph not in numbers:
        return ""
    chain = _numbered_chain(paragraph, numbers)
    if switch(field.instruction, "n") is not None:
        chain = chain[-1:]
    elif switch(field.instruction, "r") is not None:
        here = content.enclosing(field.begin, tags.P)
        shared = _numbered_chain(here, numbers) if here is not None and here in numbers else []
        chain = [link for link in chain[:-1] if link not in shared] + chain[-1:]
    return "".join(numbers[link].text for link in chain).replace(".(", "(").rstrip(".")


def _numbered_chain(paragraph: Xml, numbers: dict[Xml, Label]) -> list[Xml]:
    """A list paragraph, after those above it whose numbers its own does not repeat."""

    def shallowest(label: Label) -> int:
        pattern = "".join(node.get(tags.VAL, "") for node in label.level.iter(qn("w:lvlText")))
        return min((n for n in range(9) if f"%{n + 1}" in pattern), default=0)

    order, chain = list(numbers), [paragraph]
    definition = numbers[paragraph].level.getparent()
    for other in reversed(order[: order.index(paragraph)]):
        label = numbers[other]
        if label.level.getparent() is definition and label.depth < shallowest(numbers[chain[0]]):
            chain.insert(0, other)
    return chain


def lists_its_entries(document: WordDocument, table: FieldCode) -> bool:
    """Whether only its page numbers can be stale, so that its formatting may stay."""
    lines = dict.fromkeys(content.enclosing(r, tags.P) for r in table.result if content.run_text(r))
    entries, styles = contents.entries(document, table), cascade(document)
    if not entries or len(lines) != len(entries):
        return False
    for line, entry in zip(lines, entries, strict=True):
        pages = [] if line is None else [f for f in fields_in(line) if f.keyword == "PAGEREF"]
        if line is None or len(pages) != 1:
            return False
        start = bookmark.bookmark_named(document, [*words(pages[0].instruction), ""][1])
        if start is None or content.enclosing(start, tags.P) is not entry.paragraph:
            return False
        shown = content.paragraph_text(line).removesuffix(pages[0].text)
        name = stylesheet.name_of(styles.style_of(line))
        is_other_level = name[-1:].isdecimal() and int(name[-1]) != entry.level
        if is_other_level or shown.split() != entry.text.split():
            return False
    return True
