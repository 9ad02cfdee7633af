"""Graphic frames that hold a stored drawing or a stored preview."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, sqrt

from officecli.drawing.text import body_text
from officecli.opc.names import qn
from officecli.opc.xml import Xml
from officecli.render.display import WHITE, Image, Item, Shape
from officecli.render.geometry import Rect, translation
from officecli.render.lettering import Label, Look
from officecli.render.shapes.blips import picture_of
from officecli.render.shapes.drawing import Space, draw_shape, members
from officecli.render.shapes.frames import draw_vector
from officecli.render.shapes.scene import Scene, child
from officecli.text.measuring import Style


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


def draw_diagram(scene: Scene, data: Xml, rect: Rect, path: str | None) -> list[Item] | None:
    """SmartArt, as the program that saved it laid it out."""
    if (model := scene.related(child(data, "relIds"), "r:dm")) is None:
        return None
    for pointer in model.xml.iter("{*}dataModelExt"):
        link = scene.part.rels.get(pointer.get("relId"))
        if link and (part := link.part) and (tree := child(part.xml, "spTree")) is not None:
            inner, space = scene.within(part), Space(translation(rect.x, rect.y))
            if items := [i for xml in members(tree) for i in draw_shape(inner, xml, space=space)]:
                return items
    nodes = (
        node for node in model.xml.iter("{*}pt") if node.get("type", "node") in ("node", "asst")
    )
    if not (texts := list(filter(None, (body_text(child(node, "t")).strip() for node in nodes)))):
        return None
    message = "SmartArt that was saved without its drawing is shown as plain boxes."
    scene.document.warn("not_drawn", f"{path or scene.part.name}: {message}")
    return list(_boxes(scene, texts, rect))


def _boxes(scene: Scene, texts: list[str], rect: Rect) -> Iterator[Item]:
    columns = max(1, min(len(texts), round(sqrt(len(texts) * rect.width / (2 * rect.height or 1)))))
    width, height = rect.width / columns, rect.height / ceil(len(texts) / columns)
    font = scene.fonts.get(scene.font_name("+mn-lt"))
    for n, text in enumerate(texts):
        box = Rect(
            rect.x + n % columns * width, rect.y + n // columns * height, width, height
        ).grown(-2)
        for size in (18, 14, 11, 9, 7, 5):
            if (
                label := Label(text, Style(font, size), Look(WHITE), box.width - 6)
            ).height < box.height:
                break
        yield Shape(box.outline(), scene.palette.slot("accent1"))
        yield from label.at(*box.center, 0.5, 0.5)
