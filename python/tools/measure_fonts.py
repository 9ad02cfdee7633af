"""Write `text/font_metrics.json` from the installed Liberation, Carlito and Caladea fonts."""

from __future__ import annotations

import json
import os
from itertools import product
from pathlib import Path

from officecli.base.context import Context
from officecli.text.faces import INVISIBLE, FileFace
from officecli.text.fonts import fonts_for
from officecli.text.substitutes import TWINS

TARGET = Path(__file__).resolve().parents[1] / "officecli" / "text" / "font_metrics.json"
RANGES = [(0x20, 0x7E), (0xA0, 0x17F), (0x386, 0x3CE), (0x400, 0x45F), (0x2010, 0x2026)]
CHARACTERS = "".join(chr(c) for low, high in RANGES for c in range(low, high + 1)) + "€™‰‹›−≤≥≠→●■"
KERNED = CHARACTERS[:95] + "’“”"


def table(face: FileFace) -> dict[str, object]:
    kerning: dict[int, str] = {}
    for pair in map("".join, product(KERNED, KERNED)):
        if amount := round(face.kerning[pair] * face.units):
            kerning[amount] = kerning.get(amount, "") + pair
    shown = (face.ids[c] and c not in INVISIBLE and face.advances[c] for c in CHARACTERS)
    return {
        "units": face.units,
        "vertical": [round(v * face.units) for v in (face.ascent, face.descent, face.gap)],
        "widths": [round(width * face.units) for width in shown],
        "kerning": kerning,
    }


def main() -> None:
    fonts = fonts_for(Context(os.getcwd(), os.environ))
    tables: dict[str, object] = {"characters": CHARACTERS}
    for family, style in product(TWINS, range(4)):
        face = fonts.get(family, bool(style & 1), bool(style & 2)).face
        if not isinstance(face, FileFace) or face.name != family:
            raise SystemExit(f"Install {family} first.")
        tables[f"{family}:{style}"] = table(face)
    rows = (json.dumps({k: v}, separators=(",", ":"))[1:-1] for k, v in tables.items())
    TARGET.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
