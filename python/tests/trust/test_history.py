"""Undo, redo, -o and passwords."""

import io
import json
import os
import shutil
from pathlib import Path

import docx
import pytest
from msoffcrypto import OfficeFile

from officecli.commands import history_store, saving
from support import BODY, paragraph_texts, parts, repack, run_after


@pytest.fixture
def file(cli):
    return cli.create("a.docx")


def write(cli, file, text, *options):
    return cli("add", file, "/body", "--type", "paragraph", *options, text=text)


def stored(cli):
    return [path for path in Path(cli.environ["HOME"]).rglob("*") if path.suffix == ".zip"]


def test_undo_and_redo_restore_the_very_bytes(cli, file):
    versions = [file.read_bytes()]
    for text in ("one", "two"):
        write(cli, file, text)
        versions.append(file.read_bytes())
    cli("add-part", file, "/", "--type", "header")
    versions.append(file.read_bytes())
    for verb, steps, version in [("undo", 1, 2), ("undo", 2, 0), ("redo", 3, 3), ("undo", 2, 1)]:
        cli(verb, file, "--steps", steps)
        assert file.read_bytes() == versions[version]
    assert [step["undone"] for step in cli("history", file)["data"]["steps"]] == [False, True, True]
    write(cli, file, "three")
    assert cli.refuses("redo", file)["code"] == "not_found"
    assert cli.refuses("undo", file, "--steps", 3)["code"] == "not_found"
    assert len(stored(cli)) == 2


def test_only_replaced_parts_are_kept_and_privately(cli, file):
    write(cli, file, "one")
    (kept,) = stored(cli)
    assert [name for name in parts(kept) if name.endswith(".xml")] == [BODY]
    assert os.name == "nt" or not (kept.stat().st_mode | kept.parent.stat().st_mode) & 0o077


def test_undo_refuses_after_another_program_and_not_after_a_mere_copy(cli, file):
    write(cli, file, "one")
    write(cli, file, "two")
    repack(file, {})
    cli("undo", file)
    document = docx.Document(file)
    document.add_paragraph("theirs")
    document.save(file)
    assert cli.refuses("undo", file)["code"] == "file_changed"
    write(cli, file, "three")
    cli("undo", file)
    assert paragraph_texts(file) == ["one", "theirs"]
    assert cli.refuses("undo", file)["code"] == "not_found"


def test_replacing_a_file_can_be_undone(cli, file):
    write(cli, file, "precious")
    cli("create", file, "--force")
    cli("undo", file)
    assert paragraph_texts(file) == ["precious"]


def test_damaged_or_newer_history_never_reaches_the_document(cli, file):
    write(cli, file, "one")
    (kept,) = stored(cli)
    data = kept.read_bytes()
    kept.write_bytes(data[:80] + bytes(8) + data[88:])
    assert cli.refuses("undo", file)["code"] == "corrupt_file"
    (kept.parent / "index.json").write_text(json.dumps({"version": 99}))
    assert "newer" in cli.refuses("undo", file)["error"]
    assert write(cli, file, "two")["warnings"][0]["code"] == "history_unavailable"


def test_history_is_bounded_by_steps_and_age(cli, file, monkeypatch):
    monkeypatch.setattr(history_store, "MOST_STEPS", 3)
    for number in range(5):
        write(cli, file, number)
    assert len(stored(cli)) == 3
    folder = stored(cli)[0].parent
    for path in (folder, folder.parent / "swept"):
        os.utime(path, (0, 0))
    write(cli, cli.create("b.docx"), "x")
    assert not folder.exists()


def test_history_can_be_erased_and_turned_off(cli, file):
    write(cli, file, "one")
    cli("history", "--clear")
    assert not stored(cli)
    cli("config", "history", "false")
    write(cli, file, "two")
    assert not stored(cli) and cli.run("config", "HISTORY").out == "false"


def test_out_leaves_the_original_alone(cli, file):
    before = file.read_bytes()
    write(cli, file, "one", "-o", "b.docx")
    write(cli, file, "one", "-o", "b.dotx")
    assert file.read_bytes() == before and paragraph_texts(cli.folder / "b.docx") == ["one"]
    assert b"template.main" in parts(cli.folder / "b.dotx")["[Content_Types].xml"]
    cli.refuses("set", file, "/body/p[9]", "-o", "c.docx", text="x")
    cli.refuses("add", file, "/body", "--type", "p", "-o", "c.xlsx")
    assert not list(cli.folder.glob("c.*"))


@pytest.mark.parametrize("mark", ["~$ntract.docx", "~$contract.docx", ".~lock.contract.docx#"])
def test_a_file_open_in_office_is_read_but_not_written(cli, mark):
    file = cli.create("contract.docx")
    (cli.folder / mark).write_text("owner")
    assert cli.refuses("add", file, "/body", "--type", "p")["code"] == "file_locked"
    write(cli, file, "one", "-o", "copy.docx")


def test_an_encrypted_file_stays_encrypted_and_out_of_the_history(cli):
    docx.Document().save(plain := cli.folder / "plain.docx")
    write(cli, plain, "secret")
    with plain.open("rb") as source, (file := cli.folder / "a.docx").open("wb") as out:
        OfficeFile(source).encrypt("sesame", out)
    shutil.rmtree(cli.environ["HOME"])
    assert cli.refuses("get", file)["code"] == "encrypted_file"
    assert "wrong" in cli.refuses("get", file, "--password", "guess")["error"]
    cli.environ["OFFICECLI_PASSWORD"] = "sesame"
    write(cli, file, "more")
    write(cli, file, "again", "-o", "b.docx")
    for name, wanted in (("a.docx", ["secret", "more"]), ("b.docx", ["secret", "more", "again"])):
        locked = OfficeFile(io.BytesIO((cli.folder / name).read_bytes()))
        locked.load_key(password="sesame")
        locked.decrypt(opened := io.BytesIO(), verify_integrity=True)
        assert paragraph_texts(opened) == wanted
    assert not stored(cli)


def test_several_steps_are_undone_together_or_not_at_all(cli, file):
    write(cli, file, "one")
    (first,) = stored(cli)
    write(cli, file, "two")
    first.write_bytes(b"damaged")
    assert cli.refuses("undo", file, "--steps", 2)["code"] == "corrupt_file"
    cli("undo", file)
    assert paragraph_texts(file) == ["one"]


def test_dates_follow_source_date_epoch(cli, file):
    cli.environ["SOURCE_DATE_EPOCH"] = "1000000000"
    write(cli, file, "one", "--prop", "revision.author=A")
    cli("add", file, "/body/p[1]", "--type", "comment", text="note")
    for name in (BODY, "word/comments.xml"):
        assert b'w:date="2001-09-09T01:46:40Z"' in parts(file)[name]


def killed_at(cli, moment, *argv):
    """Run a command in a process that dies just before or just after the document's rename."""
    script = f"""if True:
        import os
        rename = os.replace
        def dying(old, new):
            if {moment == "after"} or not new.endswith(".docx"):
                rename(old, new)
            if new.endswith(".docx"):
                os._exit(9)
        os.replace = dying
    """
    assert run_after(script, *argv, env=os.environ | cli.environ).returncode == 9


def test_history_survives_kills_on_either_side_of_the_rename(cli, file):
    add = ("add", file, "/body", "--type", "p", "--prop")
    write(cli, file, "one")
    killed_at(cli, "after", *add, "text=two")
    assert len(cli("history", file)["data"]["steps"]) == 2
    killed_at(cli, "before", *add, "text=lost")
    killed_at(cli, "after", "undo", file)
    assert paragraph_texts(file) == ["one"]
    killed_at(cli, "before", "undo", file)
    cli("redo", file)
    assert paragraph_texts(file) == ["one", "two"]
    cli("undo", file, "--steps", 2)
    assert paragraph_texts(file) == [] and len(stored(cli)) == 2


@pytest.mark.parametrize("argv", [("dump",), ("view", "html"), ("add", "/body", "--type", "p")])
def test_any_file_that_an_output_replaces_can_be_brought_back(cli, file, argv):
    (notes := cli.folder / "notes.txt").write_bytes(b"my only copy")
    cli(argv[0], file, *argv[1:], "-o", notes)
    output = notes.read_bytes()
    cli("undo", notes)
    assert notes.read_bytes() == b"my only copy" != output
    cli("redo", notes)
    assert notes.read_bytes() == output
    (kept,) = Path(cli.environ["HOME"]).rglob("*.bin")
    kept.write_bytes(b"my only cop?")
    assert cli.refuses("undo", notes)["code"] == "corrupt_file"


def test_a_file_too_large_to_keep_is_not_replaced(cli, file, monkeypatch):
    monkeypatch.setattr(saving, "MOST_BYTES_A_FILE", 5)
    (film := cli.folder / "film.mp4").write_bytes(b"a long film")
    assert cli.refuses("dump", file, "-o", film)["code"] == "file_exists"
    assert film.read_bytes() == b"a long film"
    write(cli, file, "one")
