"""A workbook's style sheet."""

from __future__ import annotations

from officecli.check.findings import Report, quoted
from officecli.check.inspection import Inspection
from officecli.core.units import as_int
from officecli.opc.names import qn
from officecli.opc.xml import Xml, find
from officecli.text.number_format.sections import read_sections

_LISTS = {"fontId": "fonts", "fillId": "fills", "borderId": "borders", "xfId": "cellStyleXfs"}
_FIRST_CUSTOM_FORMAT = 164
_MOST_FORMATS = 65_490
_MOST_SECTIONS = 4


def check(inspection: Inspection) -> tuple[int, int]:
    """Returns how many cell formats and differential formats there are."""
    for part, root in inspection.related(inspection.package.main, "styles"):
        report, formats = inspection.report(part), _count(root, "cellXfs")
        _check_indexes(root, report)
        _check_number_formats(root, report)
        if formats > _MOST_FORMATS:
            message = f"There are {formats} cell formats; Excel holds {_MOST_FORMATS}."
            report.add("grid-limit", root, message, "Merge those that are equal.")
        return formats, _count(root, "dxfs")
    return 0, 0


def check_index(element: Xml, name: str, count: int, report: Report) -> None:
    """Index 0 stands for the default even where there is no list."""
    if (index := as_int(element.get(name))) and index >= count:
        message = f"{name} is {index}, but the style sheet has {count} such entries."
        report.add("style-index", element, message, "Use an entry's position, from 0.")


def _count(root: Xml, name: str) -> int:
    listing = find(root, f"x:{name}")
    return 0 if listing is None else sum(1 for _ in listing.iterchildren("*"))


def _check_indexes(root: Xml, report: Report) -> None:
    counts = {name: _count(root, listing) for name, listing in _LISTS.items()}
    custom = {as_int(code.get("numFmtId")) for code in root.iter(qn("x:numFmt"))}
    for style in root.iter(qn("x:xf"), qn("x:cellStyle")):
        for name, count in counts.items():
            check_index(style, name, count, report)
        if (key := as_int(style.get("numFmtId"))) >= _FIRST_CUSTOM_FORMAT and key not in custom:
            message = f"There is no number format {key}."
            report.add("style-index", style, message, "Add it to x:numFmts.")


def _check_number_formats(root: Xml, report: Report) -> None:
    for element in root.iter(qn("x:numFmt")):
        sections = read_sections(code := element.get("formatCode", ""))
        problems = [section.problem for section in sections if section.problem]
        if len(sections) > _MOST_SECTIONS:
            problems.append(f"it has more than {_MOST_SECTIONS} sections")
        if problems:
            message = f"The number format {quoted(code)} is malformed: {problems[0]}."
            report.add("number-format", element, message, "Put literal text in double quotes.")
