"""Shared by the tests of `merge`."""

import docx


def letter(cli, *paragraphs, rows=()):
    """A template. ¦ starts a new run, and the second run of a paragraph is bold."""
    document = docx.Document()
    for pieces in paragraphs:
        paragraph = document.add_paragraph()
        for number, piece in enumerate(pieces.split("¦")):
            paragraph.add_run(piece).bold = number == 1
    if rows:
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.sections[0].footer.paragraphs[0].text = "For {{who}}"
    document.save(cli.folder / "t.docx")
    return cli.folder / "t.docx"
