"""Open, change and save a large file, beside the usual library for its format."""

import csv
import itertools
from pathlib import Path

import docx
import large_files
import openpyxl
import pptx
import pytest

import officecli
from officecli.check.validation import validate

WORD = large_files.VOCABULARY[0]


def beside(library):
    return pytest.mark.parametrize("tool", ["officecli", library])


def edit(file, path, **props):
    with officecli.open(file) as document:
        document.set(path, props)


def read(file, path):
    with officecli.open(file) as document:
        return document.get(path, depth=0)["text"]


@beside("openpyxl")
def test_workbook_read_cell(race, tool, scale):
    row = int(90_000 * scale)

    def theirs(file):
        return str(openpyxl.load_workbook(file, read_only=True)["Data"][f"A{row}"].value)

    job = theirs if tool == "openpyxl" else lambda file: read(file, f"/Data/A{row}")
    assert race("xlsx", job) == str(row - 1)


@beside("openpyxl")
def test_workbook_edit_cell(race, tool, scale):
    cell = f"I{int(50_000 * scale)}"

    def job(file):
        if tool == "officecli":
            edit(file, f"/Data/{cell}", value="Changed")
        else:
            book = openpyxl.load_workbook(file)
            book["Data"][cell] = "Changed"
            book.save(file)
        return file

    assert read(race("xlsx", job), f"/Data/{cell}") == "Changed"


@beside("openpyxl")
def test_workbook_read_all(race, tool, scale):
    def job(file):
        if tool == "officecli":
            return len(officecli.open(file).view("text")["sheets"][0]["rows"])
        return sum(1 for _ in openpyxl.load_workbook(file, read_only=True)["Data"].values)

    assert race("xlsx", job) >= int(100_000 * scale)


@beside("openpyxl")
def test_workbook_edit_inputs(race, tool, scale):
    """Every tenth row's input changes. openpyxl leaves the formulas with no results."""
    cells = [f"F{row}" for row in range(2, int(100_000 * scale), 10)]

    def job(file):
        if tool == "officecli":
            with officecli.open(file) as document:
                for cell in cells:
                    document.set(f"/Data/{cell}", value=7)
        else:
            book = openpyxl.load_workbook(file)
            for cell in cells:
                book["Data"][cell] = 7
            book.save(file)
        return file

    assert read(race("xlsx", job), f"/Data/{cells[-1]}") == "7"


@beside("openpyxl")
def test_workbook_insert_row(race, tool):
    def job(file):
        if tool == "officecli":
            with officecli.open(file) as document:
                document.send({"command": "add", "parent": "/Data", "type": "row", "index": 3})
        else:  # which moves the cells, but not the references to them
            book = openpyxl.load_workbook(file)
            book["Data"].insert_rows(3)
            book.save(file)
        return file

    assert read(race("xlsx", job, rounds=1), "/Data/A4") == "2"


@beside("openpyxl")
def test_workbook_import(race, tool):
    def job(source):
        file = f"{source}.xlsx"
        if tool == "officecli":
            document = officecli.create(type="xlsx")
            document.send({"command": "import", "parent": "/Sheet1", "source": source})
            Path(file).write_bytes(document.to_bytes())
        else:
            book = openpyxl.Workbook(write_only=True)
            sheet = book.create_sheet("Sheet1")
            with open(source, newline="", encoding="utf-8") as lines:
                for row in csv.reader(lines):
                    sheet.append(row)
            book.save(file)
        return file

    assert read(race("csv", job, rounds=1), "/Sheet1/A3") == "2"


@beside("python-docx")
def test_document_edit_paragraph(race, tool, scale):
    number = int(15_000 * scale)

    def job(file):
        if tool == "officecli":
            edit(file, f"/body/p[{number}]", text="Changed")
        else:
            document = docx.Document(file)
            document.paragraphs[number - 1].text = "Changed"
            document.save(file)
        return file

    assert read(race("docx", job), f"/body/p[{number}]") == "Changed"


@beside("python-docx")
def test_document_read_all(race, tool):
    def job(file):
        if tool == "officecli":
            return str(officecli.open(file).view("text"))
        return "\n".join(paragraph.text for paragraph in docx.Document(file).paragraphs)

    assert WORD in race("docx", job)


@beside("python-docx")
def test_document_replace(race, tool):
    phrase = f"{WORD} {WORD}"

    def job(file):
        if tool == "officecli":
            with officecli.open(file) as document:
                return document.replace(phrase, "Changed")
        document = docx.Document(file)
        runs = [run for p in document.paragraphs for run in p.runs if phrase in run.text]
        for run in runs:
            run.text = run.text.replace(phrase, "Changed")
        document.save(file)
        return len(runs)

    assert race("docx", job)


@beside("python-pptx")
def test_deck_read_all(race, tool):
    def job(file):
        if tool == "officecli":
            return str(officecli.open(file).view("text"))
        shapes = (shape for slide in pptx.Presentation(file).slides for shape in slide.shapes)
        return "\n".join(shape.text for shape in shapes if shape.has_text_frame)

    assert WORD in race("pptx", job)


@beside("python-pptx")
def test_deck_edit_shape(race, tool, scale):
    number = int(400 * scale)

    def job(file):
        if tool == "officecli":
            edit(file, f"/slide[{number}]/shape[3]", text="Changed")
        else:
            deck = pptx.Presentation(file)
            deck.slides[number - 1].shapes[2].text = "Changed"
            deck.save(file)
        return file

    assert read(race("pptx", job), f"/slide[{number}]/shape[3]") == "Changed"


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx"])
def test_validate(benchmark, large, extension):
    data = large(extension).read_bytes()
    benchmark.group = "validate"
    benchmark.pedantic(lambda: validate(data))


@pytest.mark.parametrize("count", [2_500, 10_000])
def test_best_effort_batch_grows_linearly(benchmark, count, scale):
    """Every tenth item fails after it has begun to write."""
    sizes = ["9999" if number % 10 == 9 else "12" for number in range(int(count * scale))]
    add = {"command": "add", "parent": "/body", "type": "paragraph"}
    items = [{**add, "props": {"text": "Line", "size": size}} for size in sizes]
    benchmark.group = "best_effort_batch"
    reply = benchmark.pedantic(lambda: officecli.create(type="docx").batch(items, best_effort=True))
    assert reply["data"]["summary"]["failed"] == len(items) // 10


WARM = {
    "xlsx": ("/Data/I900", "value"),
    "docx": ("/body/p[900]", "text"),
    "pptx": ("/slide[9]/shape[3]", "text"),
}


@pytest.mark.parametrize("verb", ["get", "set"])
@pytest.mark.parametrize("extension", WARM)
def test_warm_call(benchmark, large, extension, verb):
    document, (path, prop), count = (
        officecli.open(large(extension)),
        WARM[extension],
        itertools.count(),
    )

    def call():
        return (
            document.get(path) if verb == "get" else document.set(path, {prop: f"v{next(count)}"})
        )

    benchmark.group = "warm_call"
    assert benchmark.pedantic(call, rounds=200, warmup_rounds=2)
