import pytest

from render_support import BLUE, RED, WHITE
from support import SLIDE, edit_part


def ink(picture, box):
    """The rectangle, in the picture's coordinates, around what is dark inside a box."""
    found = picture.convert("L").crop(box).point(lambda v: 255 * (v < 128)).getbbox()
    return found and tuple(v + box[n % 2] for n, v in enumerate(found))


def test_a_line_takes_its_gradient(deck):
    deck.add(lineGradient="FF0000-0000FF-0", lineWidth="10pt")
    left, right = (deck.picture().getpixel((x, 150)) for x in (100, 300))
    assert (left, right) == (pytest.approx(RED, abs=9), pytest.approx(BLUE, abs=9))


def test_a_triple_line_shows_what_is_behind_it(deck):
    deck.add(box=(0, 0, 400, 300), fill="0000FF")
    deck.add(line="FF0000:24", cmpd="tri")
    picture = deck.picture()
    assert [picture.getpixel((x, 150)) for x in (90, 94, 100, 106, 110)] == [RED, BLUE] * 2 + [RED]


def test_a_line_can_lie_inside(deck):
    deck.add(line="FF0000:20", lineAlign="in")
    picture = deck.picture()
    assert [picture.getpixel((x, 150)) for x in (95, 115)] == [WHITE, RED]


def test_a_path_gradient_follows_the_edges(deck):
    deck.add(gradient="path:FF0000-0000FF")
    picture = deck.picture()
    edges = [picture.getpixel(spot) for spot in ((200, 101), (101, 150))]
    assert edges == [pytest.approx(BLUE, abs=12)] * 2
    assert picture.getpixel((200, 150)) == pytest.approx(RED, abs=12)


def test_an_overlay_blends_with_the_fill(deck):
    deck.add(fill="FFFF00")
    magenta = b'<a:solidFill><a:srgbClr val="FF00FF"/></a:solidFill>'
    effect = b'<a:effectLst><a:fillOverlay blend="mult">%b</a:fillOverlay></a:effectLst>' % magenta
    edit_part(deck.file, SLIDE, b"</p:spPr>", effect + b"</p:spPr>")
    assert deck.picture().getpixel((200, 150)) == RED


def test_a_group_casts_one_shadow(cli, deck):
    group = deck.add("group", box=None)
    deck.add(parent=group, fill="FF0000")
    cli("set", "deck.pptx", group, shadow="000000-2-0-20-100")
    assert deck.picture().getpixel((310, 150)) == (0, 0, 0)


def test_the_text_of_an_unfilled_shape_casts_its_shadow(deck):
    deck.add("textbox", text="H", size="40pt", shadow="000000-0-0-100-100")
    assert ink(deck.picture(), (200, 100, 300, 200))


def test_a_bevel_is_lit_from_above(deck):
    deck.add(fill="808080", bevel="circle-10-10")
    top, middle, bottom = (deck.picture().getpixel((200, y))[0] for y in (102, 150, 197))
    assert top - 20 > middle == 128 > bottom + 20


def test_a_turned_shape_narrows_and_shows_its_side(deck):
    deck.add(fill="FF0000", rot3d="0,60,0", depth=30)
    picture = deck.picture()
    assert [picture.getpixel((x, 150)) for x in (140, 160, 285)] == [WHITE, RED, WHITE]
    assert 100 < picture.getpixel((265, 150))[0] < 200


def test_warped_text_fills_its_shape_and_can_be_selected(deck):
    deck.add("textbox", text="HHHHHH", textWarp="textSlantUp")
    picture = deck.picture()
    left, right = ink(picture, (100, 0, 130, 540)), ink(picture, (270, 0, 300, 540))
    assert (right[1], left[3]) == pytest.approx((104, 196), abs=3)
    assert left[1] > 140 and right[3] < 160
    assert deck.lines() == ["HHHHHH"]


def test_an_arch_keeps_the_size_of_its_text(deck):
    deck.add("textbox", text="HHHHHHHHHHHH", textWarp="textArchUp")
    picture = deck.picture()
    whole, middle = ink(picture, (0, 0, 960, 540)), ink(picture, (190, 0, 210, 540))
    assert middle[3] - middle[1] == pytest.approx(12, abs=2)
    assert whole[3] > middle[3] + 8


def test_stacked_text_has_a_letter_to_a_line(deck):
    deck.add("textbox", text="lit", textdirection="stacked")
    tops = [deck.place(letter)[3] for letter in "lit"]
    assert (tops[1] - tops[0], tops[2] - tops[1]) == pytest.approx((21.6, 21.6), abs=1)


def test_a_hanging_indent_with_no_margin_takes_no_room(deck):
    deck.add("textbox", text="First " + "word " * 6 + "Last", indent="-30pt", marginLeft=0)
    assert deck.place("First")[0] < 110
    assert ink(deck.picture(), (0, 128, 960, 150))[0] < 110
