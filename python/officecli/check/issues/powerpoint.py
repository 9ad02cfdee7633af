"""Issues of a deck."""

from __future__ import annotations

from collections.abc import Iterator

from officecli.base.errors import OfficeError
from officecli.check.issues import Issue, lacks_alt, leftovers, missing_alt, removing, slide_layout
from officecli.check.issues.slide_survey import Survey
from officecli.core.document import Document
from officecli.drawing.text import PARAGRAPH, paragraph_text
from officecli.opc.names import NS, qn, qns
from officecli.opc.xml import Xml, find_all
from officecli.powerpoint import inheritance
from officecli.powerpoint.drawable import Drawable, names_of
from officecli.render.shapes.text_body import has_text
from officecli.render.slides.deck import DeckLayout
from officecli.render.slides.scene import SlideScene

_SHAPE, _PICTURE = qns("p:sp p:pic")


def find(document: Document) -> Iterator[Issue]:
    layout = DeckLayout(document)
    for done, slide in enumerate(layout.slides):
        document.context.checkpoint(done, len(layout.slides), "Checking slides")
        try:
            scene = SlideScene(document, slide)
            scene.shows_effects, elements = False, scene.elements
        except OfficeError as error:
            yield Issue("broken_reference", slide.path, error.message, removing(slide.path))
            continue
        survey = Survey(layout.draw(slide, scene), elements)
        for thing in survey.things:
            yield from _content(thing.element)
            yield from slide_layout.overflow(thing)
            yield from slide_layout.off_slide(thing, survey.rect)
            yield from slide_layout.faint_text(thing, survey)
        animated = {target.get("spid", "") for target in slide.xml.iter(qn("p:spTgt"))}
        yield from slide_layout.overlaps(survey, animated)
        if notes := slide.part.rels.first("notesSlide"):
            yield from leftovers(f"{slide.path}/notes", _text(notes.xml))


def _text(xml: Xml) -> str:
    return "\n".join(map(paragraph_text, xml.iter(PARAGRAPH)))


def _content(element: Drawable) -> Iterator[Issue]:
    xml, path = element.xml, element.path
    yield from leftovers(path, _text(xml))
    kind = inheritance.type_of(xml)
    if xml.tag == _SHAPE and kind and kind not in inheritance.FOOTERS:
        if not has_text(xml) and not find_all(xml, "p:spPr/a:blipFill"):
            message = f"The {kind} placeholder is empty: fill it, or remove it."
            yield Issue("empty_placeholder", path, message, removing(path))
    elif xml.tag == _PICTURE and lacks_alt(names_of(xml)):
        yield missing_alt(path)
    for key in xml.xpath(".//@r:embed | .//@r:id", namespaces={"r": NS["r"]}, smart_strings=False):
        link = element.part.rels.get(key)
        if key and not (link and (link.external or link.part or link.target.startswith("#"))):
            message = f"It refers to {link.target if link else key}, which is not in the file."
            yield Issue("broken_reference", path, message, removing(path))
            break
