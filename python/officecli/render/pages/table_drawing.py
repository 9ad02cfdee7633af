"""Draw a table's cells and the borders between them."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from officecli.render.display import Group, Item, Shape
from officecli.render.geometry import Rect, rotation
from officecli.render.pages.area import Box
from officecli.render.pages.table_grid import Cell, Grid, Row, shared_border
from officecli.render.pages.values import Border


class SetCell(NamedTuple):
    cell: Cell
    rect: Rect
    padding: tuple[float, float, float, float]
    box: Box


def _across(cell: Cell, side: str, column: int, grid: Grid) -> Border | None:
    """The border above or below one column of a cell."""
    index, facing = (cell.row.index - 1, "bottom") if side == "top" else (cell.last_row + 1, "top")
    other = grid.rows[index].at(column) if 0 <= index < len(grid.rows) else None
    return shared_border(cell.edge(side), other.edge(facing) if other else None)


def _beside(cell: Cell, side: str) -> Border | None:
    column, facing = (cell.start - 1, "right") if side == "left" else (cell.end, "left")
    other = cell.row.at(column)
    return shared_border(cell.edge(side), other.edge(facing) if other else None)


def rule_above(row: Row, grid: Grid) -> float:
    """The room that the borders along a row's top take."""
    if row.rule is None:
        found = (_across(cell, "top", cell.start, grid) for cell in row.cells if cell.row is row)
        row.rule = max((border.width for border in found if border), default=0)
    return row.rule


def rule_below(row: Row) -> float:
    found = (cell.edge("bottom").border for cell in row.cells)
    return max((border.width for border in found if border), default=0)


def draw_cells(
    grid: Grid,
    cells: list[SetCell],
    rows: list[tuple[str, float, float]],
    whole: Rect,
    edges: list[float],
) -> list[Item]:
    fills: list[Item] = [
        Group((), path=path, box=Rect(whole.x, top, whole.width, bottom - top))
        for path, top, bottom in rows
    ]
    contents: list[Item] = []
    borders: list[Item] = []
    for placed in cells:
        cell, rect = placed.cell, placed.rect
        if cell.format.shading:
            fills.append(Shape(rect.grown(0.1).outline(), cell.format.shading, None, cell.path))
        clip = rect.outline() if cell.row.is_exact else None
        contents.append(Group(_content(placed), clip=clip, path=cell.path, box=rect))
        borders += _borders(grid, cell, rect, edges)
    return [Group(fills + borders + contents, path=grid.path, box=whole)]


def _content(placed: SetCell) -> list[Item]:
    form, box, rect = placed.cell.format, placed.box, placed.rect
    if form.turn:
        (x, y), left = rect.center, placed.padding[0]
        top = y - rect.width / 2 + max(0, rect.width - box.height) * form.share
        return [Group(box.at(x - rect.height / 2 + left, top), rotation(form.turn, (x, y)))]
    inner = rect.inset(*placed.padding)
    return box.at(inner.x, inner.y + max(0, inner.height - box.height) * form.share)


def _borders(grid: Grid, cell: Cell, rect: Rect, edges: list[float]) -> list[Item]:
    lead, trail = (rect.right, rect.x) if grid.format.on("bidiVisual") else (rect.x, rect.right)
    scale = (trail - lead) / (edges[cell.end] - edges[cell.start] or 1)
    items: list[Item] = []
    for side, y in (("top", rect.y), ("bottom", rect.bottom)):
        columns = range(cell.start, cell.end)
        found = [(_across(cell, side, column, grid), column) for column in columns]
        for border, group in groupby(found, lambda pair: pair[0]):
            if border:
                run = [column for _, column in group]
                start, end = (
                    lead + (edges[n] - edges[cell.start]) * scale for n in (run[0], run[-1] + 1)
                )
                items += border.draw((start, y + border.width / 2), (end, y + border.width / 2))
    for side, x in (("left", lead), ("right", trail)):
        if border := _beside(cell, side):
            items += border.draw((x, rect.y + border.width / 2), (x, rect.bottom))
    for border, (start, end) in zip(
        cell.format.diagonals, ((lead, trail), (trail, lead)), strict=True
    ):
        if border:
            items += border.draw((start, rect.y), (end, rect.bottom))
    return items
