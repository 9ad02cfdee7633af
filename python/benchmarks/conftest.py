"""Large files, generated once a run. BENCH_SCALE=0.1 makes them a tenth of the size."""

import gc
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
import large_files

SCALE = float(os.environ.get("BENCH_SCALE", "1"))
RECORDED = Path(__file__).with_name("ratios.json")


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
            gc.collect()  # or a job may be charged for what its rival left behind
            return (str(shutil.copyfile(large(extension), tmp_path / f"copy.{extension}")),), {}

        return benchmark.pedantic(job, setup=fresh, rounds=rounds)

    return run


def _ratios(benchmarks):
    """For each group with a rival: how many times faster officecli was."""
    ours, theirs = {}, {}
    for timed in benchmarks:
        if tool := (timed.params or {}).get("tool"):
            (ours if tool == "officecli" else theirs)[timed.group] = timed.stats.min
    return {group: theirs[group] / ours[group] for group in ours if group in theirs}


def pytest_sessionfinish(session):
    """Fail when a ratio falls a third below the recorded one. BENCH_RECORD=1 records them."""
    ratios = _ratios(session.config._benchmarksession.benchmarks)
    every = json.loads(RECORDED.read_text())
    recorded = every.setdefault(f"{SCALE:g}", {})
    if os.environ.get("BENCH_RECORD"):
        recorded.update({group: round(ratio, 1) for group, ratio in ratios.items()})
        RECORDED.write_text(json.dumps(every, indent=2, sort_keys=True) + "\n")
    print()
    for group, ratio in sorted(ratios.items()):
        fell = ratio < recorded.get(group, 0) * 2 / 3
        print(f"{group:28} {ratio:6.1f}x its baseline; was {recorded.get(group)}{' FELL' * fell}")
        if fell:
            session.exitstatus = 1
