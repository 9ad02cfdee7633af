"""The one place where the content of an `a:graphicData` finds what draws it."""

from __future__ import annotations

from collections.abc import Sequence

from officecli.base.errors import OfficeError
from officecli.base.lazy import load
from officecli.opc.part import Part
from officecli.opc.xml import Xml, find
from officecli.render.display import Item, Shape
from officecli.render.geometry import Outline, Rect
from officecli.render.metafiles import draw_metafile
from officecli.render.shapes import blips
from officecli.render.shapes.scene import Scene

_SHAPE = "render.shapes.embedded:draw_member"
_CONTENT = {
    "chart": ("A chart", "render.charts:draw_frame"),
    "chartex": ("A chart", "render.charts:draw_frame"),
    "table": ("A table", "render.slides.tables:draw_table"),
    "diagram": ("SmartArt", "render.shapes.smartart:draw_diagram"),
    "ole": ("An embedded object", "render.shapes.embedded:draw_object"),
    "picture": ("A picture", _SHAPE),
    **dict.fromkeys(("wordprocessingShape", "wordprocessingGroup"), ("A shape", _SHAPE)),
    **dict.fromkeys(("wordprocessingCanvas", "lockedCanvas"), ("A drawing", _SHAPE)),
    "model3d": ("A 3D model", ""),
}
"""By the last word of the `uri`: a label, and a function `(scene, graphicData, rect, path)` that
gives items, or None if it cannot."""


def _entry(data: Xml | None) -> tuple[str, str]:
    uri = "" if data is None else data.get("uri", "")
    return _CONTENT.get(uri.rpartition("/")[2], ("An object", ""))


def can_draw(data: Xml | None) -> bool:
    return bool(_entry(data)[1])


def draw_graphic(scene: Scene, data: Xml | None, rect: Rect, path: str | None = None) -> list[Item]:
    label, function = _entry(data)
    try:
        items: list[Item] | None = (
            load(function)(scene, data, rect, path) if can_draw(data) else None
        )
    except Exception as fault:
        if isinstance(fault, OfficeError) and fault.code == "cancelled":
            raise
        return scene.not_drawn(rect, label, path, f"It cannot be read: {fault}")
    return scene.not_drawn(rect, label, path) if items is None else items


def draw_picture(
    scene: Scene, fill: Xml, rect: Rect, outlines: Sequence[Outline], path: str | None
) -> list[Item]:
    """A `blipFill` inside some outlines."""
    if texture := blips.texture(scene, fill, rect):
        return [Shape(outline, texture) for outline in outlines]
    part = scene.related(find(fill, "a:blip"), "r:embed")
    return draw_vector(scene, part, blips.placement(fill, rect), rect, path)


def draw_vector(
    scene: Scene, part: Part | None, whole: Rect, rect: Rect, path: str | None
) -> list[Item]:
    """A picture that is no bitmap, placed at `whole` and cropped to `rect`."""
    if part and (drawn := draw_metafile(part.data(), whole, scene.fonts)):
        return [drawn._replace(clip=rect.outline())]
    why = f"{part.name} cannot be decoded." if part else "It is linked, or missing from the file."
    return scene.not_drawn(rect, "A picture", path, why)
