import pytest

from support import add_item, set_item


@pytest.fixture
def starts(samples):
    """For each format, the items that make a small file with some of everything."""
    logo = str(samples / "logo.png")
    return {
        "docx": [
            add_item("/body", "p", text="Terms", style="Heading1"),
            add_item("/body", "p", text="The buyer pays within thirty days of delivery."),
            add_item("/body/p[2]", "run", text=" No later.", bold=True),
            add_item("/body", "p", text="First clause", listStyle="ordered"),
            add_item("/body", "table", data="Item,Price;Nails,4;Glue,9"),
            add_item("/body", "p", text="Signed by both parties"),
            add_item("/body/p[4]", "picture", src=logo),
            add_item("/", "header", text="Draft of March"),
        ],
        "xlsx": [
            set_item("/Sheet1/A1", values=[["Item", "Price"], ["007", 4], ["Sum", "=B2*2"]]),
            set_item("/Sheet1/A1:B1", bold=True, fill="yellow"),
            add_item("/Sheet1", "picture", src=logo),
        ],
        "pptx": [
            add_item("/", "slide", title="Plan", text="One\nTwo"),
            add_item("/slide[1]", "picture", src=logo),
            add_item("/slide[1]", "shape", text="Note", fill="red", x="1cm"),
        ],
    }
