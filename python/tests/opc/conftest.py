import docx
import pytest


@pytest.fixture
def letter(cli):
    document = docx.Document()
    document.add_paragraph("Dear all")
    document.save(cli.folder / "letter.docx")
    return cli.folder / "letter.docx"
