"""Namespaces by their usual prefixes. Code always speaks Transitional; see `dialect`."""

from __future__ import annotations

from functools import cache

_ECMA = "http://schemas.openxmlformats.org"
_OFFICE = "http://schemas.microsoft.com/office"

NS = {
    "a": f"{_ECMA}/drawingml/2006/main",
    "a14": f"{_OFFICE}/drawing/2010/main",
    "a16": f"{_OFFICE}/drawing/2014/main",
    "adec": f"{_OFFICE}/drawing/2017/decorative",
    "am3d": f"{_OFFICE}/drawing/2017/model3d",
    "ap": f"{_ECMA}/officeDocument/2006/extended-properties",
    "asvg": f"{_OFFICE}/drawing/2016/SVG/main",
    "c": f"{_ECMA}/drawingml/2006/chart",
    "c14": f"{_OFFICE}/drawing/2007/8/2/chart",
    "c15": f"{_OFFICE}/drawing/2012/chart",
    "c16": f"{_OFFICE}/drawing/2014/chart",
    "cdr": f"{_ECMA}/drawingml/2006/chartDrawing",
    "cp": f"{_ECMA}/package/2006/metadata/core-properties",
    "cs": f"{_OFFICE}/drawing/2012/chartStyle",
    "ct": f"{_ECMA}/package/2006/content-types",
    "cx": f"{_OFFICE}/drawing/2014/chartex",
    "cx1": f"{_OFFICE}/drawing/2015/9/8/chartex",
    "cx2": f"{_OFFICE}/drawing/2015/10/21/chartex",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "dgm": f"{_ECMA}/drawingml/2006/diagram",
    "dsp": f"{_OFFICE}/drawing/2008/diagram",
    "m": f"{_ECMA}/officeDocument/2006/math",
    "mc": f"{_ECMA}/markup-compatibility/2006",
    "o": "urn:schemas-microsoft-com:office:office",
    "op": f"{_ECMA}/officeDocument/2006/custom-properties",
    "p": f"{_ECMA}/presentationml/2006/main",
    "p14": f"{_OFFICE}/powerpoint/2010/main",
    "p15": f"{_OFFICE}/powerpoint/2012/main",
    "p159": f"{_OFFICE}/powerpoint/2015/09/main",
    "p166": f"{_OFFICE}/powerpoint/2016/6/main",
    "p188": f"{_OFFICE}/powerpoint/2018/8/main",
    "pc": f"{_OFFICE}/powerpoint/2013/main/command",
    "pic": f"{_ECMA}/drawingml/2006/picture",
    "pslz": f"{_OFFICE}/powerpoint/2016/slidezoom",
    "r": f"{_ECMA}/officeDocument/2006/relationships",
    "rel": f"{_ECMA}/package/2006/relationships",
    "sle": f"{_OFFICE}/drawing/2010/slicer",
    "v": "urn:schemas-microsoft-com:vml",
    "vt": f"{_ECMA}/officeDocument/2006/docPropsVTypes",
    "w": f"{_ECMA}/wordprocessingml/2006/main",
    "w10": "urn:schemas-microsoft-com:office:word",
    "w14": f"{_OFFICE}/word/2010/wordml",
    "w15": f"{_OFFICE}/word/2012/wordml",
    "w16cex": f"{_OFFICE}/word/2018/wordml/cex",
    "w16cid": f"{_OFFICE}/word/2016/wordml/cid",
    "wp": f"{_ECMA}/drawingml/2006/wordprocessingDrawing",
    "wp14": f"{_OFFICE}/word/2010/wordprocessingDrawing",
    "wpc": f"{_OFFICE}/word/2010/wordprocessingCanvas",
    "wpg": f"{_OFFICE}/word/2010/wordprocessingGroup",
    "wps": f"{_OFFICE}/word/2010/wordprocessingShape",
    "x": f"{_ECMA}/spreadsheetml/2006/main",
    "x14": f"{_OFFICE}/spreadsheetml/2009/9/main",
    "x14ac": f"{_OFFICE}/spreadsheetml/2009/9/ac",
    "x15": f"{_OFFICE}/spreadsheetml/2010/11/main",
    "xda": f"{_OFFICE}/spreadsheetml/2017/dynamicarray",
    "xdr": f"{_ECMA}/drawingml/2006/spreadsheetDrawing",
    "xlrd": f"{_OFFICE}/spreadsheetml/2017/richdata",
    "xltc": f"{_OFFICE}/spreadsheetml/2018/threadedcomments",
    "xm": f"{_OFFICE}/excel/2006/main",
    "xml": "http://www.w3.org/XML/1998/namespace",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xvml": "urn:schemas-microsoft-com:office:excel",
}
PREFIXES = {uri: prefix for prefix, uri in NS.items()}


@cache
def qn(name: str) -> str:
    """`w:p` as lxml spells it; a name with no prefix stays as it is."""
    prefix, colon, local = name.partition(":")
    return f"{{{NS[prefix]}}}{local}" if colon and name[0] != "{" else name


def qns(names: str) -> tuple[str, ...]:
    """`qn` of each space-separated name."""
    return tuple(map(qn, names.split()))


def local_name(tag: object) -> str:
    """The name without its namespace; empty for a comment or processing instruction."""
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def prefixed(tag: str) -> str:
    """The inverse of `qn`, where the namespace is a known one."""
    uri, _, local = tag[1:].partition("}")
    return f"{PREFIXES[uri]}:{local}" if uri in PREFIXES else tag


def relationship_type(name: str) -> str:
    """`styles` as its URI; a URI stays as it is."""
    return name if ":" in name else f"{NS['r']}/{name}"


def content_type(name: str) -> str:
    """`wordprocessingml.styles` as its media type; a media type stays as it is."""
    return name if "/" in name else f"application/vnd.openxmlformats-officedocument.{name}+xml"
