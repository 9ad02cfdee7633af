"""Key figures, charts, sparklines and data bars, all computed from a sheet of data."""

import officecli

INK, BLUE, TEAL, AMBER, TINT = "14213D", "2F5BEA", "17A398", "F5A623", "EEF2FB"
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
SALES = {
    "North": [212, 220, 241, 236, 258, 274, 269, 288, 305, 322, 351, 384],
    "South": [164, 158, 171, 190, 204, 231, 246, 238, 215, 207, 222, 249],
    "East": [88, 96, 104, 119, 127, 141, 150, 166, 181, 197, 214, 238],
    "West": [131, 127, 122, 129, 118, 121, 115, 119, 112, 116, 124, 133],
}
CARDS = [
    ("B", "C", "Revenue", "SUM(Data!B2:B13)", '"€"0.00,"m"'),
    ("E", "F", "Against target", "B5/SUM(Data!C2:C13)-1", "+0.0%;-0.0%"),
    ("H", "I", "Best month", "INDEX(Data!A2:A13,MATCH(MAX(Data!B2:B13),Data!B2:B13,0))", "General"),
    ("K", "L", "December on January", "Data!B13/Data!B2-1", "+0%;-0%"),
]

with officecli.create("dashboard.xlsx", force=True) as book:
    book.set("/Sheet1", name="Sales", gridlines=False, orientation="landscape", fit_to_page=True)
    book.add("/", "sheet", name="Data")
    rows = zip(MONTHS, [None] * 12, range(600, 890, 26), *SALES.values(), strict=True)
    book.set("/Data/A1", values=[["Month", "Revenue", "Target", *SALES], *map(list, rows)])
    book.set("/Data/B2:B13", formula="SUM(D2:G2)")
    book.add("/Data", "table", ref="A1:G13", name="Monthly")

    for column, width in zip("ABCDEFGHIJKLM", [2, 14, 14] * 4 + [2], strict=True):
        book.set(f"/Sales/col[{column}]", width=width)
    book.set("/Sales/B2", value="Example Outfitters: sales in 2025", size=22, bold=True, color=INK)
    for left, right, label, formula, pattern in CARDS:
        book.set(f"/Sales/{left}4", value=label, color="55607A", merge=f"{left}4:{right}4")
        book.set(f"/Sales/{left}5", formula=formula, numberformat=pattern, size=26, bold=True)
        book.set(f"/Sales/{left}5", color=BLUE, merge=f"{left}5:{right}5")
        book.set(f"/Sales/{left}4:{right}5", fill=TINT, halign="center", valign="center")
        book.set(f"/Sales/{left}4:{right}4", border_top=f"thick;{BLUE}")
    for row, height in {2: 32, 3: 8, 4: 24, 5: 42}.items():
        book.set(f"/Sales/row[{row}]", height=height)

    book.set("/Sales/B23", values=[["Region", "Revenue, €k", None, "Share", None, None, "Growth"]])
    book.set("/Sales/K23", value="Trend", merge="K23:L23")
    book.set("/Sales/B23:L23", fill=INK, color="FFFFFF", bold=True)
    for row, (region, column) in enumerate(zip(SALES, "DEFG", strict=True), 24):
        months = f"Data!{column}2:{column}13"
        book.set(f"/Sales/B{row}", value=region, bold=True)
        book.set(f"/Sales/C{row}", formula=f"SUM({months})", numberformat="#,##0")
        book.set(f"/Sales/E{row}", formula=f"C{row}/$B$5", numberformat="0%")
        book.set(
            f"/Sales/H{row}", formula=f"Data!{column}13/Data!{column}2-1", numberformat="+0%;-0%"
        )
        book.set(f"/Sales/K{row}:L{row}", merge=True)
        book.add("/Sales", "sparkline", location=f"K{row}", data_range=months, color=BLUE)
        book.set(f"/Sales/row[{row}]", height=22)
    book.set("/Sales/C23:H23", halign="right")
    book.set("/Sales/K23", halign="center")
    book.set("/Sales/B24:L27", border_bottom="thin;D9DFEC", valign="center")
    book.set("/Sales/F24:F27", formula="E24")
    bars = {"ref": "F24:F27", "showValue": False, "gradient": False, "min": 0, "max": 0.4}
    book.add("/Sales", "databar", bars, color=BLUE)

    look = {"title.size": 13, "title.color": INK, "legend": "bottom", "chartBorder": "D9DFEC:0.75"}
    book.add(
        "/Sales",
        "chart",
        look | {"title": "Revenue and target, €k", "anchor": "B7:J22", "gridlines": "E6EAF3:0.5"},
        chart_type="combo",
        combo_types="column,line",
        data_range="Data!A1:C13",
        colors=f"{BLUE},{AMBER}",
        gapwidth=50,
        axis_num_fmt="#,##0",
    )
    book.add(
        "/Sales",
        "chart",
        look | {"title": "By region", "anchor": "K7:M22", "holeSize": 60},
        chart_type="doughnut",
        data_range="Sales!B23:C27",
        colors=f"{BLUE},{TEAL},{AMBER},{INK}",
    )
