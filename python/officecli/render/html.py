"""Pages as one HTML file that needs no network and runs no script."""

from __future__ import annotations

from collections.abc import Iterable

from officecli.render.display import Page
from officecli.render.svg import escape, to_svg

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = (
    "body{margin:0;padding:16px;background:#E8EAED}"
    ".page{width:fit-content;max-width:100%;margin:0 auto 16px;box-shadow:0 1px 4px #0005}"
    ".page>svg{display:block;max-width:100%;height:auto}"
    ".page text{white-space:pre}"
    "@media print{body{padding:0;background:none}.page{margin:0;box-shadow:none;break-after:page}}"
)


def section(page: Page, number: int) -> str:
    key = f' id="{escape(page.path)}"' if page.path else ""
    return f'<section class="page" data-page="{number}"{key}>{to_svg(page, f"p{number}")}</section>'


def to_html(pages: Iterable[tuple[int, Page]], title: str) -> str:
    body = "\n".join(section(page, number) for number, page in pages)
    return (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>\n<body>\n{body}\n</body></html>\n"
    )
