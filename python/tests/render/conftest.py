import io

import pypdfium2
import pytest
from PIL import Image

from support import add_item


class Deck:
    """A deck of blank slides, and ways to look at it. One pixel is one point."""

    def __init__(self, cli):
        self.cli = cli
        self.file = cli.create("deck.pptx", add_item("/", "slide"))

    def add(self, kind="shape", parent="/slide[1]", box=(100, 100, 200, 100), **props):
        place = dict(
            zip(("x", "y", "width", "height"), (f"{v}pt" for v in box or ()), strict=False)
        )
        return self.cli("add", "deck.pptx", parent, "--type", kind, **place, **props)["path"]

    def picture(self, *options):
        outcome = self.cli.run(
            "view", "deck.pptx", "screenshot", "-o", "out.png", "--screenshot-width", 960, *options
        )
        assert outcome.reply.success, outcome.err
        return Image.open(io.BytesIO(outcome.reply.images[0])).convert("RGB")

    def pdf(self, *options):
        self.cli("view", "deck.pptx", "pdf", "-o", "out.pdf", *options)
        return pypdfium2.PdfDocument((self.cli.folder / "out.pdf").read_bytes())

    def lines(self, page=0):
        return self.pdf()[page].get_textpage().get_text_range().splitlines()

    def place(self, word, page=0):
        """The left, top, right and bottom of a word."""
        text = (sheet := self.pdf()[page]).get_textpage()
        start, count = text.search(word).get_next()
        first, last = text.get_charbox(start), text.get_charbox(start + count - 1)
        return first[0], sheet.get_height() - first[3], last[2], sheet.get_height() - first[1]


@pytest.fixture
def deck(cli):
    return Deck(cli)


@pytest.fixture
def png(tmp_path):
    """Red on the left, blue on the right."""
    bitmap = Image.new("RGB", (40, 20), "blue")
    bitmap.paste("red", (0, 0, 20, 20))
    bitmap.save(tmp_path / "halves.png")
    return tmp_path / "halves.png"


@pytest.fixture
def three(deck):
    """Three slides, which say One, Two and Three."""
    deck.add("textbox", text="One")
    for title in ("Two", "Three"):
        deck.add("slide", "/", None, title=title)
    return deck
