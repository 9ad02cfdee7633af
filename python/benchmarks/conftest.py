"""Large files, generated once a run, and races on them. BENCH_SCALE=0.1 makes them a tenth."""

import gc
import json
import os
import shutil
import statistics
import sys
import time
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
import large_files

SCALE = float(os.environ.get("BENCH_SCALE", "1"))
ROUNDS = 3 if SCALE > 0.2 else 5
RECORDED = Path(__file__).with_name("ratios.json")
RATIOS = {}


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


def _cpu_seconds():
    """Of this process and its children; unlike the clock, it leaves out the disk and other load."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def _yardstick(_file):
    """Plain Python work of a fixed amount: the rival of a job that no library does."""
    return sum(len({str(n): [n] for n in range(1000)}) for _ in range(300))


@pytest.fixture
def race(benchmark, tmp_path, monkeypatch, request):
    """Run our job and a rival's in turns, each on a fresh copy of a file; returns both results.

    A host's speed drifts, so each run is compared with its neighbour, and the median ratio counts.
    """
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    name = benchmark.group = request.node.name.removeprefix("test_")

    def run(file, ours, theirs=_yardstick):
        spent, results = {ours: [], theirs: []}, {}

        def fresh(stem):
            gc.collect()  # or a job may be charged for what its rival left behind
            return str(shutil.copyfile(file, tmp_path / f"{stem}{file.suffix}"))

        def timed(job, copy):
            start = _cpu_seconds()
            results[job] = job(copy)
            spent[job].append(_cpu_seconds() - start)

        def rival_first():
            timed(theirs, fresh("theirs"))
            return (ours, fresh("ours")), {}

        ours(fresh("ours"))  # loads our code, as the rival's was loaded at collection
        benchmark.pedantic(timed, setup=rival_first, rounds=ROUNDS)
        ratio = statistics.median(b / a for a, b in zip(spent[ours], spent[theirs], strict=True))
        RATIOS[name] = benchmark.extra_info["ratio"] = float(f"{ratio:.3g}")
        _hold_to_record(name)
        return results[ours], results[theirs]

    return run


def _hold_to_record(name):
    every, ratio = json.loads(RECORDED.read_text()), RATIOS[name]
    if os.environ.get("BENCH_RECORD"):
        every.setdefault(f"{SCALE:g}", {})[name] = ratio
        RECORDED.write_text(json.dumps(every, indent=2, sort_keys=True) + "\n")
    elif recorded := every.get(f"{SCALE:g}"):
        assert name in recorded, "No ratio is recorded for this race; BENCH_RECORD=1 records it."
        assert ratio >= recorded[name] * 2 / 3, f"The ratio fell from {recorded[name]} to {ratio}."


def pytest_terminal_summary(terminalreporter):
    recorded = json.loads(RECORDED.read_text()).get(f"{SCALE:g}", {})
    for name, ratio in sorted(RATIOS.items()):
        was = recorded.get(name, "none, so nothing was checked")
        terminalreporter.write_line(f"{name:28} {ratio:6}x its rival; recorded: {was}")
