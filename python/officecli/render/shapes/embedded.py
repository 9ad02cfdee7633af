"""Graphic frames that hold a stored drawing or a stored preview."""

from __future__ import annotations

from officecli.opc.names import qn
from officecli.opc.xml import Xml
from officecli.render.display import Image, Item
from officecli.render.geometry import Rect
from officecli.render.shapes.blips import picture_of
from officecli.render.shapes.drawing import draw_shape, members
from officecli.render.shapes.frames import draw_vector
from officecli.render.shapes.scene import Scene


def draw_member(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    shape = next(members(data), None)
    return None if shape is None else draw_shape(scene, shape, rect, path)


def draw_object(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    if (picture := next(data.iter("{*}pic"), None)) is not None:
        return draw_shape(scene, picture, rect, path)
    keys = {xml.get("spid") for xml in data.iter("{*}oleObj")} - {None}
    legacy = scene.part.rels.first("vmlDrawing")  # where older files keep the preview
    for image in legacy.xml.iter(qn("v:imagedata")) if legacy else ():
        if keys.intersection(value for shape in image.iterancestors() for value in shape.values()):
            part = scene.related(image, "o:relid") or scene.related(image)
            bitmap = picture_of(part)
            return [Image(bitmap, rect)] if bitmap else draw_vector(scene, part, rect, rect, path)
    return None
