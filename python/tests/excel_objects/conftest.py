import pytest

from support import add_item, set_item

ORDERS = [
    ["City", "Item", "Units", "Cost", "Day"],
    ["Oslo", "Tea", 4, 10, "2030-01-05"],
    ["Lima", "Tea", 6, 30, "2030-01-05"],
    ["Oslo", "Rice", 9, 20, "2030-02-11"],
    ["Pune", "Rice", 1, 5, "2030-02-11"],
    ["Lima", "Salt", 20, 15, "2030-03-02"],
    ["oslo", "Tea", 10, 20, "2030-03-02"],
]


class Book:
    """A workbook with some orders in Sheet1!A1:E7, and an empty sheet Out."""

    def __init__(self, cli):
        self.cli, self.name = cli, "book.xlsx"
        items = set_item("/Sheet1/A1", values=ORDERS), add_item("/", "sheet", name="Out")
        self.file = cli.create(self.name, *items)

    def add(self, kind, parent="/Sheet1", **props):
        return self.cli("add", self.name, parent, "--type", kind, **props)["path"]

    def set(self, path, **props):
        return self.cli("set", self.name, path, **props)

    def remove(self, path):
        return self.cli("remove", self.name, path)

    def get(self, path):
        return self.cli.get(self.name, path)

    def refuses(self, kind, parent="/Sheet1", **props):
        return self.cli.refuses("add", self.name, parent, "--type", kind, **props)["error"]

    def read(self, **options):
        """Through openpyxl, once the file is known to be valid."""
        import openpyxl

        self.cli.assert_valid(self.name)
        return openpyxl.load_workbook(self.file, **options)

    def rows(self, area, sheet="Out"):
        return [[cell.value for cell in row] for row in self.read(data_only=True)[sheet][area]]


@pytest.fixture
def book(cli):
    return Book(cli)
