"""Every page of a long document, beside LibreOffice."""

from pathlib import Path

import pypdfium2

from support import Cli, libreoffice_convert


def test_long_document_as_pdf(race, large, scale, tmp_path):
    def ours(file):
        Cli(tmp_path)("view", file, "pdf", "-o", "out.pdf")
        return tmp_path / "out.pdf"

    for pdf in race(large("docx"), ours, lambda file: libreoffice_convert(Path(file), "pdf")):
        assert len(pypdfium2.PdfDocument(pdf)) > 500 * scale
