"""Shared by the tests of workbooks."""

import openpyxl

from officecli.opc.names import NS
from support import SHEET, repack


def worksheet(rows, tail=""):
    return f'<worksheet xmlns="{NS["x"]}"><sheetData>{rows}</sheetData>{tail}</worksheet>'


class Book:
    """One workbook on disk, edited through the command line and read back with openpyxl."""

    def __init__(self, cli, name="book.xlsx"):
        self.cli, self.name, self.file = cli, name, cli.folder / name

    def __call__(self, verb, *argv, **props):
        return self.cli(verb, self.name, *argv, **props)

    def refuses(self, verb, *argv, **props):
        return self.cli.refuses(verb, self.name, *argv, **props)["error"]

    def add(self, kind, parent="/Sheet1", **props):
        return self("add", parent, "--type", kind, **props)["path"]

    def refuses_to_add(self, kind, parent="/Sheet1", **props):
        return self.refuses("add", parent, "--type", kind, **props)

    def set(self, path, **props):
        return self("set", path, **props)

    def remove(self, path):
        return self("remove", path)

    def get(self, path):
        return self.cli.get(self.name, path)

    def paths(self, selector):
        return [node["path"] for node in self.cli.query(self.name, selector)]

    def load(self, **options):
        return openpyxl.load_workbook(self.file, **options)

    def read(self, **options):
        """Loaded, once the file is known to be valid."""
        self.cli.assert_valid(self.name)
        return self.load(**options)

    def results(self, area, sheet="Out"):
        return [[cell.value for cell in row] for row in self.read(data_only=True)[sheet][area]]

    def sheet(self, name="Sheet1"):
        return self.load()[name]

    def rows(self, name="Sheet1"):
        return [list(row) for row in self.sheet(name).values]

    def with_rows(self, rows, tail=""):
        """Replace the first sheet by this markup."""
        repack(self.file, {SHEET: worksheet(rows, tail)})
        return self

    def saved_by_openpyxl(self, build):
        workbook = openpyxl.Workbook()
        workbook.active.title = "Sheet1"
        build(workbook, workbook.active)
        workbook.save(self.file)
        return self
