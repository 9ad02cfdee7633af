"""Copy a sheet, with all that is on it, within a workbook or from another."""

from __future__ import annotations

import re
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from officecli.base.errors import OfficeError
from officecli.excel import formulas, names
from officecli.excel.structure import sheets
from officecli.excel.structure.pasting import self_contained
from officecli.excel.structure.references import follow_in_sheet
from officecli.excel.structure.tables import all_tables
from officecli.excel.values import emptied, value_of, with_value
from officecli.excel.worksheet import Worksheet
from officecli.formula.renaming import DeleteSheet, RenameSheet, RenameTable
from officecli.formula.rewriting import Change
from officecli.opc.copying import Copier
from officecli.opc.names import qn
from officecli.opc.xml import clone, find, find_all

if TYPE_CHECKING:
    from officecli.excel.document import ExcelDocument


def copy_sheet(
    source: Worksheet, document: ExcelDocument, name: str | None, index: int
) -> Worksheet:
    foreign = source.document is not document
    kinds = {link.type.rpartition("/")[2] for link in source.part.rels}
    if bound := kinds & {"slicer", "timeline", *(["pivotTable"] if foreign else [])}:
        message = f"{source.name} cannot be copied: its {min(bound)} belongs to its workbook."
        raise OfficeError("unsupported_type", message, "Copy its cells with --from on a range.")
    source.document.settle()  # the copy takes its results as they stand
    others, copier = all_tables(document), Copier(document.package)
    copy = sheets.add(
        document,
        _free_name(document, source.name) if name is None else name,
        index,
        copier.part(source.part),
    )
    for xml, attribute in (("x:sheetViews/x:sheetView", "tabSelected"), ("x:sheetPr", "codeName")):
        if (found := find(copy.xml, xml)) is not None:
            document.package.set(found, attribute, None)
    changes: list[Change] = [RenameSheet(source.name, copy.name)]
    taken = {xml.get("name", "").lower() for xml in names.all_names(document)}
    taken |= {table.xml.get("displayName", "").lower() for table in others}
    ids = count(max((int(table.xml.get("id") or 0) for table in others), default=0) + 1)
    for table, _ in copy.tables():
        old = table.xml.get("displayName", "")
        title = next(
            t for n in count(1) if (t := old if n == 1 else f"{old}_{n}").lower() not in taken
        )
        taken.add(title.lower())
        document.package.update(table.xml, {"id": next(ids), "name": title, "displayName": title})
        changes.append(RenameTable(old, title))
    if foreign:
        _naturalise(source, copy)
    for change in changes:
        follow_in_sheet(copy, change)
    sheets.rename_pivot_sources(
        [p for p in copier.copies.values() if "chart+" in p.content_type], source.name, copy.name
    )
    _copy_names(source, copy, changes)
    _renew_threads(copy, foreign)
    return copy


def _free_name(document: ExcelDocument, name: str) -> str:
    stem = re.sub(r" \(\d+\)$", "", name)
    numbered = (f"{stem[: sheets.LONGEST_NAME - len(f' ({n})')]} ({n})" for n in count(2))
    return (
        next(x for x in numbered if not document.find_sheet(x))
        if document.find_sheet(name)
        else name
    )


def _copy_names(source: Worksheet, copy: Worksheet, changes: list[Change]) -> None:
    """The sheet's own names; from another workbook, also the shared ones that need only it."""
    foreign, lost = source.document is not copy.document, _lost_sheets(source, copy)
    for xml in names.all_names(source.document):
        scope = names.scope_of(source.document, xml)
        name, text = xml.get("name", ""), xml.text or ""
        wanted = scope.entry is source.entry if scope else foreign
        if wanted and "[" not in text[:2] and all(gone.formula(text) == text for gone in lost):
            for change in changes:
                text = change.formula(text, copy.name)
            local = scope or names.find_name(copy.document, name) is not None
            made = names.define(copy.document, name, text, copy if local else None)
            copy.package.update(made, {key: xml.get(key) for key in ("hidden", "comment")})


def _lost_sheets(source: Worksheet, copy: Worksheet) -> list[Change]:
    """The sheets that stay behind in another workbook, even where this one has their names."""
    behind = source.document.sheets if source.document is not copy.document else []
    return [DeleteSheet(sheet.name) for sheet in behind if sheet.entry is not source.entry]


def _naturalise(source: Worksheet, copy: Worksheet) -> None:
    """Point a sheet from another workbook at this one's formats, and free it of the rest."""
    document, package = copy.document, copy.package
    adopt = cache(lambda style: document.styles.adopt(source.document.styles, style))
    lost, frozen = _lost_sheets(source, copy), 0
    stranded = _stranded_words(source, lost)
    for row, cells in source.rows.records() if source.has_cells else ():
        for column, record in cells.items():
            record = formulas.standalone(source, row, column, record)
            text = formulas.split_formula(record.formula)[1] if record.formula else ""
            if text and (stranded.search(text) or any(x.formula(text) != text for x in lost)):
                record = with_value(emptied(record), value_of(record, source.document))
                frozen += 1
            cells[column] = self_contained(source, record)._replace(style=adopt(record.style))
        copy.rows.put(row, cells)
        if style := (attributes := copy.rows.row_attributes(row)).get(b"s"):
            copy.rows.set_row_attributes(row, attributes | {b"s": b"%d" % adopt(int(style))})
    for span in find_all(copy.xml, "x:cols/x:col"):
        package.set(span, "style", adopt(int(span.get("style") or 0)) or None)
    _adopt_differences(source, copy)
    for gone in lost:
        follow_in_sheet(copy, gone)
    if frozen:
        message = (
            f"{frozen} formula(s) used other parts of their workbook, and were copied as values."
        )
        document.warn("formulas_as_values", message)
    if source.has_cells and source.rows.may_hold(b' vm="'):
        document.warn("not_copied", "Pictures inside cells were not copied.")
    if source.document.date1904 != document.date1904:
        document.warn(
            "dates_moved", "The workbooks count dates differently: dates move 1,462 days."
        )


def _stranded_words(source: Worksheet, lost: list[Change]) -> re.Pattern[str]:
    """Finds the names, tables and linked workbooks that do not come along."""
    own = [table for table, _ in source.tables()]
    words = [t.xml.get("displayName", "") for t in all_tables(source.document) if t not in own]
    for xml in names.all_names(source.document):
        text = xml.text or ""
        if "[" in text[:2] or any(gone.formula(text) != text for gone in lost):
            words.append(xml.get("name", ""))
    alternatives = [rf"(?<![\w.]){re.escape(word)}(?![\w.])" for word in words if word]
    return re.compile("|".join([r"\[\d+\]", *alternatives]), re.I)


def _adopt_differences(source: Worksheet, copy: Worksheet) -> None:
    """The partial formats of conditional rules and tables."""
    styles, theirs = copy.document.styles, source.document.styles.entries("dxfs")
    for root in (copy.xml, *(table.xml for table, _ in copy.tables())):
        for xml in root.iter("*"):
            for name, value in xml.items():
                if (
                    name.lower().endswith("dxfid")
                    and value.isdecimal()
                    and int(value) < len(theirs)
                ):
                    dxf = clone(theirs[int(value)])
                    for number in find_all(dxf, "x:numFmt"):
                        number.set(
                            "numFmtId", str(styles.format_id(number.get("formatCode", "General")))
                        )
                    copy.package.set(xml, name, styles.index_of("dxfs", dxf))


def _renew_threads(copy: Worksheet, foreign: bool) -> None:
    """Threads need ids of their own. From another workbook they arrive as their plain notes."""
    from uuid import NAMESPACE_OID, uuid5

    for link in [link for link in copy.part.rels if link.type.endswith("/threadedComment")]:
        if foreign or link.part is None:
            copy.part.rels.remove(link.id)
            continue
        keys = {xml.get("id", "") for xml in link.part.xml.iter(qn("xltc:threadedComment"))} - {""}
        for part in filter(None, (link.part, copy.part.rels.first("comments"))):
            data = part.data()
            for old in keys:
                fresh = f"{{{uuid5(NAMESPACE_OID, old + copy.part.name)}}}".upper()
                data = data.replace(old.encode(), fresh.encode())
            part.replace(data)
