"""Recalculation after one edit, from opening the file to saving it."""

import pytest

import officecli


def chain(document, rows):
    document.set("/Sheet1/A1", value=1)
    document.set(f"/Sheet1/A2:A{rows + 1}", formula="A1+1")
    return "/Sheet1/A1", 2, f"/Sheet1/A{rows + 1}", rows + 2


def table(document, rows):
    document.set("/Sheet1/A1", values=[[f"key {n}", n % 100, 1] for n in range(1, rows + 1)])


def vlookups(document, rows):
    table(document, rows)
    document.set("/Sheet1/E1:E1000", formula=f'VLOOKUP("key "&{rows + 1}-ROW(),$A:$C,3,FALSE)')
    return f"/Sheet1/C{rows}", 7, "/Sheet1/E1", 7


def sumifs(document, rows):
    table(document, rows)
    document.set("/Sheet1/E1:E100", formula='SUMIFS($C:$C,$B:$B,ROW(),$A:$A,"key*")')
    return "/Sheet1/C1", 2, "/Sheet1/E1", rows // 100 + 1


@pytest.mark.parametrize("build", [chain, vlookups, sumifs])
def test_recalculate(race, tmp_path, scale, build):
    with officecli.create(tmp_path / "model.xlsx") as document:
        source, value, result, expected = build(document, int(100_000 * scale))

    def job(file):
        with officecli.open(file) as document:
            document.set(source, value=value)
            return document.get(result)["text"]

    assert race(tmp_path / "model.xlsx", job)[0] == str(expected)
