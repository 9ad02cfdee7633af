"""The cells that a structured reference means."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from officecli.formula.nodes import Reference, TableReference
from officecli.formula.references import Area, qualified, quote_sheet
from officecli.formula.tokens import tokenize


@lru_cache(maxsize=256)
def _places(columns: tuple[str, ...], wanted: tuple[str, ...]) -> list[int]:
    """Where some columns are among all, from 0 and in order; empty if any is missing."""
    names, keys = [name.lower() for name in columns], [name.lower() for name in wanted]
    return sorted(map(names.index, keys)) if set(keys) <= set(names) else []


class Table(NamedTuple):
    """`area` takes in the header and totals rows, where there are any."""

    name: str
    sheet: str
    area: Area
    columns: tuple[str, ...]
    header_rows: int = 1
    totals_rows: int = 0

    def locate(self, reference: TableReference, row: int) -> Area | None:
        """What the reference means in a formula in `row`; None if the table has no such part."""
        top, left, bottom, right = self.area
        first, last = top + self.header_rows, bottom - self.totals_rows
        if reference.columns:
            if not (places := _places(self.columns, reference.columns)):
                return None
            left, right = left + places[0], left + places[-1]
        if reference.items == ("#This Row",):
            return Area(row, left, row, right) if first <= row <= bottom else None
        parts = {
            "#All": (top, bottom),
            "#Data": (first, last),
            "#Headers": (top, first - 1),
            "#Totals": (last + 1, bottom),
            "#This Row": (max(row, first), min(row, bottom)),
        }
        spans = [parts[item] for item in reference.items or ("#Data",)]
        spans = [span for span in spans if span[0] <= span[1]]
        return Area(min(spans)[0], left, max(end for _, end in spans), right) if spans else None

    def as_addresses(self, formula: str, row: int = 0) -> str:
        """A formula in `row` with this table spelled as addresses, for when the table goes."""
        if self.name.lower() not in formula.lower():
            return formula
        pieces = []
        for token in tokenize(formula, strict=False):
            found = None
            if token.kind in ("name", "table") and not token.prefix:
                found = TableReference.parse(token.body + "[]" * (token.kind == "name"))
            if found is None or found.table.lower() != self.name.lower():
                pieces.append(token.text)
            elif (area := self.locate(found, row)) is None:
                pieces.append("#REF!")
            elif "#This Row" in found.items:
                mixed = Reference(
                    area, (False, True, False, True), "area" if area.width > 1 else "cell"
                )
                pieces.append(f"{quote_sheet(self.sheet)}!{mixed.spelled(area)}")
            else:
                pieces.append(qualified(self.sheet, area))
        return "".join(pieces)
