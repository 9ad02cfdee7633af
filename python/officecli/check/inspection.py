"""One pass over a package: its parts, parsed afresh from what saving would write, and findings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from officecli.base.errors import OfficeError
from officecli.check.findings import Report
from officecli.check.markup import FALLBACK
from officecli.opc.names import content_type, qns
from officecli.opc.package import Package
from officecli.opc.part import Part
from officecli.opc.xml import Xml, parse

K = TypeVar("K")
_WORKSHEET = content_type("spreadsheetml.worksheet")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_UNUSUAL_ESCAPE = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#1[03]|#9|#x[9AaDd]|#[1-9]\d\d\d?\d?);)")


class Inspection:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.reports: dict[str, Report] = {}
        self.rows: dict[Part, str] = {}
        """The markup of a worksheet's rows, where it was kept out of the tree."""
        self._roots: dict[Part, Xml | None] = {}

    def report(self, part: Part | str) -> Report:
        name = part if isinstance(part, str) else part.name
        return self.reports.setdefault(name, Report(name))

    def root(self, part: Part | None, data: bytes | None = None) -> Xml | None:
        """None for a part that is missing or, which is reported, not well formed."""
        if part is not None and part not in self._roots:
            try:
                data = data or part.neutral_data()
                if part.content_type == _WORKSHEET:
                    data = self._without_rows(part, data)
                self._roots[part] = parse(data, part.name)
            except OfficeError as fault:
                if fault.code != "corrupt_file":
                    raise
                fix = "Correct the markup: escape & and <, and drop control characters."
                self.report(part).add("xml-syntax", "/", fault.message, fix)
                self._roots[part] = None
        return self._roots[part] if part else None

    def related(self, owner: Part, *kinds: str) -> list[tuple[Part, Xml]]:
        """The parts that `owner` points at, by the last word of the relationship's type."""
        links = (link for link in owner.rels if link.type.rpartition("/")[2] in kinds)
        parts = dict.fromkeys(part for link in links if (part := link.part))
        return [(part, root) for part in parts if (root := self.root(part)) is not None]

    def _without_rows(self, part: Part, data: bytes) -> bytes:
        """Anything unusual is left in, for the parser to judge."""
        head, start, rest = data.partition(b"<sheetData>")
        rows, end, tail = rest.rpartition(b"</sheetData>")
        plain = len(rows.translate(None, _CONTROLS)) == len(rows) and b"]]>" not in rows
        if not end or not plain or b"<!" in data or _UNUSUAL_ESCAPE.search(rows):
            return data
        try:
            self.rows[part] = rows.decode()
        except UnicodeDecodeError:
            return data
        return head + start + end + tail


def live(root: Xml, names: str) -> Iterator[Xml]:
    """Descendants by name, but for those in a fallback, which repeat their twins' ids."""
    for element in root.iter(*qns(names)):
        if next(element.iterancestors(FALLBACK), None) is None:
            yield element


def repeats(keyed: Iterable[tuple[K | None, Xml]]) -> Iterator[tuple[K, Xml]]:
    """The elements whose key an earlier one has."""
    seen = set()
    for key, element in keyed:
        if key is not None and key in seen:
            yield key, element
        seen.add(key)
