"""One template, merged into an invoice for each order, with repeated rows, sums and a condition."""

from tempfile import TemporaryDirectory

import officecli

PLUM, TINT = "4B2E83", "F3F0F9"
ORDERS = [
    ("1041", "Sample Bakery Ltd", False, [
        ("Brand workshop", 1, 1200), ("Logo and lettering", 1, 2800), ("Packaging design", 6, 340),
        ("Shop sign artwork", 2, 450), ("Menu boards", 4, 120), ("Style guide", 1, 950),
    ]),
    ("1042", "Placeholder Cycles plc", True, [
        ("Catalogue pages", 48, 85), ("Studio photography, days", 3, 900), ("Retouching", 60, 18),
    ]),
]  # fmt: skip
MONEY = ' | number("£#,##0.00") }}'
ROWS = [
    ["Description", "Quantity", "Price", "Amount"],
    [
        "{% for line in lines %}{{ line.item }}",
        "{{ line.units }}",
        "{{ line.price" + MONEY,
        "{{ (line.units * line.price)" + MONEY + "{% endfor %}",
    ],
    ["", "", "Subtotal", "{{ net" + MONEY],
    ["", "", "VAT at 20%", "{{ (net * 0.2)" + MONEY],
    ["", "", "Total", "{{ (net * 1.2)" + MONEY],
]

scratch = TemporaryDirectory()
template = f"{scratch.name}/template.docx"

with officecli.create(type="docx") as doc:
    doc.set("/", margin_left="2.2cm", margin_right="2.2cm")
    doc.set(
        "/styles/Title", size=44, bold=True, color=PLUM, space_before="30pt", space_after="24pt"
    )
    doc.add("/", "footer", text="Example Design Studio  |  accounts@example.com", color=PLUM)
    name = doc.add("/body", "paragraph", text="EXAMPLE DESIGN STUDIO", bold=True, color=PLUM)
    doc.set(name, size=13, pbdr_bottom="single;24;F0A04B;8")
    doc.add("/body", "paragraph", text="Invoice {{ id }}", style="Title")
    dates = [f'{{{{ {key} | date("d mmmm yyyy") }}}}' for key in ("issued", "due")]
    facts = [["Billed to", "Issued", "Due"], ["{{ customer }}", *dates]]
    head = doc.add("/body", "table", data=facts, style="none", size=13)
    doc.set(head, col_widths="7.6cm,4.5cm,4.5cm")
    doc.set(f"{head}/tr[1]", size=10, color="6B6480")
    doc.add("/body", "paragraph", space_after="20pt")

    table = doc.add("/body", "table", data=ROWS, style="none", col_widths="7.6cm,2.6cm,3.2cm,3.2cm")
    doc.set(table, padding="8pt", border_horizontal="single;4;DDD7EA")
    doc.set(f"{table}/tr[1]", fill=PLUM, color="FFFFFF", bold=True, header=True)
    doc.set(f"{table}/tr[5]", fill=TINT, color=PLUM, bold=True, size=14)
    for row in range(1, 6):
        for column in range(1, 5):
            align = "left" if column == 1 else "right"
            doc.set(f"{table}/tr[{row}]/tc[{column}]", align=align, space_after=0)
    heading = "{% if paid %}Paid with thanks{% else %}How to pay{% endif %}"
    doc.add("/body", "paragraph", text=heading, size=13, bold=True, color=PLUM, space_before="30pt")
    terms = (
        "{% if paid %}Nothing is owed. Please keep this invoice for your records.{% else %}"
        "By bank transfer to Example Design Studio, quoting {{ id }}.\v"
        "Sort code 00-00-00, account 12345678.{% endif %}"
    )
    doc.add("/body", "paragraph", text=terms)
    doc.save(template)

records = [
    {"id": number, "customer": customer, "paid": paid, "issued": "2026-03-02", "due": "2026-04-01"}
    | {"lines": [{"item": item, "units": units, "price": price} for item, units, price in lines]}
    | {"net": sum(units * price for _, units, price in lines)}
    for number, customer, paid, lines in ORDERS
]
for record in records:
    officecli.merge(template, f"invoice-{record['id']}.docx", record, force=True, strict=True)
scratch.cleanup()
