import pptx
from pptx.enum.text import MSO_ANCHOR

from support import add_item, set_item, xpath


def test_slides_inherit_the_text_format_of_their_master_and_layout(cli):
    deck = cli.create(
        "a.pptx",
        set_item("/slidemaster[1]/shape[1]", size=30, bold=True),
        set_item("/slidelayout[1]/shape[1]", size=50, align="left"),
        add_item("/", "slide", layout="Title Slide", title="One"),
        add_item("/", "slide", layout="Title Only", title="Two"),
    )
    titles = [cli.get("a.pptx", f"/slide[{n}]/shape[1]")["format"] for n in (1, 2)]
    assert [title["effective.size"] for title in titles] == ["50pt", "30pt"]
    level = "(//p:sp)[1]//a:lstStyle/a:lvl1pPr"
    assert xpath(deck, "ppt/slideLayouts/slideLayout1.xml", f"{level}/@algn") == ["l"]
    assert xpath(deck, "ppt/slideMasters/slideMaster1.xml", f"{level}/a:defRPr/@b") == ["1"]
    cli.assert_valid("a.pptx")


def test_a_table_aligns_all_its_cells(cli):
    table = add_item("/slide[1]", "table", data="a,b;c,d", valign="middle")
    deck = pptx.Presentation(cli.create("a.pptx", add_item("/", "slide"), table))
    cells = deck.slides[0].shapes[0].table.iter_cells()
    assert [cell.vertical_anchor for cell in cells] == [MSO_ANCHOR.MIDDLE] * 4
