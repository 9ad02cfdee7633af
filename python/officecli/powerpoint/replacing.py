"""Find and replace, or find and format, in all the text below some XML."""

from __future__ import annotations

from officecli.core.element import Element
from officecli.core.finding import Finder
from officecli.core.normalise import Props
from officecli.drawing.text import PARAGRAPH, RUN, edit_matches
from officecli.opc.names import qn
from officecli.opc.xml import Xml
from officecli.powerpoint.run import Run


def edit_text(scope: Element, xml: Xml, finder: Finder, props: Props) -> int:
    total, only = 0, xml if xml.tag == RUN else None
    for paragraph in list(xml.iter(PARAGRAPH) if only is None else xml.iterancestors(PARAGRAPH)):
        count, runs = edit_matches(scope.package, paragraph, finder, bool(props), only)
        for run in runs:
            Run(scope, run).apply(props)
        if count and next(paragraph.iterancestors(qn("mc:Fallback")), None) is None:
            total += count
    return total
