"""The Python API, as a program would use it."""

import io
from datetime import date

import docx
import openpyxl
import pptx
import pytest

import officecli
from officecli.generated.models.docx.paragraph import ParagraphProps
from support import add_item


def texts(file):
    return [paragraph.text for paragraph in docx.Document(file).paragraphs]


def test_it_saves_once_and_only_without_an_error(tmp_path):
    with officecli.create(file := tmp_path / "a.docx") as document:
        path = document.add("/body", "paragraph", text="one", space_before="6pt", font_bold=True)
        document.add("/body", ParagraphProps(text="zero", align="center"), before=path)
        assert not file.exists()
    with pytest.raises(officecli.OfficeError) as raised, officecli.open(file) as document:
        node = document.get(path)
        assert (node.text, node.format["spaceBefore"], node.children[0].type) == (
            "one",
            "6pt",
            "run",
        )
        document.remove(path)
        document.set("/body/p[1]", italic=True, bolt=True)
    assert raised.value.code == "unsupported_property" and texts(file) == ["zero", "one"]
    with pytest.raises(officecli.OfficeError, match="exists"):
        officecli.create(file)
    officecli.create(file, "--force").close()
    officecli.undo(file)
    assert texts(file) == ["zero", "one"]


def test_transactions_nest():
    document = officecli.create(type="docx")
    with document.transaction():
        document.add("/body", "p", text="kept")
        with pytest.raises(KeyError), document.transaction():
            document.add("/body", "p", text="undone")
            raise KeyError
    assert [paragraph.text for paragraph in document.to_docx().paragraphs] == ["kept"]


def test_envelopes_warnings_and_dry_runs():
    document = officecli.create(type="docx")
    assert document.send({"op": "get", "path": "/body/p[9]"})["error"]["code"] == "not_found"
    item = add_item("/body", "p", text="x")
    assert document.batch([item], dry_run=True)["data"]["changes"][0]["after"] == "x"
    assert document.batch([item])["data"]["summary"]["succeeded"] == len(document.query("p")) == 1
    with pytest.warns(officecli.OfficeWarning, match="not found"):
        assert document.replace("absent", "y") == 0


def test_streams_and_the_other_libraries():
    stream = io.BytesIO(officecli.create(type="docx").to_bytes())
    with officecli.open(stream) as document:
        document.add("/body", "p", text="x")
    assert (
        texts(stream) == ["x"]
        and officecli.open(docx.Document(stream)).get("/body/p[1]").text == "x"
    )
    book = officecli.open(openpyxl.Workbook())
    book.set("/Sheet/A1", values=[[date(2025, 1, 31), 2]])
    assert [cell.value for cell in book.to_openpyxl().active[1]][1] == 2
    assert book.to_openpyxl().active["A1"].value.date() == date(2025, 1, 31)
    deck = officecli.open(pptx.Presentation())
    deck.add("/", "slide", title="Hello")
    assert deck.to_pptx().slides[0].shapes.title.text == "Hello"


def test_a_slide_shows_in_a_notebook():
    deck = officecli.create(type="pptx")
    slide = deck.get(deck.add("/", "slide", title="Hello"))
    for shown in (deck, slide, deck.screenshot(1)):
        assert shown._repr_png_().startswith(b"\x89PNG")
