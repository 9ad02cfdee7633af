import openpyxl
import pytest

from support import repack, set_item

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
STOCK = [
    ["Part", "Count", "Price"],
    ["nut", 40, 0.5],
    ["bolt", 12, 1.25],
    ["washer", 300, 0.1],
    ["hinge", 7, 4],
]


class Book:
    """One workbook on disk, edited through the command line and read back with openpyxl."""

    def __init__(self, cli, name="book.xlsx"):
        self.cli, self.name, self.file = cli, name, cli.folder / name

    def __call__(self, verb, *argv, **props):
        return self.cli(verb, self.name, *argv, **props)

    def refuses(self, verb, *argv, **props):
        return self.cli.refuses(verb, self.name, *argv, **props)["error"]

    def get(self, path):
        return self.cli.get(self.name, path)

    def paths(self, selector):
        return [node["path"] for node in self.cli.query(self.name, selector)]

    def load(self, **options):
        return openpyxl.load_workbook(self.file, **options)

    def sheet(self, name="Sheet1"):
        return self.load()[name]

    def rows(self, name="Sheet1"):
        return [list(row) for row in self.sheet(name).values]

    def with_rows(self, rows, tail=""):
        """Replace the first sheet by hand-written markup."""
        markup = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{tail}</worksheet>'
        repack(self.file, {"xl/worksheets/sheet1.xml": markup.encode()})
        return self

    def saved_by_openpyxl(self, build):
        workbook = openpyxl.Workbook()
        workbook.active.title = "Sheet1"
        build(workbook, workbook.active)
        workbook.save(self.file)
        return self


@pytest.fixture
def blank(cli):
    cli.create("book.xlsx")
    return Book(cli)


@pytest.fixture
def stock(cli):
    cli.create("book.xlsx", set_item("/Sheet1/A1", values=STOCK))
    return Book(cli)
