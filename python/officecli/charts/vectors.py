"""A series' name, categories, values or sizes: literal, or a reference with its cached cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from officecli.charts.markup import append, child, children, is_extended, to_number, value
from officecli.formula.references import MAX_ROW, parse_area
from officecli.opc.names import local_name
from officecli.opc.xml import Xml, build_all, escape, parent_of

Point = float | str | None


class Vector(NamedTuple):
    points: Sequence[Point] = ()
    ref: str | None = None
    numeric: bool = False
    format: str = "General"
    groups: Sequence[Sequence[Point]] = ()
    """The outer levels of categories, innermost first, with a label for every point."""

    @property
    def given(self) -> bool:
        return bool(self.points or self.ref)

    def texts(self) -> list[str]:
        return [point_text(point) for point in self.points]

    def numbers(self) -> list[float | None]:
        return [to_number(each) if isinstance(each, str) else each for each in self.points]


def point_text(point: Point) -> str:
    if isinstance(point, int | float):
        return repr(float(point)).removesuffix(".0")
    return point or ""


def read_vector(holder: Xml | None) -> Vector:
    """From a `c:tx`, `c:cat`, `c:val` or their like, or a `cx:txData` or dimension."""
    if holder is None:
        return Vector()
    if is_extended(holder):
        body, levels = holder, children(holder, "lvl")
        numeric = local_name(holder.tag) == "numDim"
        code = levels[0].get("formatCode") if levels else None
        count = levels[0].get("ptCount") if levels else None
    else:
        body = next(holder.iterchildren("*"), holder)
        cache = next(body.iterchildren("{*}numCache", "{*}strCache", "{*}multiLvlStrCache"), body)
        levels = children(cache, "lvl") or [cache]
        numeric = local_name(body.tag).startswith("num")
        code, count = cache.findtext("{*}formatCode"), value(cache, "ptCount")
    ref = body.findtext("{*}f") or None
    if (text := child(holder, "v")) is not None:
        return Vector([text.text or ""], ref)
    first, *outer = [_points(level, count, numeric) for level in levels] or [[]]
    return Vector(first, ref, numeric, code or "General", [filled_down(each) for each in outer])


def _points(level: Xml, count: str | None, numeric: bool) -> list[Point]:
    stored = {
        int(index): point.findtext("{*}v", point.text or "")
        for point in children(level, "pt")
        if (index := point.get("idx", "")).isdecimal()
    }
    size = min(MAX_ROW, max(int(to_number(count) or 0), max(stored, default=-1) + 1))
    texts = map(stored.get, range(size))
    return [to_number(text) for text in texts] if numeric else list(texts)


def filled_down(labels: Sequence[Point]) -> list[Point]:
    filled: list[Point] = []
    for label in labels:
        filled.append(filled[-1] if label is None and filled else label)
    return filled


def write_vector(holder: Xml, vector: Vector) -> None:
    old = None if is_extended(holder) else next(holder.iterchildren("*"), None)
    kept = children(old, "extLst") + children(holder, "nf")
    same_cells = read_vector(holder).ref == vector.ref
    holder[:] = build_all((_extended if is_extended(holder) else _classic)(holder, vector))
    for extra in kept if same_cells and vector.ref else ():
        holder.insert(1, extra) if is_extended(holder) else holder[0].append(extra)


def _stored(points: Sequence[Point]) -> list[tuple[int, str]]:
    return [(n, escape(point_text(point))) for n, point in enumerate(points) if point is not None]


def _classic(holder: Xml, vector: Vector) -> str:
    def markup(points: Sequence[Point]) -> str:
        return "".join(f'<c:pt idx="{n}"><c:v>{text}</c:v></c:pt>' for n, text in _stored(points))

    count, kind = f'<c:ptCount val="{len(vector.points)}"/>', "num" if vector.numeric else "str"
    if vector.ref and vector.groups:
        starts = [
            [None if n and label == level[n - 1] else label for n, label in enumerate(level)]
            for level in vector.groups
        ]
        levels = (f"<c:lvl>{markup(level)}</c:lvl>" for level in (vector.points, *starts))
        kind, content = "multiLvlStr", count + "".join(levels)
    else:
        code = f"<c:formatCode>{escape(vector.format)}</c:formatCode>" * vector.numeric
        content = code + count + markup(vector.points)
    if vector.ref:
        cache = f"<c:{kind}Cache>{content}</c:{kind}Cache>"
        return f"<c:{kind}Ref><c:f>{escape(vector.ref)}</c:f>{cache}</c:{kind}Ref>"
    if local_name(holder.tag) == "tx":
        return f"<c:v>{escape(' '.join(vector.texts()))}</c:v>"
    return f"<c:{kind}Lit>{content}</c:{kind}Lit>"


def _extended(holder: Xml, vector: Vector) -> str:
    area = parse_area((vector.ref or "").rpartition("!")[2])
    direction = ' dir="row"' * bool(area and area.height == 1 < len(vector.points))
    markup = f"<cx:f{direction}>{escape(vector.ref)}</cx:f>" if vector.ref else ""
    if local_name(holder.tag) == "txData":
        return f"{markup}<cx:v>{escape(' '.join(vector.texts()))}</cx:v>"
    code = f' formatCode="{escape(vector.format)}"' * (local_name(holder.tag) == "numDim")
    for level in (vector.points, *vector.groups):
        points = "".join(f'<cx:pt idx="{n}">{text}</cx:pt>' for n, text in _stored(level))
        markup += f'<cx:lvl ptCount="{len(level)}"{code}>{points}</cx:lvl>'
    return markup


class SeriesData(NamedTuple):
    name: Vector = Vector()
    categories: Vector = Vector()
    values: Vector = Vector()
    sizes: Vector = Vector()

    @property
    def label(self) -> str:
        return " ".join(filter(None, self.name.texts()))


def holder_of(series: Xml, role: str) -> Xml | None:
    """Where a series keeps one of the fields of `SeriesData`."""
    if not is_extended(series):
        return child(series, _classic_name(series, role))
    if role == "name":
        return child(series, "tx/txData")
    wanted = {"categories": ("cat",), "values": ("val", "size", "colorVal")}.get(role, ())
    data = data_of(series)
    return next((dim for dim in (() if data is None else data) if dim.get("type") in wanted), None)


def ensure_holder(series: Xml, role: str) -> Xml:
    if (found := holder_of(series, role)) is not None:
        return found
    if not is_extended(series):
        return append(series, _classic_name(series, role))
    if role == "name":
        return append(append(series, "tx"), "txData")
    data = data_of(series)
    assert data is not None
    dimension = append(data, "strDim" if role == "categories" else "numDim")
    if role == "categories":
        data.insert(0, dimension)
    by_area = series.get("layoutId") in ("treemap", "sunburst")
    dimension.set("type", "cat" if role == "categories" else "size" if by_area else "val")
    return dimension


def data_of(series: Xml) -> Xml | None:
    """The `cx:data` of a `cx:series`."""
    every = children(child(series.getroottree().getroot(), "chartData"), "data")
    return next((data for data in every if data.get("id") == value(series, "dataId")), None)


def _classic_name(series: Xml, role: str) -> str:
    by_position = local_name(parent_of(series).tag) in ("scatterChart", "bubbleChart")
    across, up = ("xVal", "yVal") if by_position else ("cat", "val")
    return {"name": "tx", "categories": across, "values": up, "sizes": "bubbleSize"}[role]


def read_series(series: Xml) -> SeriesData:
    return SeriesData(*(read_vector(holder_of(series, role)) for role in SeriesData._fields))
