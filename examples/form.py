"""A grant application with text, list, date and check box controls, protected for filling in."""

import officecli

GREEN, TINT = "1E5B45", "EEF5F0"
TEXT = {"type": "text"}
SECTIONS = {
    "Your organisation": [
        ("Name", "Registered name", TEXT),
        ("Kind", "Choose one", {"type": "dropdown", "items": "Choose one,Charity,School,Club"}),
        ("Email", "Where we should reply", TEXT),
    ],
    "Your project": [
        ("Title", "Ten words or fewer", TEXT),
        ("Start date", "Pick a date", {"type": "date", "format": "d MMMM yyyy"}),
        ("Amount", "Up to £5,000", TEXT),
        ("Purpose", "Who will benefit, and how will you know?", {"type": "richtext"}),
    ],
}
PROMISES = [
    "We have the landowner’s written permission.",
    "The garden will be open to the public, free of charge.",
    "We will send a short report within a year.",
]

with officecli.create("form.docx", force=True) as doc:
    doc.set("/", margin_left="2.2cm", margin_right="2.2cm")
    doc.set("/styles/Title", size=32, bold=True, color=GREEN, space_after="10pt")
    doc.set("/styles/Heading1", size=14, bold=True, color=GREEN, space_before="22pt")
    doc.add("/", "header", text="EXAMPLE COMMUNITY FUND", bold=True, color=GREEN, size=10)
    doc.add("/", "footer", text="Form G1  |  grants@example.org", color="5F6B66", size=9)
    doc.add("/body", "paragraph", text="Apply for a garden grant", style="Title")
    doc.add(
        "/body",
        "paragraph",
        text="We help neighbours turn unused land into shared gardens. This form takes about ten "
        "minutes, and we answer within four weeks.",
        size=12,
        pbdr_bottom=f"single;12;{GREEN};10",
    )

    for heading, questions in SECTIONS.items():
        doc.add("/body", "paragraph", text=heading, style="Heading1")
        table = doc.add("/body", "table", rows=len(questions), cols=2, col_widths="4cm,12.6cm")
        doc.set(table, border_all="single;4;BCD0C4", padding="8pt")
        for row, (label, prompt, control) in enumerate(questions, 1):
            doc.set(f"{table}/tr[{row}]/tc[1]", text=label, bold=True, fill=TINT)
            answer = f"{table}/tr[{row}]/tc[2]/p[1]"
            doc.add(
                answer, "sdt", control, alias=label, text=prompt, placeholder=True, color="666666"
            )
    doc.set(f"{table}/tr[last()]", height="3.4cm")

    doc.add("/body", "paragraph", text="Please confirm", style="Heading1")
    for number, promise in enumerate(PROMISES, 1):
        line = doc.add("/body", "paragraph")
        doc.add(line, "sdt", {"type": "checkbox"}, alias=f"Promise {number}")
        doc.add(line, "run", text=f"  {promise}")
    doc.set("/", protection="forms")
