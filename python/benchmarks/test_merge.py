"""Two-page invoices with line items, beside docxtpl."""

import docx
from docxtpl import DocxTemplate

import officecli

TERMS = "Payment is due within thirty days of the date of this invoice, without deduction. " * 4


def write_template(path):
    document = docx.Document()
    document.add_heading("Invoice {{id}}", 1)
    document.add_paragraph("{{customer.name}}, {{customer.city}}")
    table = document.add_table(0, 4, "Table Grid")
    for row in (
        ["Item", "Units", "Price", "Sum"],
        ["{%tr for line in lines %}"],
        ["{{line.item}}", "{{line.units}}", "{{line.price}}", "{{line.sum}}"],
        ["{%tr endfor %}"],
    ):
        for cell, text in zip(table.add_row().cells, row, strict=False):
            cell.text = text
    document.add_paragraph("Total: {{total}}")
    document.add_page_break()
    for _ in range(8):
        document.add_paragraph(TERMS)
    document.save(path)


def test_merge_invoices(race, scale, tmp_path_factory):
    write_template(template := tmp_path_factory.mktemp("template") / "invoice.docx")
    lines = [{"item": f"Part {n}", "units": n, "price": 4, "sum": 4 * n} for n in range(15)]
    invoice = {"customer": {"name": "Harbour Ltd", "city": "Leith"}, "lines": lines, "total": 420}
    records = [{"id": number, **invoice} for number in range(int(1000 * scale))]

    def ours(file):
        out = tmp_path_factory.mktemp("ours")
        officecli.merge_each(file, out / "{{id}}.docx", records)
        return out

    def theirs(file):
        out, document = tmp_path_factory.mktemp("theirs"), DocxTemplate(file)
        for record in records:
            document.render(record, autoescape=True)
            document.save(out / f"{record['id']}.docx")
        return out

    for out in race(template, ours, theirs):
        assert len(docx.Document(out / "1.docx").tables[0].rows) == 16
