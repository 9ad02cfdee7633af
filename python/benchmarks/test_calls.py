"""Calls that no library rivals: validating, long batches, and warm `get` and `set`."""

import itertools
from pathlib import Path

import pytest

import officecli
from officecli.check.validation import validate


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx"])
def test_validate(race, large, extension):
    assert not race(large(extension), lambda file: validate(Path(file).read_bytes()))[0]


def test_best_effort_batch(race, scale, tmp_path):
    """Every tenth item fails after it has begun to write."""
    sizes = ["9999" if number % 10 == 9 else "12" for number in range(int(10_000 * scale))]
    add = {"command": "add", "parent": "/body", "type": "paragraph"}
    items = [{**add, "props": {"text": "Line", "size": size}} for size in sizes]

    def run(file):
        with officecli.open(file) as document:
            return document.batch(items, best_effort=True)

    officecli.create(blank := tmp_path / "blank.docx").close()
    reply, _ = race(blank, run)
    assert reply["data"]["summary"]["failed"] == len(items) // 10


WARM = {
    "xlsx": ("/Data/I{}", range(2, 5000, 25), "value"),
    "docx": ("/body/p[{}]", range(1, 800, 4), "text"),
    "pptx": ("/slide[{}]/shape[3]", [*range(1, 21)] * 10, "text"),
}


@pytest.mark.parametrize("verb", ["get", "set"])
@pytest.mark.parametrize("extension", WARM)
def test_warm_200(race, large, extension, verb):
    """Two hundred calls on a document that is open already."""
    path, numbers, prop = WARM[extension]
    document, texts = officecli.open(large(extension).read_bytes()), map(str, itertools.count())
    paths = [path.format(number) for number in numbers]

    def get(_file):
        return [document.get(each) for each in paths][-1]["text"]

    def set_(_file):
        for each in paths:
            document.set(each, {prop: (text := f"v{next(texts)}")})
        return text

    last, _ = race(large(extension), get if verb == "get" else set_)
    assert last and document.get(paths[-1])["text"] == last
