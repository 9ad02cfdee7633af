"""Registration, in a temporary home, for each client and each system's paths."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from officecli.clients import table, update

APP_DATA = {"linux": ".config", "darwin": "Library/Application Support", "win32": "AppData/Roaming"}
FILES = {
    "claude-code": ".claude.json",
    "claude-desktop": "{}/Claude/claude_desktop_config.json",
    "cursor": ".cursor/mcp.json",
    "copilot": "{}/Code/User/mcp.json",
    "lms": ".lmstudio/mcp.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "windsurf": ".codeium/windsurf/mcp_config.json",
}


@pytest.fixture
def home(cli):
    cli.environ["USERPROFILE"] = cli.environ["HOME"]
    return Path(cli.environ["HOME"])


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("system", APP_DATA)
@pytest.mark.parametrize("client", FILES)
def test_register_twice_then_uninstall(cli, home, monkeypatch, client, system):
    monkeypatch.setattr(table, "system", lambda: system)
    file = home / FILES[client].format(APP_DATA[system])
    load = tomllib.loads if client == "codex" else json.loads
    cli("mcp", client)
    key = {"copilot": "servers", "codex": "mcp_servers"}.get(client, "mcpServers")
    entry = load(written := file.read_text())[key]["officecli"]
    assert os.path.isabs(entry["command"]) and entry["args"][-1] == "mcp"
    assert "Already" in cli("mcp", client)["data"] and file.read_text() == written
    assert [
        row["config"] for row in cli("mcp", "list")["data"] if row["status"] == "registered"
    ] == [str(file)]
    cli("mcp", "uninstall", client)
    assert load(file.read_text()) == {}


@pytest.mark.parametrize(
    ("client", "text"),
    [
        (
            "cursor",
            '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"b": {"url": "x://y"}, // mine\r\n\t},\r\n}',
        ),
        ("cursor", '/* top */ {\n  "theme": "dark" // é\n}\n'),
        ("codex", '# mine\nmodel = "m"\n\n[mcp_servers.b]\ncommand = "b"  # kept\n'),
    ],
)
def test_other_entries_and_comments_are_kept(cli, home, client, text):
    file = put(home / FILES[client], text)
    cli("mcp", client, "--toolset", "office,workbench", "--workspace", ".")
    assert all(line.strip("\ufeff") in file.read_text("utf-8") for line in text.splitlines())
    assert json.dumps(str(cli.folder)) in file.read_text("utf-8")
    assert Path(f"{file}.officecli-backup").read_bytes() == text.encode()
    cli("mcp", "uninstall", client)
    assert file.read_bytes().rstrip() == text.encode().rstrip()


@pytest.mark.parametrize("text", ['{"a": ', "[]", '{"mcpServers": []}'])
def test_a_config_that_cannot_be_parsed_is_left_alone(cli, home, text):
    file = put(home / FILES["cursor"], text)
    assert cli("mcp", "cursor", exit=1)["error"]["code"] == "invalid_json"
    assert file.read_text() == text


@pytest.mark.skipif(os.name == "nt", reason="POSIX launchers")
def test_the_launcher_is_ours_with_its_link_unresolved_and_a_dead_one_is_flagged(cli, home):
    put(home / ".local/bin/officecli", "another program").chmod(0o755)
    put(real := home / "v1/officecli", "from officecli.cli.main import main").chmod(0o755)
    (link := home / "officecli").symlink_to(real)
    cli.environ["PATH"] = str(home)
    cli("mcp", "cursor")
    assert str(link) in (home / FILES["cursor"]).read_text()
    real.unlink()
    assert "dead path" in cli.run("mcp", "list").out and "dead path" in cli.run("doctor").out


@pytest.mark.skipif(os.name == "nt", reason="a shell script stands in for the client")
def test_claude_code_is_asked_through_its_own_command(cli, home):
    put(home / "claude", f'#!/bin/sh\necho "$@" >> "{home}/calls"\n').chmod(0o755)
    cli.environ["PATH"] = str(home)
    cli("mcp", "claude")
    removed, added = (home / "calls").read_text().splitlines()
    assert removed == "mcp remove -s user officecli"
    assert (
        added.startswith("mcp add -s user officecli -- /") and not (home / ".claude.json").exists()
    )


def test_update_asks_only_the_recorded_source(cli, monkeypatch):
    source = put(cli.folder / "python/officecli/__init__.py", '__version__ = "99.0"')
    monkeypatch.setattr(
        update, "recorded_origin", lambda: {"url": cli.folder.as_uri(), "dir_info": {}}
    )
    assert cli("update", "--check")["data"] == {
        "source": cli.folder.as_uri(),
        "updateAvailable": True,
    }
    source.write_text(f'__version__ = "{cli.run("version").out}"')
    assert "up to date" in cli.run("update").out
    monkeypatch.setattr(update, "recorded_origin", dict)
    assert "no record" in cli("update", exit=1)["error"]["error"]
