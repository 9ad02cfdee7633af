"""Calls that no library rivals: validating, long batches, and warm `get` and `set`."""

import itertools

import pytest

import officecli
from officecli.check.validation import validate


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx"])
def test_validate(benchmark, large, extension):
    data = large(extension).read_bytes()
    benchmark.group = "validate"
    benchmark.pedantic(lambda: validate(data))


@pytest.mark.parametrize("count", [2_500, 10_000])
def test_best_effort_batch_grows_linearly(benchmark, count, scale):
    """Every tenth item fails after it has begun to write."""
    sizes = ["9999" if number % 10 == 9 else "12" for number in range(int(count * scale))]
    add = {"command": "add", "parent": "/body", "type": "paragraph"}
    items = [{**add, "props": {"text": "Line", "size": size}} for size in sizes]
    benchmark.group = "best_effort_batch"
    reply = benchmark.pedantic(lambda: officecli.create(type="docx").batch(items, best_effort=True))
    assert reply["data"]["summary"]["failed"] == len(items) // 10


WARM = {
    "xlsx": ("/Data/I900", "value"),
    "docx": ("/body/p[900]", "text"),
    "pptx": ("/slide[9]/shape[3]", "text"),
}


@pytest.mark.parametrize("verb", ["get", "set"])
@pytest.mark.parametrize("extension", WARM)
def test_warm_call(benchmark, large, extension, verb):
    document, (path, prop), count = (
        officecli.open(large(extension)),
        WARM[extension],
        itertools.count(),
    )

    def call():
        return (
            document.get(path) if verb == "get" else document.set(path, {prop: f"v{next(count)}"})
        )

    benchmark.group = "warm_call"
    assert benchmark.pedantic(call, rounds=200, warmup_rounds=2)
