import struct

import pytest

from officecli.generated.preset_adjusts import ADJUSTS
from officecli.render.geometry import Rect
from officecli.render.metafiles import draw_metafile
from render_support import BLUE, RED, WHITE
from support import add_item, parts, repack


def near(color):
    return pytest.approx(color, abs=24)


def test_every_preset_draws(cli, deck):
    names = sorted(ADJUSTS)
    places = [(8 + 50 * (n % 19), 8 + 52 * (n // 19)) for n in range(len(names))]
    size = {"width": "36pt", "height": "36pt", "fill": "FF0000", "line": "0000FF"}
    cli.batch(
        "deck.pptx",
        *(
            add_item("/slide[1]", "shape", size, geometry=name, x=f"{x}pt", y=f"{y}pt")
            for name, (x, y) in zip(names, places, strict=True)
        ),
    )
    assert "warnings" not in cli("view", "deck.pptx", "pdf")
    picture = deck.picture()
    for name, (x, y) in zip(names, places, strict=True):
        assert picture.crop((x, y, x + 36, y + 36)).getextrema()[1][0] < 200, name


def test_outline_rotation_and_gradient(deck):
    deck.add(geometry="ellipse", fill="FF0000")
    deck.add(box=(400, 100, 200, 20), fill="0000FF", rotation=90)
    deck.add(box=(100, 300, 400, 50), gradient="FF0000-0000FF-0", line="none")
    picture = deck.picture()
    spots = [(200, 150), (104, 104), (500, 30), (420, 110), (105, 325), (495, 325)]
    colors = [RED, WHITE, BLUE, WHITE, RED, BLUE]
    assert [picture.getpixel(spot) for spot in spots] == list(map(near, colors))


def test_a_cropped_picture(deck, png):
    deck.add("picture", src=png)
    deck.add("picture", box=(400, 100, 200, 100), src=png, cropLeft="55%")
    picture = deck.picture()
    assert [picture.getpixel((x, 150)) for x in (120, 280, 420, 390)] == [RED, BLUE, BLUE, WHITE]


def test_a_shadow_falls_outside(deck):
    deck.add(fill="FF0000", shadow="000000-4-45-10-80")
    picture = deck.picture()
    assert picture.getpixel((303, 160))[0] < 128
    assert picture.getpixel((95, 150)) == WHITE


def test_a_bent_connector_is_not_clipped(cli, deck):
    deck.add("connector", shape="elbow", line="FF0000", lineWidth="6pt", tailEnd="triangle")
    picture = deck.picture()
    spots = [(150, 98), (200, 150), (250, 201), (284, 206)]
    assert [picture.getpixel(spot) for spot in spots] == [near(RED)] * 4
    assert picture.getpixel((150, 125)) == WHITE


def test_a_slide_number_is_aligned_by_its_layout(cli, deck):
    deck.add("slide", "/", None, title="Numbered")
    path = deck.add("placeholder", "/slide[2]", None, phType="sldNum")
    assert "algn" not in parts(deck.file)["ppt/slides/slide2.xml"].decode()
    place = cli.get("deck.pptx", path)["format"]
    assert "x" not in place
    assert deck.place("2", page=1)[2] > 860


def test_one_unreadable_slide_does_not_stop_the_rest(cli, deck):
    deck.add("textbox", text="First")
    for number, text in ((2, "Second"), (3, "Third")):
        deck.add("slide", "/", None)
        deck.add("textbox", f"/slide[{number}]", text=text)
    name = "ppt/slides/slide2.xml"
    for damage in (b'x="wide"', b"<"):
        whole = parts(deck.file)[name]
        repack(deck.file, {name: whole.replace(b'x="1270000"', damage)})
        (warning,) = cli("view", "deck.pptx", "pdf")["warnings"]
        assert "/slide[2]" in warning["message"]
        assert (deck.lines(0), deck.lines(2)) == (["First"], ["Third"])
        repack(deck.file, {name: whole})


def test_numbering_and_columns(deck):
    deck.add(
        "textbox", box=(100, 100, 400, 55), text="ash\nbeech\ncedar", list="numbered", columns=2
    )
    assert " ".join(deck.lines()).split() == ["1.", "ash", "2.", "beech", "3.", "cedar"]
    assert deck.place("cedar")[0] > 300 > deck.place("beech")[0]


def test_a_table_takes_its_style_and_grows(deck):
    data = "Pier,Note;North,a note that needs several lines in so narrow a cell;South,none"
    deck.add("table", box=(100, 100, 300, 90), data=data, style="medium2-accent1")
    assert deck.picture().getpixel((230, 110)) == near((0x44, 0x72, 0xC4))
    assert deck.place("South")[1] > 200


def wmf():
    def record(kind, *words):
        return struct.pack(f"<IH{len(words)}h", 3 + len(words), kind, *words)

    red_brush, select = record(0x2FC, 0, 255, 0, 0), record(0x12D, 0)
    window, left_half = record(0x20C, 10, 20), record(0x41B, 10, 10, 0, 0)
    return b"\1\0\x09\0" + bytes(14) + window + red_brush + select + left_half


def emf():
    def record(kind, *numbers):
        return struct.pack(f"<2I{len(numbers)}i", kind, 8 + 4 * len(numbers), *numbers)

    header = record(1, 0, 0, 20, 10, 0, 0, 2000, 1000, 0x464D4520, *[0] * 7, 100, 100, 100, 100)
    return header + record(39, 1, 0, 255, 0) + record(37, 1) + record(43, 0, 0, 10, 10)


@pytest.mark.parametrize("data", [wmf(), emf(), b"no picture"], ids=["wmf", "emf", "damaged"])
def test_other_pictures(cli, deck, png, data):
    path = deck.add("picture", src=png)
    repack(deck.file, {next(name for name in parts(deck.file) if "media/" in name): data})
    if data == b"no picture":
        assert path in cli("view", "deck.pptx", "pdf")["warnings"][0]["message"]
        assert deck.lines() == ["A picture"]
    else:
        picture = deck.picture()
        assert [picture.getpixel((x, 150)) for x in (150, 250)] == [RED, WHITE]


def test_an_svg_picture_is_drawn_but_reads_no_other_file(deck, png):
    deck.add("picture", src=png)
    markup = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">'
        f'<image href="{png}" width="20" height="10"/>'
        '<rect width="5" height="10" fill="blue"/></svg>'
    )
    repack(deck.file, {next(name for name in parts(deck.file) if "media/" in name): markup})
    picture = deck.picture()
    assert [picture.getpixel((x, 150)) for x in (120, 180, 280)] == [BLUE, WHITE, WHITE]


def test_a_damaged_compressed_metafile_is_no_drawing():
    assert draw_metafile(b"\x1f\x8b" + bytes(60), Rect(0, 0, 10, 10), None) is None
