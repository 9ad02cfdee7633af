"""A long reply is paged by its size as JSON, where quotes and line ends take two bytes."""

import json

from officecli.mcp.paging import PAGE, Pages


def test_pages_of_text_full_of_escapes_fit_and_lose_nothing():
    text, pages = '"a","b"\n' * 20_000, Pages()
    envelope = {"success": True, "data": text}
    found = [pages.first(json.dumps(envelope), envelope)]
    while command := json.loads(found[-1]).get("next"):
        found.append(pages.more(command.split()[1]))
    assert max(map(len, found)) < PAGE + 100
    assert "".join(json.loads(page)["data"] for page in found) == text
