"""The resident is only a cache: real processes, with it on."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import docx
import pytest

import officecli
from support import COMMAND, add_item

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no resident")


class Terminal:
    """Its own copy of the interpreter's name gives it a resident that no one else uses."""

    def __init__(self, folder):
        self.folder, self.environ = folder, dict(os.environ, OFFICECLI_RESIDENT_IDLE_SECONDS="30")
        del self.environ["OFFICECLI_NO_AUTO_RESIDENT"]
        self.python = Path(sys.executable).with_name(f"python-{folder.name}-{os.getpid()}")
        self.python.symlink_to(sys.executable)
        code = "from officecli.resident.client import address; print(address(['get']))"
        self.address = Path(self._spawn("-c", code).stdout.strip())
        self("create", "a.docx")
        wait_until(self.address.exists)

    def _spawn(self, *argv, **options):
        options = {"cwd": self.folder, "env": self.environ, "input": ""} | options
        return subprocess.run(
            [self.python, *argv], capture_output=True, text=True, timeout=60, **options
        )

    def __call__(self, *argv, **options):
        return self._spawn(*COMMAND[1:], *argv, **options)

    def write(self, text):
        assert (
            self("add", "a.docx", "/body", "--type", "p", "--prop", f"text={text}").returncode == 0
        )

    def saved(self, name="a.docx"):
        return [paragraph.text for paragraph in docx.Document(self.folder / name).paragraphs]

    def stop(self, how):
        with suppress(ProcessLookupError):
            os.kill(int(Path(f"{self.address}.lock").read_text()), how)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def terminal(tmp_path):
    started = Terminal(tmp_path)
    yield started
    if started.address.exists():
        started.stop(signal.SIGTERM)
    started.python.unlink()


def test_it_behaves_as_a_fresh_process_does(terminal):
    (inner := terminal.folder / "inner").mkdir()
    items = json.dumps([add_item("/body", "p", text="é", bolt=1)])
    results = []
    for environ in (terminal.environ, terminal.environ | {"OFFICECLI_NO_AUTO_RESIDENT": "1"}):
        options = {"cwd": inner, "env": environ | {"OFFICECLI_WORKSPACE": str(inner)}}
        runs = [
            terminal("create", "b.docx", "--force", **options),
            terminal("batch", "b.docx", input=items, **options),
            terminal("get", "b.docx", "/body", "--json", **options),
            terminal("get", "../a.docx", **options),
        ]
        results.append([(run.returncode, run.stdout, run.stderr) for run in runs])
    assert results[0] == results[1] and [code for code, *_ in results[0]] == [0, 2, 0, 1]
    assert not terminal.address.parent.stat().st_mode & 0o077


def test_an_acknowledged_edit_outlives_it_and_a_dead_one_costs_nothing(terminal):
    terminal.write("one")
    terminal.stop(signal.SIGKILL)
    assert terminal.saved() == ["one"]
    terminal.environ["OFFICECLI_RESIDENT_IDLE_SECONDS"] = "0"
    terminal.write("two")
    assert terminal.saved() == ["one", "two"]
    wait_until(lambda: not terminal.address.exists())


def test_a_renamed_file_never_comes_back(terminal):
    terminal.write("one")
    (terminal.folder / "a.docx").rename(terminal.folder / "b.docx")
    assert terminal("get", "a.docx").returncode == 1
    terminal.stop(signal.SIGTERM)
    wait_until(lambda: not terminal.address.exists())
    assert [file.name for file in terminal.folder.iterdir()] == ["b.docx"]


def test_held_edits_are_written_by_save_by_time_and_for_other_front_ends(terminal):
    terminal.environ["OFFICECLI_RESIDENT_FLUSH"] = "off"
    terminal.write("one")
    assert not terminal.saved() and "one" in terminal("get", "a.docx", "/body").stdout
    terminal("save", "a.docx")
    assert terminal.saved() == ["one"]
    terminal.write("two")
    assert officecli.open(terminal.folder / "a.docx").get("/body/p[2]")["text"] == "two"
    terminal.environ["OFFICECLI_RESIDENT_FLUSH"] = "0.2"
    terminal.write("three")
    wait_until(lambda: terminal.saved() == ["one", "two", "three"])


def test_a_conflict_or_a_loss_of_held_edits_is_reported(terminal):
    terminal.environ["OFFICECLI_RESIDENT_FLUSH"] = "off"
    terminal.write("ours")
    theirs = docx.Document()
    theirs.add_paragraph("theirs")
    theirs.save(terminal.folder / "a.docx")
    assert (
        json.loads(terminal("save", "a.docx", "--json").stdout)["error"]["code"] == "file_changed"
    )
    (rescued,) = terminal.folder.glob("a.unsaved-*.docx")
    assert terminal.saved() == ["theirs"] and terminal.saved(rescued) == ["ours"]
    terminal.write("doomed")
    terminal.stop(signal.SIGKILL)
    assert "lost" in terminal("close", "a.docx").stderr
    assert terminal("close", "a.docx").returncode == 0
