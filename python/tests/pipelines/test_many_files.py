"""`each`, `merge --each` on executors, and `diff`."""

import json
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest

import officecli
from support import COMMAND, add_item, need_program, set_item

REPLACE = ["set", "/", "--find", "old", "--replace", "new"]


def text(file):
    return docx.Document(file).paragraphs[0].text


@pytest.fixture
def files(cli):
    return [cli.create(f"{n}.docx", add_item("/body", "p", text="old {{n}}")) for n in range(3)]


def test_one_bad_file_stops_nothing_and_a_rerun_skips_what_is_done(cli, files):
    (cli.folder / "1.docx").write_text("not a document")
    argv = ["each", "*.docx", "--jobs", 2, "--resume", "done.log", "--", *REPLACE]
    outcome = cli.run(*argv)
    assert outcome.reply.exit_code == 1 and text(files[0]) == text(files[2]) == "new {{n}}"
    assert [json.loads(line)["success"] for line in outcome.out.splitlines()] == [True, False, True]
    files[1].write_bytes(files[0].read_bytes())
    assert [json.loads(line).get("skipped") for line in cli.run(*argv).out.splitlines()] == [
        True,
        None,
        True,
    ]


def test_each_writes_copies_only_under_names_of_their_own(cli, files):
    assert "{name}" in cli.run("each", "*.docx", "--", *REPLACE, "-o", "x.docx").err
    assert cli.run("each", "?.docx", "--", *REPLACE, "-o", "{name}-new.docx").reply.success
    assert (text(files[2]), text(cli.folder / "2-new.docx")) == ("old {{n}}", "new {{n}}")
    assert cli.run("each", "?.docx", "--", *REPLACE, "--out={name}-too.docx").reply.success
    assert text(cli.folder / "2-too.docx") == "new {{n}}"
    elsewhere = ("set", "/", "--find", "old", "--replace", "{name}", "-o", "x.docx")
    assert "one place" in cli.run("each", "?.docx", "--", *elsewhere).err


def test_any_executor_serves(cli, files):
    with ThreadPoolExecutor(2) as pool:
        assert all(
            result["matched"] == 1 for result in officecli.each(files, REPLACE, executor=pool)
        )
        officecli.merge_each(
            files[0], cli.folder / "m{{n}}.docx", [{"n": 5}, {"n": 6}], executor=pool
        )
    assert text(cli.folder / "m6.docx") == "new 6"


def test_a_local_dask_cluster(cli, files):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, **options) as cluster:
        there = ["--scheduler", cluster.scheduler_address]
        assert cli.run("each", "*.docx", *there, "--", *REPLACE).reply.success
        cli("merge", files[0], "m{{n}}.docx", "--each", "--data", '[{"n": 5}]', *there)
    assert text(cli.folder / "m5.docx") == "new 5"


STARTS = {
    "docx": [add_item("/body", "p", text=word) for word in ("one", "two", "three")],
    "xlsx": [set_item("/Sheet1/A1", values=[["a", 1], ["b", 2], ["c", 3]])],
    "pptx": [add_item("/", "slide", title=word) for word in ("one", "two", "three")],
}


@pytest.mark.parametrize(
    ("extension", "edit", "line"),
    [
        ("docx", "set /body/p[2] --prop text=2", 'text: "two" -> "2"'),
        ("docx", "set /body/p[2] --prop align=right", 'align: (not set) -> "right"'),
        ("docx", "remove /body/p[2]", '(paragraph) "two"'),
        ("docx", "move /body/p[1] --index 2", "/body/p[1] moved to /body/p[3]"),
        ("xlsx", "set /Sheet1/B2 --prop value=5", '~ /Sheet1/B2 text: "2" -> "5"'),
        ("xlsx", "remove /Sheet1/row[2]", "- /Sheet1/row[2]"),
        ("pptx", "set /slide[2]/shape[1] --prop text=2", 'text: "two" -> "2"'),
        ("pptx", "move /slide[3] --index 0", "/slide[3] moved to /slide[1]"),
    ],
)
def test_diff_and_dry_run_name_the_one_change(cli, extension, edit, line):
    file, (verb, *rest) = cli.create(f"a.{extension}", *STARTS[extension]), edit.split()
    before = file.read_bytes()
    *previewed, _ = cli.run(verb, file, *rest, "--dry-run").out.splitlines()
    assert file.read_bytes() == before and cli("diff", file, file)["data"]["count"] == 0
    cli(verb, file, *rest, "-o", f"b.{extension}")
    (found,) = cli.run("diff", file, f"b.{extension}").out.splitlines()
    assert line in found and previewed == [found]


def test_diff_as_a_git_driver(cli, files):
    def git(*words):
        driver = f"diff.office.command={shlex.join([*COMMAND, 'diff'])}"
        argv = [need_program("git"), "-c", driver, *words]
        return subprocess.run(
            argv, cwd=cli.folder, check=True, capture_output=True, text=True
        ).stdout

    (cli.folder / ".gitattributes").write_text("*.docx diff=office\n")
    git("init")
    git("add", "0.docx")
    cli(REPLACE[0], files[0], *REPLACE[1:])
    assert '"old {{n}}" -> "new {{n}}"' in git("diff") and '(paragraph) "old' in git(
        "diff", "--cached"
    )
