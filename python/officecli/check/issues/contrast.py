"""Whether text stands out from what is behind it."""

from __future__ import annotations

from functools import lru_cache

from officecli.check.issues import Issue, quoted, setting
from officecli.drawing.palette import Rgba

_LEAST, _LEAST_IF_LARGE = 3.0, 2.4
"""Below WCAG's, which Office's own themes do not meet: these mark text that is hard to read."""
WHITE, BLACK = Rgba(1, 1, 1), Rgba(0, 0, 0)


def over(top: Rgba, below: Rgba) -> Rgba:
    return Rgba(
        *(a * top.alpha + b * (1 - top.alpha) for a, b in zip(top[:3], below, strict=False))
    )


@lru_cache(1024)
def ratio(ink: Rgba, paper: Rgba) -> float:
    def luminance(color: Rgba) -> float:
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in color[:3])
        return float(sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))

    dark, light = sorted((luminance(over(ink, paper)), luminance(paper)))
    return (light + 0.05) / (dark + 0.05)


def is_faint(ink: Rgba, paper: Rgba, size: float, bold: bool) -> bool:
    return ratio(ink, paper) < (_LEAST_IF_LARGE if size >= (14 if bold else 18) else _LEAST)


def faint(path: str, text: str, ink: Rgba, paper: Rgba, prop: str = "color") -> Issue:
    message = (
        f"{quoted(text)} is hard to read: #{ink.hex} on #{paper.hex} "
        f"has a contrast of {int(10 * ratio(ink, paper) + 1e-6) / 10} to 1."
    )
    better = max(BLACK, WHITE, key=lambda color: ratio(color, paper))
    return Issue("low_contrast", path, message, setting(path, **{prop: better.hex}))
