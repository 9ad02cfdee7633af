"""Search, replace and convert, in text files and Office files alike."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from officecli.base.errors import OfficeError, invalid, not_found
from officecli.commands import files
from officecli.commands.formats import MAIN_TYPES, extension_of
from officecli.commands.verbs import decode_command
from officecli.core.finding import Finder, splice
from officecli.core.reply import Reply
from officecli.generated.models.tools.convert_file import ConvertFile
from officecli.generated.models.tools.replace_text import ReplaceText
from officecli.generated.models.tools.search_text import SearchText
from officecli.mcp.protocol import Call, Json
from officecli.workbench.bench import Bench
from officecli.workbench.encodings import decode, encode, encode_like, encoding_of
from officecli.workbench.files import regular_file, walk, write_bytes

MOST_MATCHES, _AROUND, _LONGEST_LINE = 100, 100, 1 << 20


def _office(bench: Bench, verb: str, **fields: Any) -> Reply:
    reply = files.run(
        decode_command({"command": verb, **fields}), bench.context, files.Documents(0)
    )
    if reply.error:
        raise reply.error
    return reply


def _text(reply: Reply) -> str:
    return str(reply.data if reply.text is None else reply.text)


def _finder(text: str, replace: str | None, regex: bool | None, any_case: bool = False) -> Finder:
    return Finder("(?i)" * any_case + (text if regex else re.escape(text)), replace, pattern=True)


def _lines(bench: Bench, path: str) -> Iterator[str]:
    if extension_of(path) in MAIN_TYPES:
        yield from _text(_office(bench, "view", file=path, mode="text")).split("\n")
    else:
        with open(path, encoding=encoding_of(path, None), errors="replace") as file:
            yield from iter(lambda: file.readline(_LONGEST_LINE), "")


def search_text(bench: Bench, given: SearchText, call: Call) -> Json:
    finder = _finder(given.text, None, given.regex, not given.case_sensitive)
    start, pattern = bench.path(given.path), (given.pattern or "*").lower()
    if os.path.isdir(start):
        entries = (entry for entry in walk(start, True) if entry.is_file(follow_symlinks=False))
        paths = [entry.path for entry in entries if fnmatch(entry.name.lower(), pattern)]
    else:
        paths = [regular_file(bench, start)]
    found: list[Json] = []
    skipped = []
    for path in paths:
        try:
            for number, line in enumerate(_lines(bench, path), 1):
                if len(found) > MOST_MATCHES or call.cancelled():
                    return {"matches": found[:MOST_MATCHES], "truncated": True}
                for start_at, end, _ in finder.matches(line)[:1]:
                    excerpt = line[
                        max(0, start_at - _AROUND) : min(end, start_at + _AROUND) + _AROUND
                    ]
                    found.append(
                        {"path": bench.shown(path), "line": number, "text": excerpt.strip()}
                    )
        except (OfficeError, OSError):
            skipped.append(bench.shown(path))
    return {
        "matches": found[:MOST_MATCHES],
        "truncated": len(found) > MOST_MATCHES,
        "skipped": skipped[:50],
    }


def replace_text(bench: Bench, given: ReplaceText, call: Call) -> Json:
    path = regular_file(bench, given.path, write=True)
    if extension_of(path) in MAIN_TYPES:
        props = {"regex": bool(given.regex)} | ({"expect": given.expect} if given.expect else {})
        edit = {"path": "/", "find": given.find, "replace": given.replace, "props": props}
        count = _office(bench, "set", file=path, **edit).fields["matched"]
    else:
        encoding = encoding_of(path, given.encoding)
        text = decode(old := bench.context.read_file(path), encoding)
        replacement = given.replace if given.regex else given.replace.replace("$", "$$")
        count = len(matches := _finder(given.find, replacement, given.regex).matches(text))
        if count and given.expect not in (None, count):
            raise invalid(
                f"Expected {given.expect} matches but found {count}; nothing was changed."
            )
        if count:
            changed = "".join(piece for piece, _ in splice([text], matches)[0])
            write_bytes(bench, path, encode_like(changed, encoding, old))
    if not count:
        raise not_found(f"The text is not in {given.path}.", "Look for it with search_text.")
    return {"path": bench.shown(path), "replaced": count}


def convert_file(bench: Bench, given: ConvertFile, call: Call) -> Json:
    source, target = regular_file(bench, given.source), bench.path(given.destination, write=True)
    if os.path.exists(target) and not given.overwrite:
        raise OfficeError("file_exists", f"{given.destination} exists.", "Pass overwrite: true.")
    kind, wanted = MAIN_TYPES.get(extension_of(source), ("",))[0], extension_of(target)
    if not kind and wanted not in (*MAIN_TYPES, "pdf"):
        text = decode(bench.context.read_file(source), encoding_of(source, given.source_encoding))
    elif kind and wanted == "pdf":
        os.makedirs(os.path.dirname(target), exist_ok=True)
        _office(bench, "view", file=source, mode="pdf", out=target)
        return {"path": bench.shown(target), "bytes": os.path.getsize(target)}
    elif kind and wanted in ("md", "markdown", "txt"):
        text = _text(
            _office(bench, "view", file=source, mode="text" if wanted == "txt" else "markdown")
        )
    elif kind == "xlsx" and wanted in ("csv", "tsv"):
        sheet = (
            given.sheet
            or _office(bench, "query", file=source, selector="sheet").data["results"][0]["path"]
        )
        text = _text(
            _office(bench, "get", file=source, path="/" + sheet.lstrip("/"), format=wanted)
        )
    else:
        hint = "Office files become .md, .txt, .pdf or .csv. For CSV to Excel use officecli import."
        raise OfficeError("unsupported_type", f"Cannot convert {given.source} to .{wanted}.", hint)
    return write_bytes(bench, target, encode(text, given.encoding or "utf-8"))
