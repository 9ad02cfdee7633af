"""A themed deck on real layouts, with cards, a native chart, a table and the speaker's notes."""

import officecli

THEME = {
    "dk1": "101B33",
    "dk2": "101B33",
    "lt2": "F1F4FA",
    "accent1": "2F5BEA",
    "accent2": "FF7A59",
}
PROBLEMS = [
    ("28%", "of lorry miles", "are driven with nothing in the back."),
    ("3 hours", "on the phone", "go into finding a single return load."),
    ("€41bn", "a year", "is what carriers spend on moving air."),
]
PLAN = [
    ["Use of funds", "Amount", "By the end of 2027"],
    ["Sales", "€3.6m", "Six countries and 4,000 carriers"],
    ["Product", "€2.8m", "Instant prices on every route"],
    ["Operations", "€1.6m", "Carriers paid the same day"],
]


def box(x: int, y: int, width: int, height: int) -> dict[str, str]:
    return {"x": f"{x}pt", "y": f"{y}pt", "width": f"{width}pt", "height": f"{height}pt"}


with officecli.create("pitch-deck.pptx", force=True) as deck:
    deck.set("/theme", THEME, heading_font="Calibri", body_font="Calibri")

    def slide(title: str, notes: str) -> str:
        path = deck.add("/", "slide", layout="Title Only", title=title, notes=notes)
        deck.set(f"{path}/shape[1]", size=38, bold=True, margin=0)
        deck.add(path, "placeholder", ph_type="slidenum")
        return path

    def figure(parent: str, place: dict[str, str], lines: tuple[str, ...], dark: bool) -> None:
        fill, ink, accent = ("dk2", "lt1", "accent2") if dark else ("lt2", "dk1", "accent1")
        card = deck.add(parent, "shape", place, text="\n".join(lines), fill=fill, color=ink)
        deck.set(card, size=20, align="left", valign="middle", margin="24pt")
        deck.set(f"{card}/paragraph[1]", size=56, bold=True, color=accent)
        deck.set(f"{card}/paragraph[2]", size=24, bold=True, space_after="8pt")

    cover = deck.add("/", "slide", layout="Title Slide", title="No lorry goes home empty")
    deck.set(cover, background="dk2")
    deck.set(f"{cover}/shape[1]", box(66, 130, 480, 170), size=64, bold=True)
    deck.set(f"{cover}/shape[2]", box(66, 320, 480, 60), text="Example Freight  |  Series A")
    deck.set(f"{cover}/shape[1]", align="left", color="lt1")
    deck.set(f"{cover}/shape[2]", align="left", color="accent2")
    for step, fill in enumerate(["1D3378", "accent1", "accent2"]):
        place = box(570 + 100 * step, 150, 150, 240)
        deck.add(cover, "shape", place, geometry="chevron", fill=fill, decorative=True)

    problem = slide("Road freight wastes a quarter of its miles", "Ask who passed a lorry today.")
    for column, lines in enumerate(PROBLEMS):
        figure(problem, box(66 + 284 * column, 160, 260, 300), lines, dark=column == 2)

    traction = slide("Bookings have grown sixfold in 15 months", "No paid marketing so far.")
    deck.add(
        traction,
        "chart",
        box(66, 140, 550, 350),
        chart_type="column",
        data="Loads booked:2100,3200,4700,6900,9400,12600",
        categories="Q3 24,Q4 24,Q1 25,Q2 25,Q3 25,Q4 25",
        legend="none",
        auto_title_deleted=True,
        data_labels="value",
        label_num_fmt="#,##0",
        label_font="16:101B33:true",
        axis_font="15:55607A",
        val_axis_visible=False,
        gridlines=False,
        gapwidth=45,
        colors=",".join(["accent1"] * 5 + ["accent2"]),
        alt="Loads booked each quarter, rising from 2,100 to 12,600",
    )
    loyalty = ("94%", "book again", "within a month of their first load.")
    figure(traction, box(644, 160, 250, 300), loyalty, dark=True)

    ask = slide("We are raising €8m to cover Europe", "This funds 24 months.")
    table = deck.add(ask, "table", box(66, 160, 828, 288), data=PLAN, size=24, header_fill="dk2")
    deck.set(table, col_widths="230pt,170pt,428pt", body_fill="lt2")
    for row in range(1, 5):
        for column in range(1, 4):
            deck.set(f"{table}/tr[{row}]/tc[{column}]", valign="middle", padding="16pt")
        if row > 1:
            deck.set(f"{table}/tr[{row}]/tc[2]", bold=True, color="accent1")
