"""`diff` compares words and their formatting, not where the runs are cut."""

import docx
import pptx
import pytest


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
