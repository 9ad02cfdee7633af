"""Checked by mypy, never run: each `type: ignore` marks a mistake that a user must be told of."""

from io import BytesIO
from pathlib import Path
from typing import assert_type

import docx

import officecli
from officecli.generated.models.docx.paragraph import ParagraphProps


def use(path: Path) -> None:
    with officecli.open(path) as doc, doc.transaction():
        added = doc.add("/body", ParagraphProps(text="Hi", size=12, align="center"))
        assert_type(doc.get(added).children[0].text, str)
        doc.set(doc.query("run")[0], {"bold": True}, space_before="6pt")
        assert_type(doc.validate()[0]["rule"], str)
        doc.view("text", max_lines=3, out=path)
        doc.batch([], best_effort=True)
        doc.save(BytesIO())
        ParagraphProps(algin="center")  # type: ignore[call-arg]
        ParagraphProps(align="sideways")  # type: ignore[arg-type]
        doc.view("text", max_line=3)  # type: ignore[call-arg]
        doc.import_csv("/Sheet1", path, date_order="ydm")  # type: ignore[arg-type]
    officecli.open(docx.Document()).to_docx().add_paragraph("Hi")
    officecli.open(BytesIO())
    officecli.open(3)  # type: ignore[arg-type]
    officecli.opne(path)  # type: ignore[attr-defined]
