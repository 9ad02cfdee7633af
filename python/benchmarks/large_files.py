"""At scale 1: a million cells, 20,000 paragraphs, and 500 slides with 50 MB of pictures."""

import copy
import csv
import datetime
import io
import random

import docx
import pptx
import xlsxwriter
from PIL import Image
from pptx.util import Inches

VOCABULARY = "harbour cargo freight tariff vessel berth customs manifest crane pilot".split()  # noqa: SIM905
COLUMNS = ["Id", "Day", "Port", "Shipper", "Goods", "Crates", "Rate", "Weight", "Remark"]


def words(dice, count):
    return " ".join(dice.choices(VOCABULARY, k=count))


def shipments(scale):
    dice, first_day = random.Random(7), datetime.date(2023, 1, 1)
    for number in range(1, int(100_000 * scale) + 1):
        day = first_day + datetime.timedelta(number % 900)
        names = f"Port {number % 6}", f"Shipper {dice.randrange(20_000)}", words(dice, 1)
        amounts = dice.randint(1, 400), dice.randint(100, 90_000) / 100, dice.randint(1, 9999) / 10
        yield [number, day, *names, *amounts, words(dice, 3)]


def write_csv(path, scale):
    with path.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([COLUMNS, *shipments(scale)])


def write_workbook(path, scale):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet, total = book.add_worksheet("Data"), 0
        sheet.write_row(0, 0, [*COLUMNS, "Charge"])
        for row in shipments(scale):
            line, charge = row[0] + 1, row[5] * row[6]
            sheet.write_row(row[0], 0, row)
            sheet.write_formula(row[0], 9, f"=F{line}*G{line}", value=charge)
            total += charge
        book.add_worksheet("Summary").write_formula("A1", f"=SUM(Data!J2:J{line})", value=total)


def write_document(path, scale):
    dice, document = random.Random(7), docx.Document()
    paragraph = document.add_paragraph("Text")
    paragraph.add_run("Text").italic = True
    paragraph.add_run("Text")
    table = document.add_table(10, 5)
    for cell in table._cells:
        cell.text = "Text"
    heading = document.add_heading("Text", 1)
    for number in range(int(20_000 * scale)):
        model = {0: heading, 50: table}.get(number % 100, paragraph)
        block = copy.deepcopy(model._element)
        for text in block.iter("{*}t"):
            text.text = words(dice, 12 if model is paragraph else 2)
        paragraph._element.addprevious(block)
    document.save(path)


def write_deck(path, scale):
    dice, deck = random.Random(7), pptx.Presentation()
    for number in range(int(500 * scale)):
        shapes = deck.slides.add_slide(deck.slide_layouts.get_by_name("Title Only")).shapes
        shapes.title.text = words(dice, 4)
        for row, column in (divmod(cell, 3) for cell in range(9)):
            box = Inches(0.4 + 3.1 * column), Inches(2 + 1.6 * row), Inches(2.9), Inches(1.3)
            shapes.add_shape(1, *box).text = words(dice, 8)
        if number % 10 == 0:
            noise = Image.frombytes("L", (1000, 1000), dice.randbytes(1_000_000))
            noise.save(picture := io.BytesIO(), "PNG")
            shapes.add_picture(picture, Inches(8.5), Inches(0.2), Inches(1.2))
    deck.save(path)


WRITERS = {"csv": write_csv, "xlsx": write_workbook, "docx": write_document, "pptx": write_deck}
