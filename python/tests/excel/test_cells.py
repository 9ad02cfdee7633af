import json
from datetime import datetime

import pytest
from openpyxl.cell.rich_text import CellRichText

from support import SHEET, add_item, parts, set_item, xpath


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("12.5", 12.5),
        ("-1e3", -1000),
        ("007", "007"),
        ("12345678901234567890", "12345678901234567890"),
        ("true", True),
        ("2031-02-03", datetime(2031, 2, 3)),
        ("2031-02-03T04:05", datetime(2031, 2, 3, 4, 5)),
        ("2031-02-30", "2031-02-30"),
        ("nan", "nan"),
        ("1e999", "1e999"),
        ("<a> & b ", "<a> & b "),
    ],
)
def test_a_value_gets_the_type_that_loses_nothing(blank, typed, stored):
    blank("set", "/Sheet1/A1", value=typed)
    assert blank.rows() == [[stored]]


def test_dates_follow_the_1904_system(blank):
    blank("set", "/", date1904=True)
    blank("set", "/Sheet1/A1", value="2031-02-03")
    assert blank.rows() == [[datetime(2031, 2, 3)]]
    assert blank.get("/Sheet1/A1")["text"] == "2031-02-03"


def test_text_that_starts_with_equals_can_stay_text(blank, cli):
    blank("set", "/Sheet1/A1", value="'=1+1")
    cli.batch(blank.name, set_item("/Sheet1/B1", value="=1+1", type="string"))
    assert [(cell.value, cell.data_type) for cell in blank.sheet()[1]] == [("=1+1", "s")] * 2


def test_control_characters_are_spelled_as_excel_does(blank):
    blank("set", "/Sheet1/A1", value="a\x01b_x0041_")
    assert b"a_x0001_b_x005F_x0041_" in parts(blank.file)[SHEET]
    assert blank.get("/Sheet1/A1")["text"] == "a\x01b_x0041_"


def test_a_formula_fills_a_range_with_relative_references(blank):
    blank("set", "/Sheet1/G2:G501", formula="E2*$F$2+XLOOKUP(1,A:A,B:B)")
    assert blank.sheet()["G3"].value == "=E3*$F$2+_xlfn.XLOOKUP(1,A:A,B:B)"
    assert blank.get("/Sheet1/G501")["format"]["formula"] == "E501*$F$2+XLOOKUP(1,A:A,B:B)"


@pytest.mark.parametrize(
    ("path", "props", "cause"),
    [
        ("/Sheet1/XFE1", {"value": 1}, "not a cell"),
        ("/Sheet1/A1", {"value": "x" * 32768}, "32,767"),
        ("/Sheet1/A1", {"value": "x", "type": "number"}, "not a number"),
        ("/Sheet1/A1", {"numberformat": '0"x'}, "unmatched"),
        ("/Sheet1/A1", {"link": "javascript:go()"}, "cannot use"),
        ("/Sheet1/A1:B1", {"values": "[[1,2,3]]"}, "do not fit"),
        ("/Sheet1/col[A]", {"width": 300}, "out of range"),
        ("/Sheet1", {"name": "a:b"}, "holds ':'"),
        ("/Sheet1", {"hidden": True}, "only visible sheet"),
    ],
)
def test_what_excel_would_repair_is_refused(stock, path, props, cause):
    assert cause in stock.refuses("set", path, **props)


def test_merges_cannot_overlap(stock):
    stock("set", "/Sheet1/A7:B8", merge=True)
    assert "A7:B8" in stock.refuses("set", "/Sheet1/B8:C9", merge=True)
    stock("set", "/Sheet1/B8", merge=False)
    assert not stock.sheet().merged_cells.ranges


def test_part_of_an_array_cannot_change(stock):
    stock("set", "/Sheet1/E2:E4", arrayformula="B2:B4*2")
    assert "array formula" in stock.refuses("set", "/Sheet1/E3", value=1)
    stock("set", "/Sheet1/E2", value=1)
    assert [cell.value for cell in stock.sheet()["E"]] == [None, 1, None, None, None]


def test_equal_formats_share_one_entry(stock, cli):
    edits = [set_item(f"/Sheet1/A{row}", bold=True, fill="EEEEEE") for row in range(1, 30)]
    cli.batch(stock.name, *edits, set_item("/Sheet1/B1", fill="#eee", bold="yes"))
    stock("set", "/Sheet1/A2", bold=False, fill="none")
    assert len(xpath(stock.file, "xl/styles.xml", "x:cellXfs/x:xf")) == 2
    sheet = stock.sheet()
    assert [sheet[name].font.b for name in ("A1", "A2", "B1")] == [True, False, True]


def test_a_column_format_reaches_old_and_new_cells(stock):
    stock("set", "/Sheet1/col[C]", numberformat="0.00")
    stock("set", "/Sheet1/C9", value=3)
    assert [stock.get(f"/Sheet1/C{row}")["text"] for row in (2, 9)] == ["0.50", "3.00"]


def test_column_settings_split_a_span(blank):
    blank("set", "/Sheet1/A:E", italic=True)
    blank("set", "/Sheet1/col[C]", width=30)
    spans = xpath(blank.file, SHEET, "x:cols/x:col")
    assert [(x.get("min"), x.get("max"), x.get("style")) for x in spans] == [
        ("1", "2", "1"),
        ("3", "3", "1"),
        ("4", "5", "1"),
    ]


def test_replace_spans_runs_and_keeps_their_fonts(blank):
    runs = [{"text": "Net to", "bold": True}, {"text": "tal due"}]
    blank("set", "/Sheet1/A1", runs=json.dumps(runs))
    assert blank("set", "/", "--find", "total", "--replace", "sum")["matched"] == 1
    text = blank.load(rich_text=True).active["A1"].value
    assert isinstance(text, CellRichText)
    assert [str(run) for run in text] == ["Net sum", " due"]
    assert text[0].font.b


def test_replace_in_one_cell_spares_others_that_share_its_string(blank):
    blank.saved_by_openpyxl(lambda _, sheet: sheet.append(["old text", "old text", 5]))
    blank("set", "/Sheet1/A1", "--find", "old", "--replace", "new")
    assert blank.rows() == [["new text", "old text", 5]]
    assert blank("set", "/", "--find", "text", "--replace", "word")["matched"] == 2
    assert blank.rows() == [["new word", "old word", 5]]


def test_find_formats_only_the_match(stock):
    stock("set", "/Sheet1", "--find", "ash", bold=True)
    runs = stock.get("/Sheet1/A4")["children"]
    assert [(r["text"], r["format"].get("bold")) for r in runs] == [
        ("w", None),
        ("ash", True),
        ("er", None),
    ]


def test_rows_are_selected_and_set_by_heading(stock):
    assert stock.paths("row[Count>10 and Price<1]") == ["/Sheet1/row[2]", "/Sheet1/row[4]"]
    stock("set", "/Sheet1/row[Part=bolt]", Count=0)
    stock("remove", "/Sheet1/row[Part!=bolt]")
    assert stock.rows() == [["Part", "Count", "Price"], ["bolt", 0, 1.25]]
    assert "Cuont" in stock.refuses("query", "row[Cuont>1]")


def test_headings_are_found_below_a_title(blank):
    rows = [["Stock list"], [], ["Part", "Due"], ["nut", "2031-01-05"], ["bolt", "2031-03-01"]]
    blank("set", "/Sheet1/A1", values=json.dumps(rows))
    assert blank.paths("row[Due>2031-02-01]") == ["/Sheet1/row[5]"]


def test_sorting_takes_formulas_and_links_along(stock):
    stock("set", "/Sheet1/D2:D5", formula="B2*C2")
    stock("set", "/Sheet1/A5", link="https://example.org/hinge")
    stock("set", "/Sheet1", sort="Count")
    assert [row[0::3] for row in stock.rows()[1:3]] == [["hinge", "=B2*C2"], ["bolt", "=B3*C3"]]
    assert stock.sheet()["A2"].hyperlink.target == "https://example.org/hinge"


def test_ranges_export_compactly(stock):
    stock("set", "/Sheet1/A2", value='a|"b",c')
    exported = {
        f: stock("get", "/Sheet1/A1:B2", "--format", f)["data"] for f in ("csv", "md", "records")
    }
    assert exported == {
        "csv": 'Part,Count\n"a|""b"",c",40',
        "md": '| Part | Count |\n| --- | --- |\n| a\\|"b",c | 40 |',
        "records": [{"Part": 'a|"b",c', "Count": 40}],
    }
    chosen = stock("get", "/Sheet1/row[Count>100]", "--format", "tsv")["data"]
    assert chosen == "Part\tCount\tPrice\nwasher\t300\t0.1"


def test_views_keep_to_their_window(stock, cli):
    shown = cli.run("view", stock.name, "text", "--start", 2, "--max-lines", 1, "--cols", "A,C").out
    assert shown.splitlines()[1] == "[/Sheet1/row[2]] A2=nut\tC2=0.5"
    assert "more rows" in shown.splitlines()[2]
    assert stock("view", "markdown")["data"].startswith("## Sheet1\n\n| Part | Count | Price |")
    assert stock("view", "stats")["data"]["totalCells"] == 15
    assert "B2: [40] ← Number" in stock("view", "annotated")["data"]
    excerpt = stock("raw", "/Sheet1", "--start", 3, "--end", 3, "--cols", "A")["data"]
    assert excerpt.count("<c ") == 1 and "bolt" in excerpt


def test_a_picture_in_a_cell_can_be_saved_again(blank, cli, samples):
    picture = samples / "logo.png"
    items = [
        add_item("/Sheet1", "cell", ref=ref, image=str(picture), alt=ref) for ref in ("A1", "A2")
    ]
    cli.batch(blank.name, *items)
    assert blank("get", "/Sheet1/A2", "--save", "out.png")["data"]["results"][0]["text"] == "A2"
    assert (cli.folder / "out.png").read_bytes() == picture.read_bytes()
    assert sum("/media/" in name for name in parts(blank.file)) == 1


def test_a_dry_run_names_the_cell_that_would_change(stock):
    reply = json.dumps(stock("set", "/Sheet1/B3", "--dry-run", value=13))
    assert '"before": "12"' in reply and '"after": "13"' in reply
    assert stock.rows()[2][1] == 12


@pytest.mark.parametrize(
    ("argv", "said"),
    [
        (["set", "/", "--find", "bolt", "--replace", "screw"], "screw"),
        (["set", "/Sheet1/col[B]", "--prop", "width=21"], "col[B]"),
        (["set", "/Sheet1/A7:B7", "--prop", "merge=true"], "A7:B7"),
        (["add", "/", "--type", "name", "--prop", "name=Tax", "--prop", "ref=0.2"], "namedrange"),
    ],
)
def test_a_dry_run_sees_changes_outside_the_rows(blank, argv, said):
    blank.saved_by_openpyxl(lambda _, sheet: sheet.append(["bolt"]))
    assert said in json.dumps(blank(*argv, "--dry-run")["data"])


@pytest.mark.parametrize("cells", ["none", "B1:C5"])
def test_rows_come_back_when_a_sheets_filter_loses_its_criteria(stock, cells):
    stock("add", "/Sheet1", "--type", "autofilter", range="A1:C5", **{"criteria0.values": "nut"})
    assert stock.sheet().row_dimensions[3].hidden
    stock("set", "/Sheet1", autoFilter=cells)
    assert not any(row.hidden for row in stock.sheet().row_dimensions.values())
