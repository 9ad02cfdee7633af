"""The CSS colour names, so that parsing one does not import Pillow."""

from __future__ import annotations

from generators.output import Output, constant


def outputs() -> dict[str, Output]:
    from PIL import ImageColor

    names = {n: bytes(ImageColor.getrgb(n)).hex().upper() for n in sorted(ImageColor.colormap)}
    return {"color_names.py": constant("NAMES", "dict[str, str]", names)}
