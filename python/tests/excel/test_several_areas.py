import openpyxl

from support import set_item


def test_one_set_reaches_each_area_and_nothing_between(cli):
    book = cli.create("a.xlsx", set_item("/Sheet1/A1:B1,D1", value=7))
    assert [cell.value for cell in openpyxl.load_workbook(book).active[1]] == [7, 7, None, 7]
    assert cli.refuses("set", "a.xlsx", "/Sheet1/A1,", value=1)["code"] == "not_found"
