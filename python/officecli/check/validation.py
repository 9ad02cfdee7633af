"""Validate a package: every XML part against the grammar."""

from __future__ import annotations

from officecli.base.errors import OfficeError
from officecli.check.findings import Finding, Report
from officecli.check.markup import MarkupCheck
from officecli.opc.package import Package
from officecli.opc.source import Source
from officecli.opc.xml import parse


def validate(file: Package | bytes) -> list[Finding]:
    """What is wrong with the file as it would be saved now."""
    package = Package(Source(file)) if isinstance(file, bytes) else file
    findings = []
    for part in package:
        if part.content_type.endswith("+xml"):
            report = Report(part.name)
            try:
                MarkupCheck(report, package.strict).part(parse(part.neutral_data(), part.name))
            except OfficeError as fault:
                report.add("xml-syntax", "/", fault.message, "Correct the markup.")
            findings += report.findings
    return findings
