"""`diff` compares words and their formatting, not where the runs are cut."""

import docx
import pptx
import pytest
from docx.oxml import OxmlElement


def write(file, pieces):
    """A piece that starts with * is bold."""
    if file.suffix == ".docx":
        document = docx.Document()
        paragraph = document.add_paragraph()
    else:
        document = pptx.Presentation()
        slide = document.slides.add_slide(document.slide_layouts[6])
        paragraph = slide.shapes.add_textbox(0, 0, 900000, 900000).text_frame.paragraphs[0]
    for piece in pieces.split("|"):
        run = paragraph.add_run()
        run.text, run.font.bold = piece.lstrip("*"), piece.startswith("*") or None
    document.save(file)
    return file


@pytest.mark.parametrize("extension", ["docx", "pptx"])
@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Pay in ten days", "Pay i|n te|n days", []),
        ("*Pay in ten days", "*Pay i|*n ten days", []),
        ("Pay |*in ten| days", "Pa|y |*in|* ten| days", []),
        ("Pay in ten days", "Pay in |*ten| days", ["bold"]),
        ("Pay in ten days", "Pay in |*ten| weeks", ["text", "bold"]),
    ],
)
def test_only_what_a_reader_would_see_is_listed(cli, extension, old, new, changed):
    files = write(cli.folder / f"a.{extension}", old), write(cli.folder / f"b.{extension}", new)
    assert [change["property"] for change in cli("diff", *files)["data"]["changes"]] == changed


def test_a_recut_paragraph_is_not_taken_for_the_new_one_before_it(cli):
    old, new = write(cli.folder / "a.docx", "Pay now"), write(cli.folder / "b.docx", "Pay| now")
    document = docx.Document(new)
    document.paragraphs[0].insert_paragraph_before("Terms")
    document.save(new)
    changes = cli("diff", old, new)["data"]["changes"]
    assert [(change["change"], change["after"]) for change in changes] == [("added", "Terms")]


def test_a_redline_tracks_the_formatting_of_a_run_with_no_words(cli):
    for name, italic in (("a", None), ("b", True)):
        document = docx.Document()
        (run := document.add_paragraph("See").add_run()).italic = italic
        run._r.append(OxmlElement("w:pgNum"))
        document.save(cli.folder / f"{name}.docx")
    cli("diff", cli.folder / "a.docx", cli.folder / "b.docx", "-o", out := cli.folder / "r.docx")
    run = docx.Document(out).paragraphs[0].runs[1]
    assert run.italic
    assert run._r.xpath("w:rPr/w:rPrChange")


def changes_between(cli, old, new):
    for name, texts in (("a", old), ("b", new)):
        document = docx.Document()
        for text in texts:
            document.add_paragraph(text)
        document.save(cli.folder / f"{name}.docx")
    changes = cli("diff", cli.folder / "a.docx", cli.folder / "b.docx")["data"]["changes"]
    return sorted((change["change"], change["before"], change["after"]) for change in changes)


def test_a_paragraph_between_two_that_trade_places_has_not_moved(cli):
    assert changes_between(cli, "ABC", "CBA") == [
        ("moved", "/body/p[1]", "/body/p[3]"),
        ("moved", "/body/p[3]", "/body/p[1]"),
    ]


@pytest.mark.parametrize("added", [[], ["Title"]])
def test_a_blank_line_between_two_edits_of_a_long_document_has_not_moved(cli, added):
    old = [text for n in range(150) for text in (f"Clause {n}", "")]
    new = [f"{text}." if text in ("Clause 1", "Clause 2", "Clause 148") else text for text in old]
    kinds = [kind for kind, _, _ in changes_between(cli, old, added + new)]
    assert kinds == ["added"] * len(added) + ["changed"] * 3
