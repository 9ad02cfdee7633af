"""Validate a package: each part by itself, then what holds between parts."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from lxml import etree

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.base.lazy import load
from officecli.check.findings import Finding, Report
from officecli.check.inspection import Inspection
from officecli.check.markup import MarkupCheck
from officecli.check.rules import charts, drawing, packaging, uniqueness
from officecli.opc.names import NS, local_name
from officecli.opc.package import Package
from officecli.opc.part import Part
from officecli.opc.source import Source

_FORMAT_RULES = {"document": "word", "workbook": "workbook", "presentation": "presentation"}
_PART_RULES = (uniqueness.check, drawing.check, charts.check)
_RELATIONSHIP_IDS = etree.XPath("//@r:*", namespaces={"r": NS["r"]}, smart_strings=False)


class _Verdict(NamedTuple):
    findings: list[Finding]
    relationship_ids: frozenset[str]


class Validator:
    """Remembers the parts that it has judged, which pays when many files share most of theirs."""

    def __init__(self) -> None:
        self._verdicts: dict[Hashable, _Verdict] = {}

    def validate(self, file: Package | bytes, context: Context | None = None) -> list[Finding]:
        package = Package(Source(file)) if isinstance(file, bytes) else file
        inspection, parts = Inspection(package), list(package)
        packaging.check_entries(inspection)
        for done, part in enumerate(parts):
            if context:
                context.checkpoint(done, len(parts), "Validating")
            ids = self._check_part(inspection, part) if _is_markup(part) else frozenset()
            _unless_unreadable(packaging.check_links, inspection, part, ids)
        _unless_unreadable(packaging.check_targets, inspection, "/")
        _unless_unreadable(_check_format, inspection)
        found = (finding for report in inspection.reports.values() for finding in report.findings)
        return list(dict.fromkeys(found))

    def _check_part(self, inspection: Inspection, part: Part) -> frozenset[str]:
        data, strict = part.neutral_data(), inspection.package.strict
        key = part.name, strict, len(data), hash(data)
        if key not in self._verdicts:
            if (root := inspection.root(part, data)) is None:
                return frozenset()
            report = Report(part.name)
            MarkupCheck(report, strict).part(root)
            for rule in _PART_RULES:
                rule(root, report)
            self._verdicts[key] = _Verdict(report.findings, frozenset(_RELATIONSHIP_IDS(root)))
        inspection.report(part).findings += self._verdicts[key].findings
        return self._verdicts[key].relationship_ids


def validate(file: Package | bytes, context: Context | None = None) -> list[Finding]:
    """What is wrong with the file as it would be saved now."""
    return Validator().validate(file, context)


def _is_markup(part: Part) -> bool:
    """Not VML, which Excel writes as loose HTML, nor pictures and users' own XML."""
    media_type = part.content_type
    ours = media_type.startswith("application/vnd.") and media_type.endswith("+xml")
    return ours or part is part.package.main or part.name.endswith(".rels")


def _check_format(inspection: Inspection) -> None:
    root = inspection.root(inspection.package.main)
    if root is not None and (module := _FORMAT_RULES.get(local_name(root.tag))):
        load(f"check.rules.{module}:check")(inspection, root)


def _unless_unreadable(rule: Callable[..., None], *arguments: object) -> None:
    """A rule stops at relationships that do not parse, which are reported with their part."""
    try:
        rule(*arguments)
    except OfficeError as fault:
        if fault.code != "corrupt_file":
            raise
