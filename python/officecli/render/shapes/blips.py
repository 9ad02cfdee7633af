"""Picture fills: the crop, the tiling and the recolouring."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.drawing.palette import Rgba
from officecli.drawing.values import read_percent
from officecli.opc.names import local_name
from officecli.opc.part import Part
from officecli.opc.xml import Xml, attribute, find
from officecli.render.display import Texture
from officecli.render.geometry import Rect
from officecli.render.pictures import Picture
from officecli.render.shapes.scene import Scene, points

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_RECOLORINGS = ("grayscl", "biLevel", "duotone", "lum", "clrChange")


def picture_of(part: Part | None) -> Picture | None:
    return part.cached("picture", lambda: Picture.open(part.data())) if part else None


def shares(xml: Xml | None) -> list[float]:
    """The left, top, right and bottom insets of a relative rectangle."""
    return [read_percent(None if xml is None else xml.get(side)) / 100 for side in "ltrb"]


def placement(fill: Xml, rect: Rect) -> Rect:
    """Where the whole picture lies when its cropped part fills `rect`."""
    left, top, right, bottom = shares(find(fill, "a:stretch/a:fillRect"))
    rect = rect.inset(
        left * rect.width, top * rect.height, right * rect.width, bottom * rect.height
    )
    left, top, right, bottom = shares(find(fill, "a:srcRect"))
    width = rect.width / max(0.001, 1 - left - right)
    height = rect.height / max(0.001, 1 - top - bottom)
    return Rect(rect.x - left * width, rect.y - top * height, width, height)


def texture(scene: Scene, fill: Xml, rect: Rect, placeholder: Rgba | None = None) -> Texture | None:
    """Of a `blipFill`; None if its picture is missing, linked or no bitmap."""
    blip = find(fill, "a:blip")
    if blip is None:
        return None
    sources = (scene.related(xml, "r:embed") for xml in (blip, *blip.iter("{*}svgBlip")))
    if (picture := next(filter(None, map(picture_of, sources)), None)) is None:
        return None
    size, dpi = picture.size, picture.dpi
    for effect in blip.iterchildren("*"):
        if (name := local_name(effect.tag)) in _RECOLORINGS and (name != "lum" or effect.keys()):
            picture = Picture(_recolored(scene, picture.bitmap, effect, placeholder))
    opacity = read_percent(attribute(blip, "a:alphaModFix/@amt"), 100) / 100
    if (tile := find(fill, "a:tile")) is None:
        return Texture(picture, placement(fill, rect), opacity=opacity)
    width, height = (
        max(0.5, abs(pixels * 72 / dpi * read_percent(tile.get(key), 100) / 100))
        for pixels, key in zip(size, ("sx", "sy"), strict=True)
    )
    across, down = alignment(tile.get("algn", "tl"))
    x = rect.x + across * (rect.width - width) + points(tile, "tx")
    y = rect.y + down * (rect.height - height) + points(tile, "ty")
    return Texture(picture, Rect(x, y, width, height), True, opacity)


def alignment(name: str) -> tuple[float, float]:
    """`tl`, `ctr` or `b` as shares across and down."""
    if name == "ctr":
        return 0.5, 0.5
    return {"l": 0, "r": 1}.get(name[-1:], 0.5), {"t": 0, "b": 1}.get(name[:1], 0.5)


def _recolored(scene: Scene, bitmap: Bitmap, effect: Xml, placeholder: Rgba | None) -> Bitmap:
    from PIL import Image, ImageChops, ImageOps

    alpha, rgb = bitmap.convert("RGBA").getchannel("A"), bitmap.convert("RGB")
    colors = list(filter(None, (scene.palette.resolve(xml, placeholder) for xml in effect)))
    match local_name(effect.tag), colors:
        case "grayscl", _:
            rgb = rgb.convert("L")
        case "biLevel", _:
            threshold = 2.55 * read_percent(effect.get("thresh"), 50)
            rgb = rgb.convert("L").point([255 * (v >= threshold) for v in range(256)])
        case "duotone", [dark, light]:
            rgb = ImageOps.colorize(rgb.convert("L"), f"#{dark.hex}", f"#{light.hex}")
        case "lum", _:
            bright, contrast = (read_percent(effect.get(k)) / 100 for k in ("bright", "contrast"))
            slope = 1 + contrast if contrast <= 0 else 1 / max(0.01, 1 - contrast)
            levels = ((v - 128 + 128 * bright) * slope + 128 + 128 * bright for v in range(256))
            rgb = rgb.point([max(0, min(255, round(level))) for level in levels] * 3)
        case "clrChange", [old, new]:
            apart = ImageChops.difference(rgb, Image.new("RGB", rgb.size, f"#{old.hex}"))
            same = apart.convert("L").point([255 * (v < 6) for v in range(256)])
            rgb.paste(f"#{new.hex}", mask=same)
            alpha.paste(round(255 * new.alpha), mask=same)
    result = rgb.convert("RGB")
    result.putalpha(alpha)
    return result
