"""Find the formulas that read an area. A sheet is indexed only once it may hold one."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from officecli.formula.engine.cells import Cells
from officecli.formula.engine.frame import Book
from officecli.formula.engine.mentions import Mentions
from officecli.formula.engine.programs import Program, Programs
from officecli.formula.engine.what_if import edges
from officecli.formula.nodes import Reference
from officecli.formula.references import MAX_COLUMN, MAX_ROW, Area
from officecli.formula.values import Range
from officecli.formula.workbook import Run

_WIDE = 24  # an area of more columns is filed once, not under each
_LEVELS = (3, 7, 11, 15, 20)  # rows are filed in blocks of 2**level, by their height
_HEIGHTS = [2 << level for level in _LEVELS[:-1]]


class _Watch(NamedTuple):
    """What the cells of a run read. An edge that slides is counted from the formula's row."""

    top: int
    left: int
    bottom: int
    right: int
    top_slides: bool
    bottom_slides: bool
    cells: Cells
    run: Run
    first: int
    last: int


class _Shelf:
    """The watches on one sheet, by column (0 for the wide ones), level and block of rows."""

    def __init__(self) -> None:
        self.columns: dict[int, dict[int, dict[int, list[_Watch]]]] = {}

    def add(self, watch: _Watch) -> None:
        top = max(watch.top + watch.first * watch.top_slides, 0)
        bottom = watch.bottom + watch.last * watch.bottom_slides
        level = _LEVELS[bisect_right(_HEIGHTS, bottom - top)]
        wide = watch.right - watch.left >= _WIDE
        for column in (0,) if wide else range(watch.left, watch.right + 1):
            blocks = self.columns.setdefault(column, {}).setdefault(level, {})
            for block in range(top >> level, (bottom >> level) + 1):
                blocks.setdefault(block, []).append(watch)

    def near(self, top: int, left: int, bottom: int, right: int) -> Iterator[list[_Watch]]:
        columns = self.columns
        few = right - left < len(columns)
        for column in (0, *range(left, right + 1)) if few else list(columns):
            if column in columns and (not column or left <= column <= right):
                for level, blocks in columns[column].items():
                    low, high = top >> level, bottom >> level
                    for block in range(low, high + 1) if high - low < len(blocks) else blocks:
                        if low <= block <= high and block in blocks:
                            yield blocks[block]


Tracer = Callable[[Cells, Program, int, int], list[Range]]
Hit = tuple[Cells, Run, int, int]


class Dependents:
    """`trace` computes a roaming formula for the ranges that it reaches."""

    def __init__(self, book: Book, programs: Programs, trace: Tracer) -> None:
        self._book, self._programs, self._trace = book, programs, trace
        self._shelves = [_Shelf() for _ in book.sheets]
        self._traced: list[_Shelf] | None = None
        self._roaming: list[tuple[Cells, Run, Program]] = []
        self._asked: set[tuple[int, int, int]] = set()
        names = [*(name for _, name in book.definitions), *book.tables]
        self._unread = {cells: Mentions(cells.sheet.outlines(), names) for cells in book.sheets}

    def forget_traces(self) -> None:
        """Values have changed, and so may what roaming formulas reach."""
        self._traced = None

    def of(self, cells: Cells, area: Area, whole: bool = False) -> list[Hit]:
        """The runs that read the area, each with the first and last of its rows that do.

        With `whole`, rows that read it only through others of their run may be among them.
        """
        top, left, bottom, right = area
        if self._unread and (cells.index, left, right) not in self._asked:
            self._asked.add((cells.index, left, right))
            for reader, mentions in list(self._unread.items()):
                if mentions.may_read(reader is cells, left, right):
                    self._index(reader)
        shelves = [self._shelves[cells.index]]
        if self._roaming:
            shelves.append(self._traces()[cells.index])
        hits = []
        for shelf in shelves:
            for watches in shelf.near(top, left, bottom, right):
                for (
                    upper,
                    start,
                    lower,
                    end,
                    up_slides,
                    low_slides,
                    home,
                    run,
                    first,
                    last,
                ) in watches:
                    if start > right or end < left:
                        continue
                    if up_slides:
                        last = min(last, bottom - upper)
                    elif upper > bottom:
                        continue
                    if low_slides:
                        first = max(first, top - lower)
                    elif lower < top:
                        continue
                    if first <= last:
                        if whole and home is cells and start <= run.column <= end:
                            # Each row reads the one above, so all that follow will be hit too.
                            chained = up_slides and low_slides and upper <= -1 <= lower
                            last = run.bottom if chained else last
                        hits.append((home, run, first, last))
        return hits

    def _index(self, cells: Cells) -> None:
        del self._unread[cells]
        for run in cells.sheet.runs():
            program = self._programs.of(cells, run)
            for target, reference in program.precedents:
                self._shelves[target.index].add(_watch(cells, run, reference, program.origin))
            if run.array and run.text.startswith("{="):
                for edge in edges(run.array):
                    watch = _Watch(*edge, False, False, cells, run, run.top, run.top)
                    self._shelves[cells.index].add(watch)
            if program.roams:
                self._roaming.append((cells, run, program))
                self._traced = None

    def _traces(self) -> list[_Shelf]:
        if self._traced is None:
            self._traced = [_Shelf() for _ in self._book.sheets]
            for cells, run, program in self._roaming:
                for row in range(run.top, run.bottom + 1):
                    for found in self._trace(cells, program, row, run.column):
                        watch = _Watch(*found.area, False, False, cells, run, row, row)
                        self._traced[found.cells.index].add(watch)
        return self._traced


def _watch(cells: Cells, run: Run, reference: Reference, origin: tuple[int, int]) -> _Watch:
    fix_top, fix_left, fix_bottom, _ = reference.fixed
    if reference.form == "cell" and run.top == run.bottom:  # as in formulas filled across
        row = reference.area.top + (run.top - origin[0]) * (not fix_top)
        column = reference.area.left + (run.column - origin[1]) * (not fix_left)
        if 0 < row <= MAX_ROW and 0 < column <= MAX_COLUMN:
            return _Watch(row, column, row, column, False, False, cells, run, run.top, run.top)
    _, left, _, right = reference.filled(0, run.column - origin[1])
    top = reference.area.top - origin[0] * (not fix_top)
    bottom = reference.area.bottom - origin[0] * (not fix_bottom)
    ends = [(top + row * (not fix_top), bottom + row * (not fix_bottom)) for row in run[1:3]]
    if left < 1 or right > MAX_COLUMN:  # a name's reference comes round the grid
        left, right = 1, MAX_COLUMN
    rows = [row for pair in ends for row in pair]
    if min(rows) < 1 or max(rows) > MAX_ROW:
        return _Watch(1, left, MAX_ROW, right, False, False, cells, run, run.top, run.bottom)
    if any(upper > lower for upper, lower in ends):  # one corner passes the other
        return _Watch(min(rows), left, max(rows), right, False, False, cells, run, *run[1:3])
    return _Watch(top, left, bottom, right, not fix_top, not fix_bottom, cells, run, *run[1:3])
