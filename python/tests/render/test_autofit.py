"""Text, shapes and columns that are fitted by measuring."""

from render_support import LONG, issues
from support import SLIDE, set_item, xpath


def stored_scale(deck):
    return xpath(deck.file, SLIDE, "//a:normAutofit/@fontScale")


def test_shrinking_stores_a_scale_that_fits_and_follows_the_text(cli, deck):
    path = deck.add("textbox", box=(100, 100, 300, 80), text=LONG, autoFit="shrink")
    assert 40_000 < int(stored_scale(deck)[0]) <= 85_000
    assert max(deck.place(word)[3] for word in ("committee", "time")) < 180
    assert issues(cli, "deck.pptx") == []
    cli("set", "deck.pptx", path, text="Short")
    assert stored_scale(deck) == []
    cli.assert_valid("deck.pptx")


def test_text_that_needs_less_than_a_quarter_fits_with_a_warning(cli, deck):
    path = deck.add("textbox", box=(100, 100, 120, 50), text=LONG, size=40)
    (warning,) = cli("set", "deck.pptx", path, autoFit="shrink")["warnings"]
    assert "fits only at" in warning["message"]
    assert int(stored_scale(deck)[0]) < 25_000
    assert max(deck.place(word)[3] for word in ("committee", "time")) < 150
    (warning,) = cli("set", "deck.pptx", path, height="8pt")["warnings"]
    assert "at no size" in warning["message"]


def test_a_given_scale_outlasts_edits_that_leave_the_text_alone(cli, deck):
    path = deck.add("textbox", text=LONG, fontScale="90%")
    cli("set", "deck.pptx", path, fill="EEEEEE", x="1cm", color="FF0000")
    assert stored_scale(deck) == ["90000"]


def test_a_shape_grows_to_its_text(cli, deck):
    deck.add("textbox", box=(100, 100, 300, 20), text=LONG, autoFit="shape")
    (height,) = xpath(deck.file, SLIDE, "//p:sp//a:ext/@cy")
    assert int(height) / 12700 > 120
    assert issues(cli, "deck.pptx") == []


def test_a_fitted_column_holds_large_bold_figures(cli):
    look = {"numberformat": "#,##0.00", "font.size": 24, "font.bold": True}
    cli.create("a.xlsx", set_item("/Sheet1/A1", look, value=1234567))
    cli("set", "a.xlsx", "/Sheet1/col[A]", autofit="true")
    assert issues(cli, "a.xlsx") == []
