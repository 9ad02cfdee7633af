"""Templates and files with macros."""

import pytest

from support import (
    add_item,
    parts,
    set_item,
    xpath,
)


@pytest.mark.parametrize("extension", ["dotx", "docm", "xltx", "xlsm", "potx", "pptm", "ppsx"])
def test_templates_and_macro_files_keep_their_type(cli, extension):
    file = cli.create(f"a.{extension}")
    types = "//ct:Override[contains(@ContentType, '.main')]/@ContentType"
    (main_type,) = xpath(file, "[Content_Types].xml", types)
    assert any(word in main_type for word in ("template", "macroEnabled", "slideshow"))
    parent, kind = {"d": ("/body", "paragraph"), "x": ("/", "sheet"), "p": ("/", "slide")}[
        extension[0]
    ]
    cli.batch(file, add_item(parent, kind))
    assert xpath(file, "[Content_Types].xml", types) == [main_type]


@pytest.mark.parametrize(("template", "made"), [("t.dotx", "a.docx"), ("t.xltm", "a.xlsx")])
def test_a_template_becomes_a_plain_file(cli, template, made):
    before = parts(cli.create(template, set_item("/", title="House style")))
    cli("create", made, "--template", template)
    after = parts(cli.folder / made)
    assert b"template" in before.pop("[Content_Types].xml")
    assert b"template" not in after.pop("[Content_Types].xml")
    assert after == before
    assert (
        cli("create", "b.pptx", "--template", template, exit=1)["error"]["code"]
        == "unsupported_type"
    )
