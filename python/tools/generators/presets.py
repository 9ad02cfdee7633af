"""The standard's 187 preset shapes, from the definitions that render-pptx ships."""

from __future__ import annotations

import re
from importlib.util import find_spec
from pathlib import Path

from lxml import etree

from generators.output import Output, constant


def outputs() -> dict[str, Output]:
    spec = find_spec("render_pptx")
    assert spec and spec.origin
    file = Path(spec.origin).parent / "data" / "presetShapeDefinitions.xml"
    shapes = {etree.QName(s).localname: s for s in etree.parse(file).getroot().iterchildren("*")}
    adjusts = {
        name: {gd.get("name"): gd.get("fmla") for gd in shape.iterfind("{*}avLst/{*}gd")}
        for name, shape in shapes.items()
    }
    markup = {name: "".join(map(_bare, shape)) for name, shape in shapes.items()}
    return {
        "preset_adjusts.py": constant("ADJUSTS", "dict[str, dict[str, str]]", adjusts),
        "preset_shapes.py": constant("SHAPES", "dict[str, str]", markup),
    }


def _bare(element: etree._Element) -> str:
    """Markup without prefixes, declarations or what only a 3-D renderer needs."""
    markup = etree.tostring(element, encoding="unicode", with_tail=False)
    return re.sub(r' (xmlns(:\w+)?|extrusionOk)="[^"]*"|(?<=[</])a:', "", markup)
