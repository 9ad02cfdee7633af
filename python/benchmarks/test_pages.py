"""Every page of a long document, beside LibreOffice."""

from pathlib import Path

import pypdfium2
import pytest

from support import Cli, libreoffice_convert


@pytest.mark.parametrize("tool", ["officecli", "libreoffice"])
def test_long_document_as_pdf(race, tool, scale, tmp_path):
    def job(file):
        if tool == "libreoffice":
            return libreoffice_convert(Path(file), "pdf")
        Cli(tmp_path)("view", file, "pdf", "-o", "out.pdf")
        return tmp_path / "out.pdf"

    assert len(pypdfium2.PdfDocument(race("docx", job, rounds=1))) > 500 * scale
