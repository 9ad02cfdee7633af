"""Measure `watch`: the time from a change on disk to the new content on screen in Chromium.

    python python/benchmarks/preview_delay.py [FILE ...]

Without files, it makes an ordinary and a large one of each format. Files are copied, never changed.
Exits with 1 if a median is over half a second.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import large_files
from playwright.sync_api import sync_playwright

ROUNDS, TARGET = 5, 0.5
ORDINARY = {"pptx": 0.04, "docx": 0.02, "xlsx": 0.005}
"""As shares of the large files: 20 slides, 400 paragraphs and 500 rows."""
COMMAND = [sys.executable, "-m", "officecli"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
AWAIT_WORD = """word => {
  window.shown = new Promise(done => {
    const look = () => {
      if (!document.querySelector("main").textContent.includes(word)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(Date.now() / 1000)));
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    setTimeout(() => done(Infinity), 60000);
  });
}"""


def officecli(*words):
    done = subprocess.run([*COMMAND, *map(str, words), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)["data"]


def places(file):
    """An element near the start and one near the end, and the property that holds their text."""
    children = officecli("get", file, "/body" if file.suffix == ".docx" else "/")["results"][0]
    if file.suffix == ".xlsx":
        sheet = children["children"][0]
        paths = [f"{sheet['path']}/C{row}" for row in (3, max(3, sheet["childCount"] - 3))]
        return paths, "value"
    kind, below = ("slide", "/shape[1]") if file.suffix == ".pptx" else ("paragraph", "")
    paths = [each["path"] + below for each in children["children"] if each["type"] == kind]
    return [paths[1], paths[-4]], "text"


def delays(page, file, path, prop):
    """The two versions take turns, renamed over the file and written in place."""
    versions = {}
    for word in ("Xyzzy", "Plugh"):
        copy = shutil.copyfile(file, file.with_stem(word))
        officecli("set", copy, path, "--prop", f"{prop}={word}")
        versions[word] = copy.read_bytes()
    officecli("goto", file, path)
    for turn in range(ROUNDS):
        time.sleep(1)
        word, data = list(versions.items())[turn % 2]
        page.evaluate(AWAIT_WORD, word)
        if turn % 3:
            (beside := file.with_suffix(".tmp")).write_bytes(data)
            beside.replace(file)
        else:
            file.write_bytes(data)
        written = time.time()
        yield page.evaluate("window.shown") - written


def measure(browser, file):
    paths, prop = places(file)
    argv = [*COMMAND, "watch", file, "--port", "0", "--json"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        try:
            page.goto(json.loads(server.stdout.readline())["url"])
            page.wait_for_selector(".page svg", timeout=120_000)
            for path in paths:
                found = list(delays(page, file, path, prop))
                median = statistics.median(found)
                print(f"{file.name:14} {path:28} median {median:.2f} s, worst {max(found):.2f} s")
                yield median
        finally:
            page.close()
            server.terminate()


def made(folder):
    for extension, share in ORDINARY.items():
        for name, scale in (("ordinary", share), ("large", 1)):
            large_files.WRITERS[extension](file := folder / f"{name}.{extension}", scale)
            yield file


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        os.environ.update(OFFICECLI_NO_AUTO_RESIDENT="1", XDG_CACHE_HOME=folder)
        files = [Path(shutil.copy(file, folder)) for file in sys.argv[1:]] or made(Path(folder))
        return int(max(delay for file in files for delay in measure(browser, file)) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
