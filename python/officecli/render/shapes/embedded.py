"""Graphic frames that hold a stored drawing or a stored preview."""

from __future__ import annotations

from officecli.opc.xml import Xml
from officecli.render.display import Item
from officecli.render.geometry import Rect, translation
from officecli.render.shapes.drawing import Space, draw_shape, members
from officecli.render.shapes.scene import Scene, child


def draw_member(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    shape = next(members(data), None)
    return None if shape is None else draw_shape(scene, shape, rect, path)


def draw_object(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    picture = next(data.iter("{*}pic"), None)
    return None if picture is None else draw_shape(scene, picture, rect, path)


def draw_diagram(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    """SmartArt, as the program that saved it laid it out."""
    model = scene.related(child(data, "relIds"), "r:dm")
    pointer = next(model.xml.iter("{*}dataModelExt"), None) if model else None
    link = None if pointer is None else scene.part.rels.get(pointer.get("relId"))
    if not link or not (part := link.part) or (tree := child(part.xml, "spTree")) is None:
        return None
    inner, space = scene.within(part), Space(translation(rect.x, rect.y))
    return [item for xml in members(tree) for item in draw_shape(inner, xml, space=space)] or None
