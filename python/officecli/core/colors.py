"""Colours, as users spell them."""

from __future__ import annotations

import re
from typing import NamedTuple

from officecli.base.errors import invalid, nearest
from officecli.base.lazy import load

THEME_SLOTS = {
    **{name.lower(): name for name in ("dk1", "lt1", "dk2", "lt2", "hlink", "folHlink")},
    **{name: name for name in ("tx1", "bg1", "tx2", "bg2")},
    **{f"accent{n}": f"accent{n}" for n in range(1, 7)},
    **{"dark1": "dk1", "light1": "lt1", "dark2": "dk2", "light2": "lt2"},
    **{"text1": "tx1", "background1": "bg1", "text2": "tx2", "background2": "bg2"},
    **{"hyperlink": "hlink", "followedhyperlink": "folHlink"},
}


class Color(NamedTuple):
    """Either `rgb` (six upper-case hex digits) or a DrawingML theme `slot`."""

    rgb: str | None = None
    slot: str | None = None
    opacity: float = 1.0

    def __str__(self) -> str:
        alpha = f"{round(255 * self.opacity):02X}" if self.opacity < 1 else ""
        return self.slot or f"#{self.rgb}{alpha}"


def parse_color(value: object) -> Color:
    """Hex, a CSS name, rgb(), hsl() or a theme slot. Eight digits: `#RRGGBBAA`, bare `AARRGGBB`."""
    text = str(value).strip().lower()
    digits = text.removeprefix("#").upper()
    if re.fullmatch(r"[0-9A-F]{3}|[0-9A-F]{6}|[0-9A-F]{8}", digits):
        if len(digits) == 8:
            rgb, alpha = (digits[:6], digits[6:]) if text[0] == "#" else (digits[2:], digits[:2])
            return Color(rgb, opacity=int(alpha, 16) / 255)
        return Color(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    if text in THEME_SLOTS:
        return Color(slot=THEME_SLOTS[text])
    if text == "transparent":
        return Color("000000", opacity=0)
    if call := re.fullmatch(r"(rgb|hsl)a?\(([\d.%,\s]*)\)", text):
        try:
            return _from_function(call[1], re.split(r"[,\s]+", call[2].strip()))
        except ValueError:
            raise invalid(f"{value!r} is not a colour.", "Write it as rgb(0,128,255).") from None
    names: dict[str, str] = load("generated.color_names:NAMES")
    if text in names:
        return Color(names[text])
    hint = "Use hex (FF0000), a CSS name, rgb(255,0,0) or a theme slot (accent1)."
    raise invalid(f"{value!r} is not a colour.", f"{nearest(text, names) or ''} {hint}".strip())


def _from_function(name: str, words: list[str]) -> Color:
    scales = (255, 255, 255, 1) if name == "rgb" else (360, 100, 100, 1)
    shares = [
        float(word[:-1]) / 100 if word.endswith("%") else float(word) / scale
        for word, scale in zip(words, scales, strict=False)
    ]
    if len(words) not in (3, 4) or max(shares) > 1:
        raise ValueError
    if name == "hsl":
        from colorsys import hls_to_rgb

        shares[:3] = hls_to_rgb(shares[0], shares[2], shares[1])
    rgb = "".join(f"{round(255 * share):02X}" for share in shares[:3])
    return Color(rgb, opacity=shares[3] if shares[3:] else 1.0)
