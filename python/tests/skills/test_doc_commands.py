import pytest

from doc_commands import commands, run_page

PAGE = """```sh
# a comment that isn't a command
officecli create a.docx  # nor is this
officecli add a.docx /body --type paragraph \\
  --prop 'text=$5 | more'
officecli batch a.docx <<'JSON'
[{"op":"add","parent":"/body","type":"paragraph","props":{"text":"It's here"}}]
JSON
officecli view a.docx text > a.txt
```

```json
{"not": "run"}
```
"""


def test_only_what_needs_a_shell_gets_one(cli):
    assert [command.argv is None for command in commands(PAGE)] == [False, False, False, True]
    (page := cli.folder / "page.md").write_text(PAGE)
    run_page(cli, page)
    text = (cli.folder / "a.txt").read_text()
    assert "$5 | more" in text
    assert "It's here" in text


@pytest.mark.parametrize("line", ["officecli get lost.docx", "officecli get lost.docx | cat"])
def test_a_failing_command_fails_the_page_unless_skipped(cli, line):
    (page := cli.folder / "page.md").write_text(f"```sh\n{line}\n```\n")
    with pytest.raises(AssertionError, match="lost"):
        run_page(cli, page)
    assert run_page(cli, page, skip="lost") == []
