"""A cover, key figures, native charts and a table of accounts, all in the theme's colours."""

import officecli

NAVY, TEAL, GOLD, MIST = "0F2A43", "14857C", "F2B134", "EAF3F3"
FIGURES = [["€486m", "2.9 TWh", "840,000"], ["revenue, up 18%", "generated", "homes supplied"]]
ACCOUNTS = [
    ["€ million", "2025", "2024", "Change"],
    ["Revenue", "486", "412", "+18%"],
    ["Operating costs", "(291)", "(259)", "+12%"],
    ["Depreciation", "(74)", "(66)", "+12%"],
    ["Operating profit", "121", "87", "+39%"],
]
GOALS = [
    "Double our battery capacity, to 400 MWh.",
    "Begin building a third offshore farm.",
    "Recycle every blade that we take down.",
]

with officecli.create("annual-report.docx", force=True) as doc:
    doc.set("/", title="Annual report 2025", margin_left="2.2cm", margin_right="2.2cm")
    doc.set("/", theme_color_accent1=TEAL, theme_color_accent2=NAVY, theme_color_accent3=GOLD)
    doc.set("/", margin_top="2cm", title_page=True)
    doc.set("/styles/Title", font="Cambria", size=52, color="FFFFFF", space_after="14pt")
    doc.set("/styles/Subtitle", size=17, color=GOLD)
    doc.set("/styles/Heading1", font="Cambria", size=26, bold=False, color=NAVY)
    doc.set("/styles/Heading2", font="Calibri", size=13, bold=True, color=TEAL, space_before="16pt")
    doc.add("/", "footer", text="Example Wind Company  |  ", field="page", align="right", size=9)

    cover = doc.add("/body", "paragraph", text="Example Wind Company", style="Subtitle")
    doc.set(cover, space_before="70pt", caps=True)
    doc.add("/body", "paragraph", text="Annual report 2025", style="Title")
    doc.add("/body", "paragraph", text="More power from every gust", color=MIST, size=17)

    def ornament(shape: str, fill: str, x: float, y: float, width: float, height: float) -> None:
        box = {"anchor.x": x, "anchor.y": y, "width": width, "height": height}
        props = {key: f"{value}cm" for key, value in box.items()}
        props |= {"hRelative": "page", "vRelative": "page", "wrap": "behind", "line": "none"}
        doc.add(cover, "shape", props, geometry=shape, fill=fill, decorative=True)

    ornament("rect", NAVY, 0, 0, 21, 29.7)
    ornament("ellipse", GOLD, 3.2, 13.6, 5, 5)
    for bar, height in enumerate([4.5, 6.5, 8.2, 11, 14.5]):
        shade = ["164A5E", "15606C", TEAL, "35A99B", "7FD1C3"][bar]
        ornament("rect", shade, bar * 4.2, 29.7 - height, 4.2, height)

    doc.add("/body", "paragraph", text="Our strongest year", style="Heading1", pageBreakBefore=True)
    doc.add(
        "/body",
        "paragraph",
        text="Two new offshore farms came into service ahead of plan, and the fleet was available "
        "97% of the time. The Board proposes to raise the dividend by a tenth, and to invest the "
        "rest of the year’s profit in storage.",
    )
    cards = doc.add("/body", "table", data=FIGURES, style="none", padding="3pt")
    for row in (1, 2):
        doc.set(f"{cards}/tr[{row}]", fill=MIST)
    for column in (1, 2, 3):
        doc.set(f"{cards}/tr[1]/tc[{column}]", size=26, bold=True, color=TEAL, space_before="6pt")
        doc.set(f"{cards}/tr[1]/tc[{column}]", align="center", space_after=0)
        doc.set(f"{cards}/tr[2]/tc[{column}]", align="center", color=NAVY, space_after="6pt")

    doc.add("/body", "paragraph", text="Revenue has doubled in four years", style="Heading2")
    doc.add(
        "/body",
        "chart",
        {"chartType": "stackedColumn", "width": "16.6cm", "height": "8.6cm", "legend": "bottom"},
        data="Onshore:168,181,190,204,212;Offshore:62,96,141,186,238;Storage:8,11,15,22,36",
        categories="2021,2022,2023,2024,2025",
        gapwidth=60,
        gridlines="E1E6EA:0.5",
        axis_title="€ million",
        alt="Revenue by business, from 238 million euros in 2021 to 486 million in 2025",
    )

    doc.add("/body", "paragraph", text="Profit grew faster than sales", style="Heading2")
    table = doc.add("/body", "table", data=ACCOUNTS, style="none", padding="4pt")
    doc.set(table, border_horizontal="single;4;D5DDE2", border_bottom=f"single;8;{NAVY}")
    doc.set(f"{table}/tr[1]", fill=NAVY, color="FFFFFF", bold=True, header=True)
    doc.set(f"{table}/tr[5]", fill=MIST, bold=True)
    for row in range(1, 6):
        for column in range(1, 5):
            align = "left" if column == 1 else "right"
            doc.set(f"{table}/tr[{row}]/tc[{column}]", align=align, space_after=0)

    doc.add("/body", "paragraph", text="The year ahead", style="Heading2")
    for goal in GOALS:
        doc.add("/body", "paragraph", text=goal, list_style="bullet", space_after="2pt")
