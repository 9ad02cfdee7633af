"""LibreOffice draws a long report's charts as it draws one alone."""

import os

import pypdfium2

from support import add_item, need_program


def test_a_pie_stays_round_among_many_charts(cli):
    need_program("soffice")
    cli.environ["PATH"] = os.environ["PATH"]
    size = {"width": "14cm", "height": "5cm", "legend": "none"}
    pie = add_item("/body", "chart", size, chartType="pie", data="Share:1,2")
    cli.create("report.docx", pie, add_item("/body", "pagebreak"), *[pie] * 22)
    cli("view", "report.docx", "pdf", "--render", "native", "--out", "report.pdf")
    page = pypdfium2.PdfDocument(cli.folder / "report.pdf")[0].render().to_pil()
    left, top, right, bottom = page.convert("L").point(lambda level: 255 * (level < 200)).getbbox()
    assert 0.95 < (right - left) / (bottom - top) < 1.05
