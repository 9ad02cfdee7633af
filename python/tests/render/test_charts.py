import io
import re
from datetime import date

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from officecli.charts.types import FAMILIES
from render_support import BLUE, RED
from support import add_item, parts, repack

BOX = (100, 50, 600, 400)


def chart(deck, kind, data="Sales:10,20,40", categories="Ash,Birch,Cedar", **props):
    return deck.add("chart", box=BOX, chartType=kind, data=data, categories=categories, **props)


def words(deck):
    root = etree.fromstring(deck.cli.run("view", "deck.pptx", "svg").out.encode())
    return " ".join(root.itertext()).split()


def dots(picture, color):
    """Where a picture has exactly this colour."""
    data, wanted = picture.tobytes(), bytes(color)
    found = (n // 3 for n in range(0, len(data), 3) if data[n : n + 3] == wanted)
    return [divmod(n, picture.width)[::-1] for n in found]


@pytest.mark.parametrize("kind", [*FAMILIES, "column3d", "line3d", "pie3d", "percentStackedArea"])
def test_every_type_draws_its_data(cli, deck, kind):
    single = kind in ("waterfall", "funnel", "treemap", "sunburst", "histogram", "pareto")
    data = "A:30,50,90" if single else "A:30,50,90;B:10,20,15;C:20,30,60"
    path = chart(deck, kind, data, "1,2,3", legend="none")
    assert "warnings" not in cli("view", "deck.pptx", "pdf")
    group = cli.run("view", "deck.pptx", "svg").out.partition(f'data-path="{path}"')[2]
    colored = re.findall(r'(?:fill|stroke)="#(?!(\w\w)\1\1)', group)
    assert colored or (kind == "stock" and group.count("<path") > 9)


def test_columns_stand_in_proportion_and_a_point_keeps_its_own_colour(cli, deck):
    path = chart(deck, "column", "Sales:10,20,40", legend="none", colors="FF0000")
    cli("set", "deck.pptx", path, **{"series1.point3.color": "0000FF"})
    picture = deck.picture()
    red, blue = ([y for _, y in dots(picture, color)] for color in (RED, BLUE))
    assert max(red) == max(blue)
    assert (max(blue) - min(blue)) / (max(red) - min(red)) == pytest.approx(2, abs=0.05)


def test_slices_start_at_the_top_and_go_clockwise(deck):
    chart(deck, "pie", "Share:1,3", "Ash,Birch", legend="none", colors="FF0000,0000FF")
    picture = deck.picture()
    red, blue = dots(picture, RED), dots(picture, BLUE)
    assert len(blue) / len(red) == pytest.approx(3, abs=0.15)
    assert min(red)[0] == pytest.approx(400, abs=3)


@pytest.mark.parametrize(
    ("values", "props", "labels"),
    [
        ("4.3,2.5,5", {}, "0 1 2 3 4 5 6"),
        (
            "2000,2001,2003",
            {},
            "1998.5 1999 1999.5 2000 2000.5 2001 2001.5 2002 2002.5 2003 2003.5",
        ),
        ("-30,10,45", {}, "-40 -30 -20 -10 0 10 20 30 40 50"),
        ("3,40,900", {"logBase": 10}, "1 10 100 1000"),
        ("1,2,3", {"axisMax": 4, "majorUnit": 2, "axisNumFmt": "$0.00"}, "$0.00 $2.00 $4.00"),
    ],
)
def test_scales(deck, values, props, labels):
    chart(deck, "column", f"Sales:{values}", legend="none", **props)
    assert [word for word in words(deck) if not word.isalpha()] == labels.split()


def test_a_secondary_axis_has_its_own_scale_on_the_right(deck):
    chart(deck, "combo", "Units:1,2,5;Cost:100,300,850", secondaryAxis="2")
    assert deck.place("6")[0] < 140 < 650 < deck.place("900")[0]


def test_labels_legend_and_trendline(deck):
    chart(deck, "pie", "Share:1,1,2", dataLabels="percent", title="Woods", legend="right")
    assert {"Woods", "25%", "50%", "Cedar"} <= set(words(deck))
    chart(deck, "scatter", "Growth:3,5,7", "1,2,3", trendline="linear", legend="bottom")
    assert "Linear (Growth)" in " ".join(words(deck))


@pytest.mark.parametrize("values", ["0,0,0", "-1,-2,-3", "5", "1e30,1e-30,7"])
def test_odd_values_still_draw(cli, deck, values):
    categories = ",".join("123"[: values.count(",") + 1])
    props = {"data": ";".join(f"{name}:{values}" for name in "ABC"), "categories": categories}
    items = [add_item("/slide[1]", "chart", props, chartType=kind) for kind in FAMILIES]
    for item in items:
        if item["props"]["chartType"] == "waterfall":
            item["props"]["data"] = f"A:{values}"
    cli.batch("deck.pptx", *items)
    assert "warnings" not in cli("view", "deck.pptx", "pdf")


def test_crowded_categories_are_thinned_out(deck):
    names = ",".join(f"Week{n}" for n in range(200))
    chart(deck, "line", "Load:" + ",".join(["1"] * 200), names)
    assert 10 < " ".join(deck.lines()).count("Week") < 70


def test_dates_stand_in_proportion_to_time(deck):
    data = CategoryChartData()
    data.categories = [date(2031, 1, 1), date(2031, 2, 1), date(2031, 5, 1)]
    data.add_series("Rain", [1, 2, 3])
    other = Presentation(io.BytesIO(deck.file.read_bytes()))
    other.slides[0].shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9_000_000, 5_000_000, data)
    other.save(deck.file)
    assert {"2031-03", "2031-04"} <= {word[:7] for word in words(deck)}


@pytest.mark.parametrize(("file", "parent"), [("a.docx", "/body"), ("a.xlsx", "/Sheet1")])
def test_pages_and_sheets_draw_charts_too(cli, file, parent):
    props = {"chartType": "bar", "data": "Sales:1,2", "categories": "Ash,Birch", "title": "<Woods>"}
    cli.create(file, add_item(parent, "chart", props))
    svg = cli.run("view", file, "svg").out
    assert "&lt;Woods&gt;" in svg and "Birch" in svg


def change_chart(deck, *swaps):
    name = next(name for name in parts(deck.file) if re.search(r"/chart\w*\d+\.xml$", name))
    markup = parts(deck.file)[name].decode()
    for pattern, replacement in swaps:
        markup, count = re.subn(pattern, replacement, markup)
        assert count
    repack(deck.file, {name: markup})


def test_a_column_with_depth_has_a_shaded_side_and_top(deck):
    chart(deck, "column3d", "Sales:10", "Ash", colors="FF0000", legend="none")
    picture = deck.picture()
    front, side, top = (dots(picture, (red, 0, 0)) for red in (255, 158, 204))
    assert max(side)[0] > max(front)[0] + 10
    assert min(y for _, y in top) < min(y for _, y in front) - 10


def test_a_pie_with_depth_is_wider_than_tall(deck):
    chart(deck, "pie3d", "Sales:10", "Ash", colors="FF0000", legend="none")
    xs, ys = zip(*dots(deck.picture(), RED), strict=True)
    assert (max(ys) - min(ys)) / (max(xs) - min(xs)) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("plot", ["surfaceChart", "surface3DChart"])
def test_a_surface_is_coloured_in_bands(cli, deck, plot):
    chart(deck, "line3d", "Near:0,1,2;Far:1,2,3", legend="right")
    change_chart(deck, ("line3DChart", plot))
    assert "warnings" not in cli("view", "deck.pptx", "pdf")
    assert {"Near", "Far", "Ash", "0-0.5", "2.5-3"} <= set(words(deck))
    assert ("1.5" in words(deck)) == (plot == "surface3DChart")
    colors = deck.picture().crop((150, 100, 600, 400)).getcolors(10**6)
    assert sum(count > 400 and len(set(color)) > 1 for count, color in colors) >= 5


def test_display_units_are_named(deck):
    chart(deck, "column", "Sales:1000,4000,9000", dispUnits="thousands")
    assert {"Thousands", "9"} <= set(words(deck))


def test_empty_points_of_whole_columns_are_left_out(deck):
    chart(deck, "column")
    before = words(deck)
    change_chart(deck, ('ptCount val="3"', 'ptCount val="100000"'))
    assert words(deck) == before


def test_newer_charts_name_their_categories_below_the_plot(deck):
    chart(deck, "waterfall", "Cash:-40,20,-30", dataLabels="none")
    assert deck.place("Birch")[1] > deck.place("-40")[3]
