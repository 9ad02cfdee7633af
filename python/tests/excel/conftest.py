import pytest

from book_support import Book
from support import set_item

STOCK = [
    ["Part", "Count", "Price"],
    ["nut", 40, 0.5],
    ["bolt", 12, 1.25],
    ["washer", 300, 0.1],
    ["hinge", 7, 4],
]


@pytest.fixture
def blank(cli):
    cli.create("book.xlsx")
    return Book(cli)


@pytest.fixture
def stock(cli):
    cli.create("book.xlsx", set_item("/Sheet1/A1", values=STOCK))
    return Book(cli)
