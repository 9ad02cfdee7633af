"""Sound files from the usual libraries, and a way to break them."""

import io
import re
from functools import cache

import docx
import openpyxl
import pptx
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE

from officecli.check.validation import validate
from officecli.opc.names import NS
from support import parts, repack


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def changed(data, *edits):
    """Each edit is (part, pattern, replacement) for the first match; no pattern sets the part."""
    entries = parts(data)
    for part, pattern, replacement in edits:
        if pattern is None:
            entries[part] = replacement
            continue
        text, count = re.subn(pattern, replacement, entries[part].decode(), count=1, flags=re.S)
        assert count, f"{pattern} is not in {part}"
        entries[part] = text.encode()
    repack(out := io.BytesIO(data), entries)
    return out.getvalue()


def related(owner, name, kind, markup, media_type="application/vnd.example+xml"):
    """The edits that add a part."""
    folder, _, file = owner.rpartition("/")
    link = f'<Relationship Id="{kind}1" Type="{NS["r"]}/{kind}" Target="/{name}"/>'
    override = f'<Override PartName="/{name}" ContentType="{media_type}"/>'
    return [
        (name, None, markup.encode()),
        (f"{folder}/_rels/{file}.rels", "(?=</Relationships>)", link),
        ("[Content_Types].xml", "(?=</Types>)", override),
    ]


def rules(data):
    findings = validate(data)
    assert all(all(finding) for finding in findings)
    return {finding.rule for finding in findings}


@cache
def letter():
    document = docx.Document()
    document.add_paragraph().add_run("Dear reader").bold = True
    document.add_table(2, 2)
    return changed(saved(document), ("word/settings.xml", "<w:zoom [^>]*>", ""))


@cache
def ledger():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Stock list"
    sheet.append(["Item", "Count", "Twice"])
    for row in range(2, 61):
        sheet.append([f"Bolt {row}", row * 11, f"=B{row}*2"])
    sheet["B2"].number_format = "0.000"
    sheet.add_table(Table(displayName="Stock", ref="A1:C4"))
    sheet.merge_cells("E1:F2")
    sheet.column_dimensions["B"].width = 20
    sheet.add_data_validation(DataValidation("list", '"in,out"', sqref="H1", promptTitle="Way"))
    book.create_sheet("Notes")
    book.defined_names["Rate"] = DefinedName("Rate", attr_text="'Stock list'!$B$2")
    return changed(saved(book), ("xl/styles.xml", "<font>.*?</font>", "<font/>"))


@cache
def deck():
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[6]).shapes
    shapes.add_shape(MSO_SHAPE.RIGHT_ARROW, 0, 0, 900, 900).adjustments[0] = 0.3
    shapes.add_table(2, 2, 0, 0, 900, 900)
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Rain", [3, 5])
    shapes.add_chart(XL_CHART_TYPE.COLUMN_STACKED, 0, 0, 900, 900, data)
    file = saved(presentation)
    chart = next(name for name in parts(file) if name.startswith("ppt/charts/chart"))
    return changed(file, (chart, None, parts(file)[chart].replace(b'val="-', b'val="')))
