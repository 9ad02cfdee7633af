"""A five-year forecast and valuation: named inputs, live formulas and a sensitivity table."""

import officecli

NAVY, TINT, INPUT = "17324D", "E8EEF5", "0000FF"
AMOUNT = "#,##0_);(#,##0)"
INPUTS = [
    ("Sales in 2025", "Sales", 18400, "#,##0"),
    ("Growth", "Growth", 0.14, "0.0%"),
    ("Gross margin", "Margin", 0.58, "0.0%"),
    ("Overheads, of sales", "Overheads", 0.34, "0.0%"),
    ("Tax rate", "Tax", 0.25, "0.0%"),
    ("Net investment, of sales", "Investment", 0.06, "0.0%"),
    ("Discount rate", "Discount", 0.10, "0.0%"),
    ("Long-run growth", "LongRun", 0.02, "0.0%"),
]
LINES = [
    ("Revenue", "Sales*(1+Growth)^(E4-2025)"),
    ("Cost of sales", "-E5*(1-Margin)"),
    ("Gross profit", "E5+E6"),
    ("Overheads", "-E5*Overheads"),
    ("Operating profit", "E7+E8"),
    ("Tax", "-MAX(E9,0)*Tax"),
    ("Net investment", "-E5*Investment"),
    ("Free cash flow", "SUM(E9:E11)"),
]


def value(rate: str, growth: str) -> str:
    return f"NPV({rate},$E$12:$I$12)+$I$12*(1+{growth})/({rate}-{growth})/(1+{rate})^5"


with officecli.create("financial-model.xlsx", force=True) as book:
    book.set("/Sheet1", name="Model", gridlines=False, orientation="landscape", fit_to_page=True)
    for column, width in zip("ABCDEFGHI", [25, 11, 3, 20, 11, 11, 11, 11, 11], strict=True):
        book.set(f"/Model/col[{column}]", width=width)
    book.set("/Model/A1", value="Example Robotics: valuation", size=20, bold=True, color=NAVY)
    book.set("/Model/A2", value="In € thousands. Blue figures are inputs.", color="5B6B7B")
    book.set("/Model/A4", values=[["Assumptions", None, None, "Forecast", *range(2026, 2031)]])

    for row, (label, name, number, pattern) in enumerate(INPUTS, 5):
        book.set(f"/Model/A{row}", value=label)
        book.set(f"/Model/B{row}", value=number, numberformat=pattern, color=INPUT)
        book.add("/", "namedrange", name=name, ref=f"Model!$B${row}")
    for row, (label, formula) in enumerate(LINES, 5):
        book.set(f"/Model/D{row}", value=label)
        book.set(f"/Model/E{row}:I{row}", formula=formula, numberformat=AMOUNT)
    for row in (7, 9, 12):
        book.set(f"/Model/D{row}:I{row}", bold=True, border_top="thin;9FB0C2", fill=TINT)

    book.set("/Model/A14", value="Valuation")
    book.set("/Model/A15", values=[["Five years of cash"], ["Later years"], ["Enterprise value"]])
    book.set("/Model/B15", formula="NPV(Discount,E12:I12)")
    book.set("/Model/B16", formula="I12*(1+LongRun)/(Discount-LongRun)/(1+Discount)^5")
    book.set("/Model/B17", formula="B15+B16")
    book.set("/Model/A17:B17", bold=True, border_top="thin;9FB0C2", fill=TINT)
    book.set("/Model/A19", values=[["Multiple of 2026 profit"]])
    book.set("/Model/B19", formula="B17/E9", numberformat='0.0"×"')

    book.set("/Model/D14", values=[["Growth \\ discount", 0.08, 0.09, 0.10, 0.11, 0.12]])
    book.set("/Model/D15", values=[[0.01], [0.015], [0.02], [0.025], [0.03]])
    book.set("/Model/E15:I19", formula=value("E$14", "$D15"), numberformat=AMOUNT)
    book.set("/Model/B15:B17", numberformat=AMOUNT)
    book.set("/Model/E14:I14", numberformat="0%")
    book.set("/Model/D15:D19", numberformat="0.0%", halign="left", color=INPUT)
    book.add("/Model", "colorscale", ref="E15:I19", min_color="FFFFFF", max_color="8CCDB0")
    for heading in ("A4:B4", "D4:I4", "A14:B14", "D14:I14"):
        book.set(f"/Model/{heading}", fill=NAVY, color="FFFFFF", bold=True)

    chart = {"title": "Profit and cash", "title.size": 12, "legend": "right", "gapwidth": 80}
    for number, (name, row) in enumerate([("Operating profit", 9), ("Free cash flow", 12)], 1):
        chart |= {f"series{number}.name": name, f"series{number}.values": f"Model!E{row}:I{row}"}
    chart |= {"categories": "Model!E4:I4", "colors": f"{NAVY},3FA37C", "gridlines": "E3E8EE:0.5"}
    book.add("/Model", "chart", chart, chart_type="column", anchor="A21:J33")
