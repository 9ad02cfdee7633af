"""A PDF's pages as bitmaps, through PDFium, and several bitmaps as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from threading import Lock
from typing import Any

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from officecli.base import limits

MOST_PIXELS = 150_000_000
_BACKDROP, _GAP, _CAPTION = (226, 228, 232), 12, 20
_PDFIUM = Lock()
"""It is not safe to use from two threads."""


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    with _PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document


def page_count(pdf: bytes) -> int:
    with _opened(pdf) as document:
        return len(document)


def excerpt(pdf: bytes, numbers: Iterable[int]) -> bytes:
    with _opened(pdf) as document, closing(pypdfium2.PdfDocument.new()) as chosen:
        chosen.import_pages(document, [number - 1 for number in numbers])
        chosen.save(out := BytesIO())
        return out.getvalue()


def rasterise(pdf: bytes, scale_for: Callable[[float, float], float]) -> list[Image.Image]:
    """`scale_for` takes a page's size in points, and gives the pixels to a point."""
    bitmaps, pixels = [], 0.0
    with _opened(pdf) as document:
        for page in document:
            width, height = page.get_size()
            scale = scale_for(width, height) * (1 - 1e-9)  # sizes are rounded up
            _check(pixels := pixels + width * height * scale**2)
            with closing(page), closing(page.render(scale=scale, rev_byteorder=True)) as drawn:
                bitmaps.append(drawn.to_pil().convert("RGB"))
    return bitmaps


def _check(pixels: float) -> None:
    if pixels > MOST_PIXELS:
        raise limits.exceeded("The screenshot", f"{MOST_PIXELS // 10**6} million pixels")


def cell_width(total: int, columns: int) -> int:
    return max(16, (total - _GAP) // columns - _GAP)


def contact_sheet(
    bitmaps: Sequence[Image.Image], columns: int, captions: Sequence[object] = ()
) -> Image.Image:
    if len(bitmaps) == 1 and not captions:
        return bitmaps[0]
    width, below = max(b.width for b in bitmaps), _CAPTION if captions else _GAP
    rows = [bitmaps[at : at + columns] for at in range(0, len(bitmaps), columns)]
    heights = [max(bitmap.height for bitmap in row) for row in rows]
    size = columns * (width + _GAP) + _GAP, sum(heights) + below * len(rows) + _GAP
    _check(size[0] * size[1])
    sheet, y, labels = Image.new("RGB", size, _BACKDROP), _GAP, iter(captions)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    for row, height in zip(rows, heights, strict=True):
        for column, bitmap in enumerate(row):
            x = _GAP + column * (width + _GAP)
            sheet.paste(bitmap, (x, y))
            pen.text((x, y + bitmap.height + 1), str(next(labels, "")), (60, 60, 60), font)
        y += height + below
    return sheet
