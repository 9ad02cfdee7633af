"""Shared by the tests of what is written and what is kept for undo."""

from pathlib import Path


def write(cli, file, text, *options):
    return cli("add", file, "/body", "--type", "paragraph", *options, text=text)


def stored(cli):
    return [path for path in Path(cli.environ["HOME"]).rglob("*") if path.suffix == ".zip"]
