"""Edits that could easily break a file leave it valid, or are refused."""

import pytest

from support import add_item, set_item

MERGED = [
    add_item("/body", "table", data="a,b;c,d"),
    set_item("/body/tbl[1]/tr[1]/tc[2]", rowspan=2),
]


ROW, OLE = "/body/tbl[1]/tr[2]", {"src": "figures.xlsx"}


SEQUENCES = {
    "objects.docx": [
        add_item("/body", "p"),
        *[add_item("/body/p[1]", "ole", OLE)] * 2,
        *[{"op": "add", "parent": "/body", "from": "/body/p[1]"}] * 2,
        add_item("/body/p[1]", "ole", OLE),
    ],
    "objects.pptx": [add_item("/", "slide"), *[add_item("/slide[1]", "ole", OLE)] * 2],
    "styles.docx": [set_item("/styles/Heading1", rtl=True, highlight="cyan")],
    "bands.docx": [add_item("/body", "table", data="a", rowBandSize=2, colBandSize=2)],
    "level.docx": [
        add_item("/body", "p", text="x", listStyle="bullet"),
        {
            "op": "add",
            "parent": "/numbering/abstractNum[1]",
            "from": "/numbering/abstractNum[1]/level[2]",
        },
    ],
    "moved.docx": [*MERGED, {"op": "move", "path": f"{ROW}/tc[2]", "before": f"{ROW}/tc[1]"}],
    "swapped.docx": [*MERGED, {"op": "swap", "path": ROW, "path2": "/body/tbl[1]/tr[1]"}],
    "removed.docx": [*MERGED, {"op": "remove", "path": f"{ROW}/tc[1]"}],
    "headers.xlsx": [
        set_item("/Sheet1/A1", values=[["k", "v"], ["a", 1], ["b", 2], ["Sum", "=SUM(B2:B3)"]]),
        add_item("/Sheet1", "table", ref="A1:B3"),
        {"op": "swap", "path": "/Sheet1/C1", "path2": "/Sheet1/A1"},
    ],
}


@pytest.mark.parametrize("name", SEQUENCES)
def test_rare_sequences_stay_valid(cli, samples, name):
    cli.folder = samples
    file = cli.create(name)
    for item in SEQUENCES[name]:
        cli.batch(file, item)
    cli.assert_valid(file)


def test_edits_that_have_no_valid_result_are_refused(cli):
    assert (
        cli.refuses("add", cli.create("a.docx"), "/", "--from", "/body")["code"] != "internal_error"
    )
    deck = cli.create("a.pptx", add_item("/", "slide"))
    assert (
        "not attached"
        in cli.refuses("add", deck, "/slide[1]", "--type", "connector", endIdx=2)["error"]
    )


def test_a_move_to_another_part_never_drops_a_comment(cli):
    file = cli.create(
        "a.docx",
        add_item("/body", "p", text="Clause"),
        add_item("/body/p[1]", "comment", text="Check this"),
        add_item("/", "header", text="Top"),
    )
    for argv in (
        ["move", "/body/p[1]", "--to", "/header[1]"],
        ["swap", "/body/p[1]", "/header[1]/p[1]"],
        ["swap", "/header[1]/p[1]", "/body/p[1]"],
    ):
        assert "comment" in cli.refuses(argv[0], file, *argv[1:])["error"]
