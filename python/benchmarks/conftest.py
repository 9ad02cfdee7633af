"""Large files, generated once a run. BENCH_SCALE=0.1 makes them a tenth of the size."""

import os
import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
import large_files

SCALE = float(os.environ.get("BENCH_SCALE", "1"))


@pytest.fixture(scope="session")
def scale():
    return SCALE


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """The path of the large file with an extension. Do not edit it: use `race`."""
    folder = tmp_path_factory.mktemp("large")

    def file(extension):
        if not (path := folder / f"large.{extension}").exists():
            large_files.WRITERS[extension](path, SCALE)
        return path

    return file


@pytest.fixture
def race(benchmark, large, tmp_path, monkeypatch, request):
    """Time a job on a fresh copy of a large file, in a group with its rivals."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    benchmark.group = request.node.originalname.removeprefix("test_")

    def run(extension, job, rounds=3):
        def fresh():
            return (str(shutil.copyfile(large(extension), tmp_path / f"copy.{extension}")),), {}

        return benchmark.pedantic(job, setup=fresh, rounds=rounds)

    return run
