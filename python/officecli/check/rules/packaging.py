"""The ZIP, content types and relationships."""

from __future__ import annotations

from collections import Counter

from officecli.check.findings import quoted
from officecli.check.inspection import Inspection, repeats
from officecli.opc import content_types
from officecli.opc.names import NS, qn
from officecli.opc.part import Part
from officecli.opc.relationships import rels_name
from officecli.opc.zip_reader import read_directory

_CHART_EX = "application/vnd.ms-office.chartex+xml"
# Office ignores its own scrap, and marks a link that it has cut with one of these targets.
_SCRAP = "/[trash]/"
_CUT = ("", "NULL")


def check_entries(inspection: Inspection) -> None:
    package, types = inspection.package, inspection.report(content_types.NAME)
    entries = read_directory(package.source) if package.source.size else []
    counts = Counter(entry.name.lower() for entry in entries)
    for part in package:
        if counts[part.name[1:].lower()] > 1:
            message = "The ZIP has several entries of this name."
            inspection.report(part).add("duplicate-entry", "/", message, "Keep only one.")
        exempt = part.name == content_types.NAME or part.name.startswith(_SCRAP)
        if not part.content_type and not exempt:
            extension = part.name.rpartition(".")[2]
            rule = "an Override" if extension == "xml" else f'a Default Extension="{extension}"'
            fix = f"Add {rule} to {content_types.NAME}."
            inspection.report(part).add("content-type", "/", "The part has no content type.", fix)
    root = package[content_types.NAME].xml
    keyed = [((e.get("PartName") or e.get("Extension", "")).lower(), e) for e in root.iter("{*}*")]
    for key, element in repeats(keyed):
        types.add("content-type", element, f"{key} has two content types.", "Keep only one.")


def check_links(inspection: Inspection, part: Part, ids: frozenset[str]) -> None:
    """`ids` are the values of the part's `r:` attributes."""
    check_targets(inspection, part.name)
    report = inspection.report(part)
    for key in sorted(key for key in ids if key and part.rels.get(key) is None):
        root = inspection.root(part)
        assert root is not None
        for element in root.xpath("//*[@r:* = $key]", key=key, namespaces={"r": NS["r"]}):
            message = f"The relationship {quoted(key)} is not in {rels_name(part.name)}."
            report.add("relationship", element, message, "Add it, or remove this element.")
    if part.content_type == _CHART_EX:
        kinds = {link.type.rpartition("/")[2] for link in part.rels}
        for kind in sorted({"chartStyle", "chartColorStyle"} - kinds):
            message = f"The extended chart has no {kind} part."
            report.add("chartex-parts", "/cx:chartSpace[1]", message, "Add and relate one.")


def check_targets(inspection: Inspection, owner: str) -> None:
    if not (listing := inspection.package.get(rels_name(owner))):
        return
    report = inspection.report(listing)
    for link in inspection.package.relationships_of(owner):
        inside = not link.external and link.target.partition("#")[0].rpartition("/")[2] not in _CUT
        if inside and link.part is None:
            message = f"The target of {link.id}, {link.part_name}, is not in the package."
            report.add("relationship", link.xml, message, "Add it, or drop the relationship.")
    links = listing.xml.iterchildren(qn("rel:Relationship"))
    for key, element in repeats((element.get("Id"), element) for element in links):
        report.add("relationship", element, f"The id {key} is used twice.", "Renumber one.")
