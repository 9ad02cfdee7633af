"""Tell the rows of totals in a table of data from its records."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import Any

_LABEL = re.compile(
    r"(?i)\b(?:(?:sub|grand)?tota(?:ls?|le|al|ux)|sum|summa?e?|zwischensumme|gesamt\w*|итого|всего)\b"
    r"|[合小总總][计計]|합계|총계"
)


def without_totals(records: list[dict[str, Any]]) -> tuple[list[dict[str, Any]], list[int]]:
    """The records, and the numbers of the rows that only add up those above them."""
    kept, left_out = list[dict[str, Any]](), list[int]()
    every, group = Counter[str](), Counter[str]()
    for number, record in enumerate(records, 1):
        amounts = {k: v for k, v in record.items() if isinstance(v, int | float) and v is not True}
        words = [v for v in record.values() if isinstance(v, str) and v != ""]
        is_total = False
        if kept and len(words) < 2:
            agree = [_agreeing(amounts, sums) for sums in (every, group)]
            if words:  # a firm may be called Total, so the numbers must bear the label out
                is_total = bool(_LABEL.search(words[0])) and any(agree)
            elif number == len(records) and len(kept) > 1 and _has_words(kept[-1]):
                is_total = 0 < len(amounts) in agree
        if is_total:
            left_out.append(number)
            group.clear()
        else:
            kept.append(record)
            for sums in (every, group):
                sums.update(amounts)
    return kept, left_out


def _agreeing(amounts: dict[str, Any], sums: Counter[str]) -> int:
    """How many are their column's sum, but for a cent of rounding."""
    return sum(
        bool(amount) and math.isclose(amount, sums[key], rel_tol=1e-9, abs_tol=0.011)
        for key, amount in amounts.items()
    )


def _has_words(record: dict[str, Any]) -> bool:
    return any(isinstance(value, str) and value != "" for value in record.values())
